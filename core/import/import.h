// Makes runs of results that were produced elsewhere.
#pragma once

#include "core/base/sheet.h"
#include "core/study/run_table.h"
#include "core/world/world.h"

namespace tiltlab {

/// What a sheet's columns are. Those called run, repeat, seed, outcome and hash are what they are in a study.
struct ImportChoice {
    std::optional<Names> parameters;
    std::optional<Names> metrics;
    std::optional<std::string> stage;   ///< empty for none
    std::optional<std::string> agent;   ///< empty for none
    std::optional<std::string> success; ///< the metric that is 1 for a success; empty for none
    Names lower;                        ///< metrics of which less is better
    Names higher;
    char decimalMark = 0; ///< 0 to tell from the numbers
};

/// The choice, with what it leaves open guessed from the columns' names and contents. Throws on a column that
/// the sheet lacks.
ImportChoice completed(ImportChoice choice, const Sheet& sheet, const Worlds& worlds);

/// The parameters and metrics that the worlds declare.
std::vector<Column> knownColumns(const Worlds& worlds);

/// The columns that keep their meaning whatever the choice.
bool isFixedColumn(const std::string& name);

/// Of a completed choice.
Names columnsLeftOut(const ImportChoice& choice, const Sheet& sheet);

struct Imported {
    RunTable table; ///< with hashes
    Names warnings;
};

/// A cell that does not fit its column of numbers is taken as empty, with a warning that has its line.
Imported importRuns(const Sheet& sheet, const ImportChoice& given, const Worlds& worlds);

} // namespace tiltlab
