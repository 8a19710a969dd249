// Tukey's boxes: the quartiles of a metric, whiskers to the last runs within 1.5 boxes, and the runs beyond.
#include "core/charts/chart_builder.h"
#include "core/charts/slots.h"

#include <algorithm>
#include <cmath>

namespace tiltlab {
namespace {

/// The panel's layers are the dots and then the boxes.
void addBox(ChartBuilder& builder, Panel& panel, double at, double width, const Value& x, const Rows& rows) {
    const ColumnData& metric = builder.numericMetric();
    std::vector<double> values = presentCells(metric, rows);
    const double lower = quantile(values, 0.25);
    const double median = quantile(values, 0.5);
    const double upper = quantile(values, 0.75);
    const auto isFar = [&, reach = 1.5 * (upper - lower)](double value) {
        return value < lower - reach || value > upper + reach;
    };
    std::erase_if(values, isFar);
    const double low = std::min(std::ranges::min(values), lower);
    const double high = std::max(std::ranges::max(values), upper);

    const double half = width * 0.42;
    const double series = builder.seriesOf(rows.front());
    Mark& box = builder.addMark(panel.layers.back(), {at, median}, rows,
                                rectangle({at - half, lower}, {at + half, upper}));
    box.colour = series;
    box.estimation = {.n = std::ssize(rows), .value = median};
    panel.guides.push_back({{at - half, median}, {at + half, median}});
    for (const auto& [from, to] : {std::pair(lower, low), std::pair(upper, high)}) {
        panel.guides.push_back({{at, from}, {at, to}});
        panel.guides.push_back({{at - half / 2, to}, {at + half / 2, to}});
    }

    Rows far = rows;
    std::erase_if(far, [&](Row row) { return !isFar(metric[row]); });
    for (const Group& equal : groupRows(builder.table, far, {metric.name})) {
        builder.addMark(panel.layers.front(), {at, equal.key.front()}, equal.rows).colour = series;
    }
    builder.countPool(rows);
    builder.addData(builder.keyOf(rows.front()), {x, static_cast<double>(rows.size()), low, lower, median,
                                                  upper, high, static_cast<double>(far.size())});
}

} // namespace

void buildBox(ChartBuilder& builder) {
    if (builder.spec.x.size() != 1) {
        throw InputError("boxes need one column for x");
    }
    const ColumnData& metric = builder.numericMetric();
    const Rows rows = builder.usableRows({builder.spec.x.front(), metric.name});
    const Slots slots = builder.slotsOf(builder.table[builder.spec.x.front()], rows);
    builder.split(rows, ChartBuilder::Apart::InPanels);
    builder.setDataColumns({"x", "n", "low", "q1", "median", "q3", "high", "outliers"});
    builder.poolName = "box";
    builder.chart.valueName = "Median " + inSentence(builder.labelOf(metric).text);
    builder.chart.caption = builder.labelOf(metric).text + " by " + builder.inWords(builder.spec.x);
    builder.remark("Boxes span the quartiles, and whiskers the runs within 1.5 boxes of them");

    const double width =
        Slots::fill / static_cast<double>(std::max<std::size_t>(1, builder.chart.key.categories.size()));
    for (const Group& group : builder.panelGroups(rows)) {
        Panel& panel = builder.addPanel(group);
        panel.x = slots.axis(builder.titles);
        panel.y = builder.axisOver(metric, rows);
        panel.layers = {{LayerKind::Dots}, {LayerKind::Boxes}};
        for (const auto& [slot, members] : slots.split(group.rows)) {
            for (const Group& series : groupRows(builder.table, members, builder.seriesColumns)) {
                const double at =
                    slot - Slots::fill / 2 + (builder.seriesOf(series.rows.front()) + 0.5) * width;
                addBox(builder, panel, at, width, slots.valueOf(slot), series.rows);
            }
        }
    }
}

} // namespace tiltlab
