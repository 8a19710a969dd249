#include "core/analysis/hypervolume.h"

#include "core/analysis/group.h"

#include <pagmo/utils/hypervolume.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

namespace tiltlab {
namespace {

std::vector<Costs> frontOf(std::vector<Costs> points) {
    std::ranges::sort(points);
    points.erase(std::ranges::unique(points).begin(), points.end());
    std::vector<Costs> front;
    for (std::size_t i = 0; const bool isOnFront : paretoFront(points)) {
        if (Costs& point = points[i++]; isOnFront) {
            front.push_back(std::move(point));
        }
    }
    return front;
}

/// With the box as the unit cube. Along a side of no length, all but the best lies infinitely far out.
Costs scaled(Costs costs, const ObjectiveBox& box) {
    for (std::size_t i = 0; i < costs.size(); ++i) {
        costs[i] = costs[i] > box.best[i] ? (costs[i] - box.best[i]) / (box.worst[i] - box.best[i]) : 0;
    }
    return costs;
}

double volumeBehind(std::vector<Costs> front) {
    // pagmo refuses the far corner itself, and points on its faces add nothing.
    std::erase_if(front, [](const Costs& point) { return std::ranges::max(point) >= 1; });
    return front.empty() ? 0 : pagmo::hypervolume(front, false).compute(Costs(front.front().size(), 1));
}

} // namespace

ObjectiveBox::ObjectiveBox(const RunTable& table, const Rows& rows)
    : best(table.schema().objectives().size(), INFINITY), worst(best.size(), -INFINITY) {
    for (const Group& search : groupRows(table, rows, searchColumns(table))) {
        std::vector<Costs> points;
        std::ranges::transform(wholeTrials(table, search.rows), std::back_inserter(points), &Trial::costs);
        for (const Costs& point : frontOf(std::move(points))) {
            for (std::size_t i = 0; i < best.size(); ++i) {
                best[i] = std::min(best[i], point[i]);
                worst[i] = std::max(worst[i], point[i]);
            }
        }
    }
    for (std::size_t i = 0; i < best.size(); ++i) {
        worst[i] += (worst[i] - best[i]) / 10;
    }
}

std::vector<GenerationScore> hypervolumeByGeneration(const RunTable& table, const Rows& rows,
                                                     const ObjectiveBox& box) {
    const ColumnData& generations = table[column::generation];
    const std::vector<Trial> trials = wholeTrials(table, rows);
    std::vector<GenerationScore> scores;
    std::vector<Costs> front;
    for (auto first = trials.begin(); first != trials.end();) {
        GenerationScore& score = scores.emplace_back(GenerationScore{generations[first->rows.front()]});
        const auto end = std::find_if(first + 1, trials.end(), [&](const Trial& trial) {
            return generations[trial.rows.front()] != score.generation;
        });
        std::vector<Costs> points = std::exchange(front, {});
        for (; first != end; ++first) {
            points.push_back(scaled(first->costs, box));
            score.trials = first->number;
            score.rows.insert(score.rows.end(), first->rows.begin(), first->rows.end());
        }

        front = frontOf(std::move(points));
        score.hypervolume = volumeBehind(front);
    }
    return scores;
}

Table hypervolumeTable(const RunTable& table, const Rows& rows) {
    const Names keys = searchColumns(table);
    Table result{"hypervolume",
                 "Hypervolume: the share of the box around all fronts that each search's trials beat",
                 keys,
                 {},
                 keys.size()};
    result.columns.insert(result.columns.end(), {"generations", "trials", "hypervolume"});
    const ObjectiveBox box(table, rows);
    for (const Group& search : groupRows(table, rows, keys)) {
        if (const auto scores = hypervolumeByGeneration(table, search.rows, box); !scores.empty()) {
            std::vector<Value>& line = result.rows.emplace_back(valuesOf(table, keys, search.rows.front()));
            line.insert(line.end(),
                        {scores.back().generation, scores.back().trials, scores.back().hypervolume});
        }
    }
    return result;
}

} // namespace tiltlab
