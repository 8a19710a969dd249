// The best objective that each search had found by each trial.
#include "core/analysis/trials.h"
#include "core/charts/chart_builder.h"

#include <algorithm>
#include <cmath>

namespace tiltlab {

void buildSearch(ChartBuilder& builder) {
    if (!hasSearch(builder.table)) {
        throw InputError("this figure needs a study in which an agent has a search");
    }
    const ColumnData& objective = builder.table[column::objective];
    const Rows rows = builder.usableRows({column::trial});
    builder.chart.freeParameters.clear(); // each trial has its own values
    builder.poolStages();
    builder.split(rows, ChartBuilder::Apart::InSeries);
    builder.setDataColumns({"x", "n", "value", "low", "high"});
    builder.poolName = "step";
    builder.chart.metric = objective.name;
    builder.chart.valueName = "Best " + inSentence(builder.labelOf(objective).text);
    builder.chart.caption = "best objective so far, by trial";
    builder.remark(objective.help + ", on the search's own seeds");
    for (const Group& group : builder.panelGroups(rows)) {
        Panel& panel = builder.addPanel(group);
        panel.x = builder.axisOver(builder.table[column::trial], group.rows);
        panel.x.whole = true;
        double least = missing;
        double most = missing;
        for (const Group& series : groupRows(builder.table, group.rows, builder.seriesColumns)) {
            std::vector<Trial> records = recordTrials(builder.table, series.rows);
            if (const double last = std::ranges::max(presentCells(builder.table[column::trial], series.rows));
                !records.empty() && records.back().number < last) {
                records.push_back({last, records.back().objective, records.back().rows});
            }
            Layer& layer = panel.layers.emplace_back(Layer{.kind = LayerKind::Line, .steps = true});
            for (const auto& [number, value, own] : records) {
                Mark& mark = builder.addMark(layer, {number, value}, own);
                mark.colour = builder.seriesOf(own.front());
                mark.estimation = {.n = std::ssize(own), .value = value};
                builder.addData(builder.keyOf(own.front()), number, mark.estimation);
                least = std::fmin(least, value);
                most = std::fmax(most, value);
            }
        }
        panel.y.label = {builder.titles.given.contains(objective.name) ? builder.labelOf(objective).text
                                                                       : builder.chart.valueName,
                         objective.name};
        panel.y.span(least, most);
    }
}

} // namespace tiltlab
