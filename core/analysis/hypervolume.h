// How good a search's front is, as one number: the share of the objectives' box that its trials beat.
#pragma once

#include "core/analysis/trials.h"

namespace tiltlab {

/// It holds the fronts of all the searches among some rows, and a tenth more on their worse sides, so that a
/// front's ends count too. Searches that share one can be compared.
struct ObjectiveBox {
    ObjectiveBox(const RunTable& table, const Rows& rows);

    Costs best;
    Costs worst;
};

/// One search's front, after one of its generations.
struct GenerationScore {
    double generation = 0;
    double trials = 0;      ///< so far
    double hypervolume = 0; ///< from 0 to 1
    Rows rows;              ///< of the generation
};

/// `rows` are one search's.
std::vector<GenerationScore> hypervolumeByGeneration(const RunTable& table, const Rows& rows,
                                                     const ObjectiveBox& box);

/// "hypervolume": that of each search at its end.
Table hypervolumeTable(const RunTable& table, const Rows& rows);

} // namespace tiltlab
