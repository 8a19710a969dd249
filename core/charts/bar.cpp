// Bars with intervals, or stacked shares of the outcomes.
#include "core/charts/chart_builder.h"
#include "core/charts/slots.h"

#include <cmath>

namespace tiltlab {
namespace {

void addShares(ChartBuilder& builder, Layer& layer, double at, const Value& x, const Rows& rows) {
    double below = 0;
    for (const Group& group : groupRows(builder.table, rows, {column::outcome})) {
        const double fraction = static_cast<double>(group.rows.size()) / static_cast<double>(rows.size());
        Mark& mark = builder.addMark(
            layer, {at, below + fraction / 2}, group.rows,
            rectangle({at - Slots::fill / 2, below}, {at + Slots::fill / 2, below + fraction}));
        mark.colour = group.key.front();
        mark.estimation = {.n = std::ssize(group.rows), .value = fraction};
        builder.addData(builder.keyOf(group.rows.front()), x, mark.estimation);
        below += fraction;
    }
}

void addEstimates(ChartBuilder& builder, Layer& layer, double at, const Value& x, const Rows& rows) {
    const double width =
        Slots::fill / static_cast<double>(std::max<std::size_t>(1, builder.chart.key.categories.size()));
    for (const Group& group : groupRows(builder.table, rows, builder.seriesColumns)) {
        const Estimation estimation = builder.estimateWithInterval(group.rows);
        builder.addData(builder.keyOf(group.rows.front()), x, estimation);
        if (estimation.n > 0) {
            const double series = builder.seriesOf(group.rows.front());
            const double left = at - Slots::fill / 2 + series * width;
            Mark& mark = builder.addMark(layer, {left + width / 2, estimation.value}, group.rows,
                                         rectangle({left, 0}, {left + width, estimation.value}));
            mark.colour = series;
            mark.estimation = estimation;
        }
    }
}

} // namespace

void buildBar(ChartBuilder& builder) {
    if (builder.spec.x.size() != 1) {
        throw InputError("bars need one column for x");
    }
    const Rows rows = builder.usableRows(builder.spec.x);
    const ColumnData& x = builder.table[builder.spec.x.front()];
    const bool shares = builder.spec.metric == column::outcome;
    if (shares) {
        builder.colourByMetric();
        builder.chart.valueName = "Share of runs";
    }
    builder.split(rows, ChartBuilder::Apart::InPanels);
    if (shares) {
        builder.seriesColumns = {column::outcome};
        builder.chart.caption = "share of runs by " + builder.inWords(builder.spec.x);
    }
    builder.setDataColumns({"x", "n", "value", "low", "high"});

    double least = 0;
    const bool isShare = shares || builder.numericMetric().rate;
    double most = isShare ? 1 : 0;
    for (const Group& group : builder.panelGroups(rows)) {

        // A panel has only its own names.
        const Slots slots = builder.slotsOf(x, x.isNumeric() ? rows : group.rows);
        Panel& panel = builder.addPanel(group);
        panel.x = slots.axis(builder.titles);
        Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Bars});
        for (const auto& [slot, members] : slots.split(group.rows)) {
            (shares ? addShares : addEstimates)(builder, layer, slot, slots.valueOf(slot), members);
        }
        for (const Mark& mark : layer.marks) {
            least = std::fmin(least, std::fmin(mark.at.y, mark.estimation.interval.low));
            most = std::fmax(most, std::fmax(mark.at.y, mark.estimation.interval.high));
        }
    }
    for (Panel& panel : builder.chart.panels) {
        const Label label =
            shares ? Label{builder.titles.of({.name = "share", .title = builder.chart.valueName}), "share"}
                   : builder.pooledLabelOf(builder.numericMetric());
        panel.y = {label, least * 1.04, most > least ? most * (isShare ? 1 : 1.04) : 1};
    }
}

} // namespace tiltlab
