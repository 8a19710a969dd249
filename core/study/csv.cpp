#include "core/study/csv.h"

#include <fmt/core.h>

#include <ostream>

namespace tiltlab {

void writeRuns(std::ostream& out, const RunTable& table, const Rows& rows, char separator) {
    writeCsvHeader(out, namesOf(table.columns()), separator);
    std::vector<Value> cells;
    for (const Row row : rows) {
        cells.clear();
        for (const ColumnData& values : table.columns()) {
            cells.push_back(values.value(row));
        }
        writeCsvRow(out, cells, separator);
    }
}

void writeTrace(std::ostream& out, const Recording& recording) {
    out << "frame,x,y,z\n";
    for (int frame = 1; frame <= recording.lastFrame; ++frame) {
        const auto [x, y, z] = recording.motions.front().at(frame).position;
        out << fmt::format("{},{},{},{}\n", frame, x + 0.0F, y + 0.0F, z + 0.0F);
    }
}

} // namespace tiltlab
