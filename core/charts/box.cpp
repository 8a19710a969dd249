// Tukey's boxes: the quartiles of a metric, whiskers to the last runs within 1.5 boxes, and the runs beyond.
#include "core/charts/draft.h"
#include "core/charts/slots.h"

#include <algorithm>
#include <cmath>

namespace tiltlab {
namespace {

/// The panel's layers are the dots and then the boxes.
void addBox(Draft& draft, Panel& panel, double at, double width, const Value& x, const Rows& rows) {
    const Cells& metric = draft.numericMetric();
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
    const double series = draft.seriesOf(rows.front());
    Mark& box = draft.addMark(panel.layers.back(), {at, median}, rows,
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
    for (const Group& equal : groupRows(draft.table, far, {metric.name})) {
        draft.addMark(panel.layers.front(), {at, equal.key.front()}, equal.rows).colour = series;
    }
    draft.countPool(rows);
    draft.addData(draft.keyOf(rows.front()), {x, static_cast<double>(rows.size()), low, lower, median, upper,
                                              high, static_cast<double>(far.size())});
}

} // namespace

void draftBox(Draft& draft) {
    if (draft.spec.x.size() != 1) {
        throw InputError("boxes need one column for x");
    }
    const Cells& metric = draft.numericMetric();
    const Rows rows = draft.usableRows({draft.spec.x.front(), metric.name});
    const Slots slots(draft.table[draft.spec.x.front()], rows, draft.spec.bins);
    draft.split(rows, Draft::Apart::InPanels);
    draft.setDataColumns({"x", "n", "low", "q1", "median", "q3", "high", "outliers"});
    draft.poolName = "box";
    draft.chart.valueName = "median " + metric.label();
    draft.chart.caption = metric.label() + " by " + draft.spec.x.front();
    draft.remark("Boxes span the quartiles, and whiskers the runs within 1.5 boxes of them");

    const double width =
        Slots::fill / static_cast<double>(std::max<std::size_t>(1, draft.chart.key.categories.size()));
    for (const Group& group : draft.panelGroups(rows)) {
        Panel& panel = draft.addPanel(group);
        panel.x = slots.axis();
        panel.y = axisOver(metric, rows);
        panel.layers = {{LayerKind::Dots}, {LayerKind::Boxes}};
        for (const auto& [slot, members] : slots.split(group.rows)) {
            for (const Group& series : groupRows(draft.table, members, draft.seriesColumns)) {
                const double at =
                    slot - Slots::fill / 2 + (draft.seriesOf(series.rows.front()) + 0.5) * width;
                addBox(draft, panel, at, width, slots.valueOf(slot), series.rows);
            }
        }
    }
}

} // namespace tiltlab
