// The tables that the Summary panel offers, and what each needs to be told.
#pragma once

#include "core/analysis/scores.h"
#include "ui/panels/column_choices.h"

namespace tiltlab::ui {

struct SummaryRequest {
    std::string table; ///< by its name in JSON
    std::string metric;
    std::string by;
    std::string across;
    std::string baseline;
    bool pooled = false; ///< whether a comparison is over all stages at once
    ScoreOptions scoring;
    Directions directions;
    Names columns; ///< to show; none for the usual ones

    bool ranks() const { return table == "ranking" || table == "pairs"; }
    bool crosses() const { return table == "interaction" || table == "effects"; }
    bool compares() const { return table == "comparison" || crosses(); }
    bool takesMetric() const { return ranks() || compares() || table == "importance"; }
};

struct SummaryTable {
    Table whole;
    Table forPaper;
};

ColumnChoices summaryChoices(const Snapshot& snapshot);

/// Slow. Throws, saying why, when the runs allow no such table.
SummaryTable summaryTable(const SummaryRequest& request, const Snapshot& snapshot);

} // namespace tiltlab::ui
