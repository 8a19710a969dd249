// The best objective that each search had found by each trial.
#include "core/analysis/trials.h"
#include "core/charts/draft.h"

#include <algorithm>
#include <cmath>

namespace tiltlab {

void draftSearch(Draft& draft) {
    if (!hasSearch(draft.table)) {
        throw InputError("this figure needs a study in which an agent has a search");
    }
    const Cells& objective = draft.table[column::objective];
    const Rows rows = draft.usableRows({column::trial});
    draft.chart.freeParameters.clear(); // each trial has its own values
    draft.poolStages();
    draft.split(rows, Draft::Apart::InSeries);
    draft.setDataColumns({"x", "n", "value", "low", "high"});
    draft.poolName = "step";
    draft.chart.metric = objective.name;
    draft.chart.valueName = "best " + objective.label();
    draft.chart.caption = "best objective so far, by trial";
    draft.remark(objective.help + ", on the search's own seeds");
    for (const Group& group : draft.panelGroups(rows)) {
        Panel& panel = draft.addPanel(group);
        panel.x = axisOver(draft.table[column::trial], group.rows);
        panel.x.whole = true;
        double least = missing;
        double most = missing;
        for (const Group& series : groupRows(draft.table, group.rows, draft.seriesColumns)) {
            std::vector<Trial> records = recordTrials(draft.table, series.rows);
            if (const double last = std::ranges::max(presentCells(draft.table[column::trial], series.rows));
                !records.empty() && records.back().number < last) {
                records.push_back({last, records.back().objective, records.back().rows});
            }
            Layer& layer = panel.layers.emplace_back(Layer{.kind = LayerKind::Line, .steps = true});
            for (const auto& [number, value, own] : records) {
                Mark& mark = draft.addMark(layer, {number, value}, own);
                mark.colour = draft.seriesOf(own.front());
                mark.estimation = {.n = std::ssize(own), .value = value};
                draft.addData(draft.keyOf(own.front()), number, mark.estimation);
                least = std::fmin(least, value);
                most = std::fmax(most, value);
            }
        }
        panel.y.label = draft.chart.valueName;
        panel.y.span(least, most);
    }
}

} // namespace tiltlab
