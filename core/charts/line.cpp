// Lines with intervals: a metric against each of some parameters, pooled over the others.
#include "core/charts/chart_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tiltlab {
namespace {

constexpr std::size_t maxPoints = 5000;

/// The values of x at which each agent of each study was run, whatever the filter. A line has a gap at each
/// of its agents' values where it has no runs, and none at those of another agent's finer grid.
class Grids {
public:
    Grids(const RunTable& table, const ColumnData& x) : table_(table), agent_(table[column::agent]) {
        const bool several = table.find(column::study) != nullptr;
        const Names owners = several ? Names{column::study, column::agent} : Names{column::agent};
        for (const Group& group : groupRows(table, table.allRows(), owners)) {
            grids_[ownerOf(group.rows.front())] = distinctCells(x, group.rows);
        }
    }

    std::set<double> of(const Rows& rows) const {
        std::set<Owner> owners;
        for (const Row row : rows) {
            owners.insert(ownerOf(row));
        }
        std::set<double> values;
        for (const Owner& owner : owners) {
            values.insert(grids_.at(owner).begin(), grids_.at(owner).end());
        }
        return values;
    }

private:
    using Owner = std::pair<int, double>;
    Owner ownerOf(Row row) const { return {table_.id(row).study, agent_[row]}; }

    const RunTable& table_;
    const ColumnData& agent_;
    std::map<Owner, std::vector<double>> grids_;
};

void addLine(ChartBuilder& builder, Panel& panel, const ColumnData& x, const Rows& rows,
             const std::set<double>& values) {
    if (values.size() > maxPoints) {
        throw InputError(x.name + " has more than a line's limit of " + counted(maxPoints, "value") +
                         "; a scatter can show them");
    }
    std::vector<Value> key = builder.keyOf(rows.front());
    if (builder.spec.x.size() > 1) {
        key.insert(key.begin(), x.name);
    }
    const double series = builder.seriesOf(rows.front());
    const std::vector<Group> points = groupRows(builder.table, rows, {x.name});
    const Rows none;
    auto point = points.begin();
    Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Line});
    for (const double value : values) {
        const Rows& members = point != points.end() && point->key.front() == value ? (point++)->rows : none;
        const Estimation estimation = builder.estimateWithInterval(members);
        Mark& mark = builder.addMark(layer, {value, estimation.value}, members);
        mark.colour = series;
        mark.estimation = estimation;
        builder.addData(key, value, estimation);
    }
}

/// Whether the values crowd at the low end of a linear axis, as learning rates do.
bool spansDecades(const std::vector<double>& ascending) {
    constexpr double leastRatio = 100;
    return ascending.size() >= 4 && ascending.front() > 0 &&
           ascending.back() >= leastRatio * ascending.front() &&
           ascending[(ascending.size() - 1) / 2] <= 0.1 * ascending.back();
}

/// All panels share one y axis. The few intervals that a handful of runs can make huge do not widen it.
void fitValueAxis(ChartBuilder& builder) {
    Interval values;
    std::vector<Interval> intervals;
    for (const Panel& panel : builder.chart.panels) {
        for (const Layer& layer : panel.layers) {
            for (const Mark& mark : layer.marks) {
                values = {std::fmin(values.low, mark.at.y), std::fmax(values.high, mark.at.y)};
                intervals.push_back(mark.estimation.interval);
            }
        }
    }
    const auto isHuge = [&, reach = (values.high - values.low) / 4](const Interval& interval) {
        return interval.low < values.low - reach || interval.high > values.high + reach;
    };
    constexpr int rarity = 20;
    if (const auto huge = std::ranges::count_if(intervals, isHuge);
        huge > 0 && huge * rarity < std::ssize(intervals) && !builder.numericMetric().rate) {
        std::erase_if(intervals, isHuge);
        builder.remark(fmt::format("The axis may cut off the widest {}", counted(huge, "interval")));
    }
    auto [least, most] = values;
    for (const Interval& interval : intervals) {
        least = std::fmin(least, interval.low);
        most = std::fmax(most, interval.high);
    }
    const bool rate = builder.numericMetric().rate;
    for (Panel& panel : builder.chart.panels) {
        panel.y.label = builder.pooledLabelOf(builder.numericMetric());
        panel.y.span(rate ? 0 : least, rate ? 1 : most);
    }
}

} // namespace

void buildLine(ChartBuilder& builder) {
    const auto axes = builder.numericAxes(builder.spec.x.size(), "a line needs a parameter of numbers for x");
    builder.numericMetric();
    std::vector<Rows> rowsByAxis;
    Rows all;
    for (const ColumnData* x : axes) {
        const Rows& rows = rowsByAxis.emplace_back(builder.usableRows({x->name}));
        Rows merged;
        std::ranges::set_union(all, rows, std::back_inserter(merged));
        all = std::move(merged);
    }
    builder.split(all, ChartBuilder::Apart::InSeries);
    builder.setDataColumns({"x", "n", "value", "low", "high"});
    if (axes.size() > 1) {
        builder.chart.data.columns.insert(builder.chart.data.columns.begin(), "parameter");
        builder.chart.panelColumns = builder.panelColumns.empty() ? 0 : axes.size();
    }

    for (const Group& group : builder.panelGroups(all)) {
        for (std::size_t i = 0; i < axes.size(); ++i) {
            const ColumnData& x = *axes[i];
            const std::vector<double> shown = distinctCells(x, rowsByAxis[i]);
            Panel& panel = builder.addPanel(group);
            panel.column = panel.column * axes.size() + i;
            panel.x.label = builder.labelOf(x);
            if (shown.empty()) {
                continue;
            }
            panel.x.span(shown.front(), shown.back());
            panel.x.log = spansDecades(shown) && !builder.style.lists("log", "none");

            Rows rows;
            std::ranges::set_intersection(group.rows, rowsByAxis[i], std::back_inserter(rows));
            const Grids grids(builder.table, x);
            for (const Group& series : groupRows(builder.table, rows, builder.seriesColumns)) {
                std::set<double> values = grids.of(series.rows);
                std::erase_if(values,
                              [&](double value) { return value < shown.front() || value > shown.back(); });
                addLine(builder, panel, x, series.rows, values);
            }
        }
    }
    for (const Label& title : std::exchange(builder.chart.columnTitles, {})) {
        builder.chart.columnTitles.insert(builder.chart.columnTitles.end(), axes.size(), title);
    }
    fitValueAxis(builder);
    builder.chart.counts = builder.spec.counts;
}

} // namespace tiltlab
