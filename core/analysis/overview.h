// What a study says of itself to someone who has not seen it: what was varied, and what came of it.
#pragma once

#include "core/analysis/table.h"
#include "core/study/study_reader.h"

namespace tiltlab {

/// Its sentences may hold formulas.
struct Overview {
    std::string name;
    std::string description;
    std::string author;
    std::string date;
    Names design; ///< a line each on the runs, the stages, the agents and every parameter that varies
    Names findings;
    std::vector<Table> tables; ///< that bear the findings out, in the form for a paper
    std::string versions;

    /// "By Ada, 2026-03-01"
    std::string byLine() const { return author.empty() ? date : "By " + author + ", " + date; }
};

/// All but its design, findings and tables.
Overview overviewOf(const StudyReader& study);
/// Those three, of these `rows` of the study's runs. Slow.
void addFindings(Overview& overview, const RunTable& table, const Rows& rows, const Titles& titles);

/// A run in a few words: "Blend on Diamond, goal".
std::string runPhrase(const RunTable& table, Row row, const Titles& titles);

} // namespace tiltlab
