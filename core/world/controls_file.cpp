#include "core/world/controls_file.h"

#include "core/base/csv.h"
#include "core/base/pattern.h"
#include "core/base/sheet.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {
namespace {

constexpr const char* stepColumn = "step";
constexpr const char* seedColumn = "seed";

std::vector<double> readNumbers(const Sheet& sheet, std::size_t column, char decimalMark) {
    std::vector<double> numbers;
    const bool isSeed = sheet.columns()[column] == seedColumn;
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
        const std::optional<double> number = numberIn(sheet.cell(row, column), decimalMark);
        if (isSeed) {
            Parameter{.name = seedColumn, .type = ValueType::Integer, .max = UINT32_MAX}.check(
                number ? Value(*number) : std::string(sheet.cell(row, column)), sheet.place(row));
        } else if (!number || std::abs(*number) > largestAction) {
            throw InputError(sheet.place(row),
                             fmt::format("{} must be a number within {} of zero, not '{}'",
                                         sheet.columns()[column], withThousands(largestAction),
                                         sheet.cell(row, column)));
        }
        numbers.push_back(*number);
    }
    return numbers;
}

/// A row that was lost or moved would play another run in silence.
void checkSteps(const Sheet& sheet, const std::vector<double>& steps, std::span<const std::uint32_t> rows) {
    for (std::size_t due = 1; const std::size_t row : steps.empty() ? rows.first(0) : rows) {
        if (steps[row] != static_cast<double>(due++)) {
            throw InputError(
                sheet.place(row),
                fmt::format("step {} is due here, not {}; put the rows in order, or remove the column '{}'",
                            due - 1, toText(steps[row]), stepColumn));
        }
    }
}

/// `seed` is missing for a file without that column.
void writeRows(std::ostream& out, const Parameters& actions, std::span<const ActionValues> rows,
               const Value& seed, bool withHeader) {
    Names header(isMissing(seed) ? 0 : 1, seedColumn);
    header.emplace_back(stepColumn);
    std::ranges::move(namesOf(actions), std::back_inserter(header));
    if (withHeader) {
        writeCsvHeader(out, header);
    }
    for (double step = 1; const ActionValues& action : rows) {
        std::vector<Value> cells{seed, step++};
        cells.erase(cells.begin(), cells.begin() + (isMissing(seed) ? 1 : 0));
        for (std::size_t index = 0; const Parameter& part : actions) {
            const double value = action[index++];
            cells.push_back(part.choices.empty() ? Value(value)
                                                 : part.choices[static_cast<std::size_t>(value)]);
        }
        writeCsvRow(out, cells);
    }
}

} // namespace

AgentInfo recordedAgentInfo() {
    return {.name = "recorded",
            .help = "Plays the controls in a file, such as 'run --record' writes",
            .fileSuffix = ".csv"};
}

void writeControls(std::ostream& out, const Parameters& actions, std::span<const ActionValues> rows) {
    writeRows(out, actions, rows, {}, true);
}

void writeControlsOfSeed(std::ostream& out, const Parameters& actions, std::span<const ActionValues> rows,
                         std::uint32_t seed, bool withHeader) {
    writeRows(out, actions, rows, static_cast<double>(seed), withHeader);
}

ControlsFile::ControlsFile(const std::string& fileName, const std::string& bytes, const Parameters& actions) {
    if (bytes.size() > maxControlsBytes) {
        throw InputError({fileName}, "the file is larger than the limit of " + sizeText(maxControlsBytes));
    }
    name = fileName;
    text = bytes;
    const Sheet sheet(bytes, fileName, 1);
    Names known = namesOf(actions);
    known.insert(known.end(), {stepColumn, seedColumn});
    std::vector<std::size_t> numeric;
    std::optional<std::size_t> worded;
    for (std::size_t column = 0; column < sheet.columns().size(); ++column) {
        const std::string& heading = sheet.columns()[column];
        if (groupsIn(heading, "(note|comment|remark)s?")) {
            continue;
        }
        if (!contains(known, heading)) {
            throw InputError({fileName}, unknownName("column", heading, known));
        }
        if (const Parameter* part = findNamed(actions, heading); part != nullptr && !part->isNumeric()) {
            worded = column;
        } else {
            numeric.push_back(column);
        }
    }

    const char decimalMark =
        decimalMarkOf(sheet, numeric, "write it with fewer or more than three decimals, or without the mark");
    for (const std::size_t column : numeric) {
        numbers_[sheet.columns()[column]] = readNumbers(sheet, column, decimalMark);
    }
    hasSeeds_ = numbers_.contains(seedColumn);
    for (std::uint32_t row = 0; row < sheet.rows(); ++row) {
        rowsBySeed_[hasSeeds_ ? static_cast<std::uint64_t>(numbers_[seedColumn][row]) : 0].push_back(row);
    }
    for (const auto& [seed, rows] : rowsBySeed_) {
        checkSteps(sheet, numbers_[stepColumn], rows);
    }
    numbers_.erase(stepColumn);
    numbers_.erase(seedColumn);

    std::map<std::string, std::uint32_t> indices{{"", 0}};
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
        const auto [word, isNew] =
            indices.try_emplace(worded ? plainWords(sheet.cell(row, *worded)) : "", words_.size());
        if (isNew) {
            words_.push_back(word->first);
        }
        choices_.push_back(word->second);
        lines_.push_back(sheet.place(row).line);
    }
}

double ControlsFile::number(std::size_t row, const Parameter& part) const {
    const auto column = numbers_.find(part.name);
    return column == numbers_.end() ? part.number({}) : column->second[row];
}

std::size_t ControlsFile::takeRow(Cursor& cursor) const {
    const auto rows = rowsBySeed_.find(hasSeeds_ ? cursor.seed : 0);
    if (rows == rowsBySeed_.end() && hasSeeds_) {
        throw AgentAbort(AgentAbort::outOfControls,
                         fmt::format("the file has no controls for the seed {}", cursor.seed));
    }
    if (rows == rowsBySeed_.end() || cursor.steps == rows->second.size()) {
        throw AgentAbort(AgentAbort::outOfControls,
                         "the controls end after " +
                             counted(static_cast<std::int64_t>(cursor.steps), "step"));
    }
    return rows->second[cursor.steps++];
}

AgentAbort ControlsFile::faultIn(std::size_t row, const std::string& cause) const {
    return {AgentAbort::error, located({Path(name).filename().string(), lines_[row]}, cause)};
}

} // namespace tiltlab
