#include "core/study/csv.h"

#include "core/base/sheet.h"

#include <fmt/core.h>

#include <algorithm>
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

void writeTrace(std::ostream& out, const Recording& recording, bool withSeries) {
    const std::span<const TimeSeries> series(recording.series.data(),
                                             withSeries ? recording.series.size() : 0);
    const std::span<const StateLine> states(recording.states.data(),
                                            withSeries ? recording.states.size() : 0);
    Names header{"frame", "x", "y", "z"};
    const auto addColumn = [&](const std::string& words) {
        std::string name = columnName(words);
        for (int twin = 2; contains(header, name); ++twin) {
            name = fmt::format("{}_{}", columnName(words), twin);
        }
        header.push_back(name);
    };
    for (const TimeSeries& line : series) {
        addColumn(lowerCase(line.group) == lowerCase(line.name) ? line.name : line.group + " " + line.name);
    }
    std::ranges::for_each(states, addColumn, &StateLine::name);
    writeCsvHeader(out, header);
    for (int frame = 1; frame <= recording.lastFrame; ++frame) {
        const auto [x, y, z] = recording.motions.front().at(frame).position;
        out << fmt::format("{},{},{},{}", frame, x + 0.0F, y + 0.0F, z + 0.0F);
        for (const TimeSeries& line : series) {
            const int logged = line.leadsOn ? frame - 1 : frame;
            const bool isKnown = logged < std::ssize(line.values) && !std::isnan(line.values[logged]);
            out << (isKnown ? fmt::format(",{}", line.values[logged] + 0.0F) : ",");
        }
        std::vector<Value> words{Value()};
        for (const StateLine& line : states) {
            words.emplace_back(line.at(frame));
        }
        if (states.empty()) {
            out << '\n';
        } else {
            writeCsvRow(out, words);
        }
    }
}

} // namespace tiltlab
