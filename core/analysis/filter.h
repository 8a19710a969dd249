// Choosing runs: clauses such as `stage=diamond` and `w1<=0.2`, all of which must hold.
#pragma once

#include "core/study/run_table.h"

#include <memory>
#include <string>
#include <vector>

namespace tiltlab {

struct Filter {
    /// Each is COLUMN OPERATOR VALUE, with one of = != < <= > >=. After = and != may come several values with
    /// commas between, or none, which stands for an empty cell.
    Names clauses;
    /// If there are any, only these runs pass. Ascending. A lasso makes them.
    std::shared_ptr<const std::vector<RunId>> picked;

    bool empty() const { return clauses.empty() && !picked; }
    /// "stage=diamond and w1<=0.2"
    std::string text() const;
    bool operator==(const Filter&) const = default;
};

/// Throws on a clause that does not fit the table, naming the cause.
Rows selectRows(const RunTable& table, const Filter& filter);

/// Ascending runs as "10-20,35". Those of a later study have its position in front, as in "2:10-20".
std::string pickText(const std::vector<RunId>& runs);
/// Throws on anything else.
std::vector<RunId> readPick(const std::string& text);

/// The column that a clause is about.
std::string clauseColumn(const RunTable& table, const std::string& clause);

} // namespace tiltlab
