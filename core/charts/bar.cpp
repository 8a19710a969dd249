// Bars with intervals, or stacked shares of the outcomes.
#include "core/charts/draft.h"
#include "core/charts/slots.h"

#include <cmath>

namespace tiltlab {
namespace {

void addShares(Draft& draft, Layer& layer, double at, const Value& x, const Rows& rows) {
    double below = 0;
    for (const Group& group : groupRows(draft.table, rows, {column::outcome})) {
        const double share = static_cast<double>(group.rows.size()) / static_cast<double>(rows.size());
        Mark& mark =
            draft.addMark(layer, {at, below + share / 2}, group.rows,
                          rectangle({at - Slots::fill / 2, below}, {at + Slots::fill / 2, below + share}));
        mark.colour = group.key.front();
        mark.estimation = {.n = std::ssize(group.rows), .value = share};
        draft.addData(draft.keyOf(group.rows.front()), x, mark.estimation);
        below += share;
    }
}

void addEstimates(Draft& draft, Layer& layer, double at, const Value& x, const Rows& rows) {
    const double width =
        Slots::fill / static_cast<double>(std::max<std::size_t>(1, draft.chart.key.categories.size()));
    for (const Group& group : groupRows(draft.table, rows, draft.seriesColumns)) {
        const Estimation estimation = draft.estimateWithInterval(group.rows);
        draft.addData(draft.keyOf(group.rows.front()), x, estimation);
        if (estimation.n > 0) {
            const double series = draft.seriesOf(group.rows.front());
            const double left = at - Slots::fill / 2 + series * width;
            Mark& mark = draft.addMark(layer, {left + width / 2, estimation.value}, group.rows,
                                       rectangle({left, 0}, {left + width, estimation.value}));
            mark.colour = series;
            mark.estimation = estimation;
        }
    }
}

} // namespace

void draftBar(Draft& draft) {
    if (draft.spec.x.size() != 1) {
        throw InputError("bars need one column for x");
    }
    const Rows rows = draft.usableRows(draft.spec.x);
    const Cells& x = draft.table[draft.spec.x.front()];
    const bool shares = draft.spec.metric == column::outcome;
    if (shares) {
        draft.colourByMetric();
        draft.chart.valueName = "share of runs";
    }
    draft.split(rows, Draft::Apart::InPanels);
    if (shares) {
        draft.seriesColumns = {column::outcome};
    }
    draft.setDataColumns({"x", "n", "value", "low", "high"});

    double least = 0;
    double most = shares ? 1 : 0;
    for (const Group& group : draft.panelGroups(rows)) {

        const Slots slots(x, x.isNumeric() ? rows : group.rows,
                          draft.spec.bins); // a panel has only its own names
        Panel& panel = draft.addPanel(group);
        panel.x = slots.axis();
        Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Bars});
        for (const auto& [slot, members] : slots.split(group.rows)) {
            (shares ? addShares : addEstimates)(draft, layer, slot, slots.valueOf(slot), members);
        }
        for (const Mark& mark : layer.marks) {
            least = std::fmin(least, std::fmin(mark.at.y, mark.estimation.interval.low));
            most = std::fmax(most, std::fmax(mark.at.y, mark.estimation.interval.high));
        }
    }
    for (Panel& panel : draft.chart.panels) {
        panel.y = {draft.pooledValueName(), least * 1.04, most > least ? most * (shares ? 1 : 1.04) : 1};
    }
}

} // namespace tiltlab
