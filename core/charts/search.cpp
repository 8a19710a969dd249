// What each search had found by each trial: its best objective, or with several, its front's hypervolume.
#include "core/analysis/hypervolume.h"
#include "core/charts/chart_builder.h"

#include <algorithm>

namespace tiltlab {
namespace {

struct Step {
    double trial = 0;
    double value = 0;
    Rows rows;
};

/// The trials that were the best so far, and the last of them again at the search's end.
std::vector<Step> bestSoFar(const RunTable& table, const Rows& rows) {
    const double sign = table[column::objective].better == Better::Higher ? -1 : 1;
    std::vector<Step> steps;
    for (const auto& [number, costs, own] : wholeTrials(table, rows)) {
        if (steps.empty() || costs.front() < sign * steps.back().value) {
            steps.push_back({number, sign * costs.front(), own});
        }
    }
    if (const double last = std::ranges::max(presentCells(table[column::trial], rows));
        !steps.empty() && steps.back().trial < last) {
        steps.push_back({last, steps.back().value, steps.back().rows});
    }
    return steps;
}

std::vector<Step> hypervolumeSoFar(const RunTable& table, const Rows& rows, const ObjectiveBox& box) {
    std::vector<Step> steps;
    for (GenerationScore& score : hypervolumeByGeneration(table, rows, box)) {
        steps.push_back({score.trials, score.hypervolume, std::move(score.rows)});
    }
    return steps;
}

/// Returns the label of the vertical axis.
Label describe(ChartBuilder& builder) {
    Chart& chart = builder.chart;
    builder.poolName = "step";
    if (hasFront(builder.table)) {
        builder.setDataColumns({"x", "n", "value", "generation"});
        chart.valueName = "Hypervolume";
        chart.caption = "hypervolume after each generation";
        builder.remark("The share that the trials so far beat of the box around the last fronts in " +
                       builder.inWords(builder.table.schema().objectives()) + ", on the search's own seeds");
        return {chart.valueName};
    }
    const ColumnData& objective = builder.table[column::objective];
    builder.setDataColumns({"x", "n", "value", "low", "high"});
    chart.metric = objective.name;
    chart.valueName = "Best " + inSentence(builder.labelOf(objective).text);
    chart.caption = "best objective so far, by trial";
    builder.remark(objective.help + ", on the search's own seeds");
    return {builder.titles.given.contains(objective.name) ? builder.labelOf(objective).text : chart.valueName,
            objective.name};
}

} // namespace

void buildSearch(ChartBuilder& builder) {
    const RunTable& table = builder.table;
    if (!table.schema().hasSearch()) {
        throw InputError("this figure needs a study in which an agent has a search");
    }
    const Rows rows = builder.usableRows({column::trial});
    builder.chart.freeParameters.clear(); // each trial has its own values
    builder.poolStages();
    builder.split(rows, ChartBuilder::Apart::InSeries);
    const Label label = describe(builder);

    for (const Group& group : builder.panelGroups(rows)) {
        Panel& panel = builder.addPanel(group);
        panel.x = builder.axisOver(table[column::trial], group.rows);
        panel.x.whole = true;
        const auto box = hasFront(table) ? std::optional(ObjectiveBox(table, group.rows)) : std::nullopt;
        double least = missing;
        double most = missing;
        for (const Group& series : groupRows(table, group.rows, builder.seriesColumns)) {
            Layer& layer = panel.layers.emplace_back(Layer{.kind = LayerKind::Line, .steps = true});
            for (const auto& [trial, value, own] :
                 box ? hypervolumeSoFar(table, series.rows, *box) : bestSoFar(table, series.rows)) {
                Mark& mark = builder.addMark(layer, {trial, value}, own);
                mark.colour = builder.seriesOf(own.front());
                mark.estimation = {.n = std::ssize(own), .value = value};
                if (box) {
                    builder.addData(builder.keyOf(own.front()),
                                    {trial, static_cast<double>(own.size()), value,
                                     table[column::generation].value(own.front())});
                } else {
                    builder.addData(builder.keyOf(own.front()), trial, mark.estimation);
                }
                least = std::fmin(least, value);
                most = std::fmax(most, value);
            }
        }
        panel.y.label = label;
        panel.y.span(least, most);
    }
}

} // namespace tiltlab
