// A dot for each setting on two metrics, with intervals, and the Pareto front: the settings that no other
// beats on both.
#include "core/analysis/ranking.h"
#include "core/analysis/trials.h"
#include "core/charts/chart_builder.h"
#include "core/world/world.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab {
namespace {

class Tradeoff {
public:
    explicit Tradeoff(ChartBuilder& builder)
        : builder_(builder),
          table_(builder.table),
          x_(metricOrDefault(table_, builder.spec.x.front())),
          y_(metricOrDefault(table_, builder.spec.y)),
          signs_{signOf(x_), signOf(y_)} {}

    void build() {
        builder_.keepFailures();
        const Rows rows = builder_.usableRows({});
        // The variants of a stage are pooled, since the easiest is no setting of an agent.
        setting_ = settingColumns(table_, rows);
        std::erase_if(setting_, [this](const std::string& name) {
            return isStageVariable(name) || builder_.spec.pins.contains(name);
        });
        std::erase_if(builder_.chart.freeParameters,
                      [this](const FreeParameter& free) { return contains(setting_, free.name); });
        builder_.showColumns({column::agent});
        builder_.showColumns(setting_);
        builder_.split(rows, ChartBuilder::Apart::InPanels,
                       varies(table_[column::agent], rows) ? Names{column::agent} : Names());
        setting_.insert(setting_.begin(), column::agent);
        std::erase_if(setting_, [this](const std::string& name) {
            return contains(builder_.panelColumns, name) || contains(builder_.seriesColumns, name);
        });
        Names columns = setting_;
        columns.insert(columns.end(), {"n", "x", "y", "front", "x_low", "x_high", "y_low", "y_high"});
        builder_.setDataColumns(columns);

        Chart& chart = builder_.chart;
        chart.metric = y_.name;
        chart.takesNumbers = true;
        chart.acrossName = builder_.pooledLabelOf(x_).text;
        chart.valueName = builder_.pooledLabelOf(y_).text;
        chart.caption = fmt::format("{} against {} for each setting, with the Pareto front", chart.valueName,
                                    inSentence(chart.acrossName));
        builder_.poolName = "dot";
        std::ranges::for_each(builder_.panelGroups(rows), std::bind_front(&Tradeoff::addPanel, this));
        for (Panel& panel : chart.panels) {
            panel.x = {builder_.pooledLabelOf(x_)};
            panel.y = {builder_.pooledLabelOf(y_)};
            panel.x.span(least_.x, most_.x);
            panel.y.span(least_.y, most_.y);
        }
    }

private:
    double signOf(const ColumnData& metric) const {
        const Better better = builder_.spec.directions.of(metric);
        if (better == Better::Neither) {
            builder_.chart.warnings.push_back(fmt::format("less {} is taken to be better", metric.name));
        }
        return better == Better::Higher ? -1 : 1;
    }

    /// A rate of only the successes would always be 1.
    Estimation estimateOf(const ColumnData& metric, const Rows& rows, bool withInterval) const {
        const bool ofSuccesses = builder_.spec.successOnly && !metric.rate;
        const Sample sample = sampleOf(table_, ofSuccesses ? successes(table_, rows) : rows, metric);
        return withInterval ? builder_.estimateWithInterval(sample, builder_.spec.statistic)
                            : estimate(sample, builder_.spec.statistic, 0);
    }

    void addPanel(const Group& group) {
        Panel& panel = builder_.addPanel(group);
        Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Dots});
        Names columns = builder_.seriesColumns;
        std::ranges::copy(setting_, std::back_inserter(columns));
        // A trial's own seeds flatter it, so it leaves the front to those that were scored again.
        const ColumnData* rescored = hasFront(table_) ? table_.find(column::rescoredTrial) : nullptr;
        const bool hasRescored = rescored != nullptr && !presentCells(*rescored, group.rows).empty();
        builder_.remark(hasRescored ? "The front and the axes are those of the settings that were scored "
                                      "again on fresh seeds; the trials in view have no intervals"
                                    : "");

        std::vector<Costs> costs;
        for (const Group& setting : groupRows(table_, group.rows, columns)) {
            const bool isTrial = hasRescored && !std::isnan(table_[column::trial][setting.rows.front()]);
            const Estimation x = estimateOf(x_, setting.rows, !isTrial);
            const Estimation y = estimateOf(y_, setting.rows, !isTrial);
            if (x.n == 0 || y.n == 0) {
                builder_.leaveOut(setting.rows, "a setting that has no " + (x.n == 0 ? x_ : y_).name);
                continue;
            }
            Mark& mark = builder_.addMark(layer, {x.value, y.value}, setting.rows);
            mark.colour = builder_.seriesOf(setting.rows.front());
            mark.estimation = y;
            mark.across = x.interval;
            costs.push_back(isTrial ? Costs(2, INFINITY)
                                    : Costs{signs_.x * tidied(x.value), signs_.y * tidied(y.value)});
            if (isTrial) {
                continue;
            }
            for (const XY corner :
                 {mark.at, XY{x.interval.low, y.interval.low}, XY{x.interval.high, y.interval.high}}) {
                least_ = {std::fmin(least_.x, corner.x), std::fmin(least_.y, corner.y)};
                most_ = {std::fmax(most_.x, corner.x), std::fmax(most_.y, corner.y)};
            }
        }
        const std::vector<bool> isOnFront = paretoFront(costs);
        std::vector<const Mark*> front;
        for (std::size_t i = 0; Mark & mark : layer.marks) {
            mark.faded = !isOnFront[i++];
            addData(mark);
            if (!mark.faded) {
                front.push_back(&mark);
            }
        }
        drawFront(panel, front);
    }

    void addData(const Mark& mark) const {
        const Row first = builder_.chart.rowsOf(mark).front();
        std::vector<Value> cells = valuesOf(table_, setting_, first);
        for (const double number :
             {1.0 * mark.rows.count, mark.at.x, mark.at.y, mark.faded ? 0.0 : 1.0, mark.across.low,
              mark.across.high, mark.estimation.interval.low, mark.estimation.interval.high}) {
            cells.push_back(numberOrMissing(number));
        }
        builder_.addData(builder_.keyOf(first), cells);
    }

    /// As steps, which bound what the front beats.
    void drawFront(Panel& panel, std::vector<const Mark*> front) const {
        std::ranges::sort(front, {}, [this](const Mark* mark) { return signs_.x * mark->at.x; });
        Names told = setting_;
        std::erase(told, column::agent);
        for (std::size_t i = 0; i < front.size(); ++i) {
            if (i > 0) {
                const XY corner{front[i]->at.x, front[i - 1]->at.y};
                panel.guides.push_back({.from = front[i - 1]->at, .to = corner, .dashed = true});
                panel.guides.push_back({.from = corner, .to = front[i]->at, .dashed = true});
            }
            if (builder_.style.flag("numbers")) {
                const Row first = builder_.chart.rowsOf(*front[i]).front();
                const std::string numbers = nameOf(table_, told, first);
                panel.captions.push_back(
                    {.at = front[i]->at,
                     .text = numbers.empty() ? phraseOf(table_, {column::agent}, first, builder_.titles)
                                             : numbers,
                     .away = signs_ * -1,
                     .distance = 0.1,
                     .minor = true});
            }
        }
        builder_.remark(builder_.style.flag("numbers") && !told.empty()
                            ? "The numbers beside the front are " + builder_.inWords(told) +
                                  ", where there is room"
                            : "");
    }

    ChartBuilder& builder_;
    const RunTable& table_;
    const ColumnData& x_;
    const ColumnData& y_;
    XY signs_; ///< that make each a cost
    Names setting_;
    XY least_{missing, missing};
    XY most_{missing, missing};
};

} // namespace

void buildTradeoff(ChartBuilder& builder) {
    const FigureSpec& spec = builder.spec;
    if (spec.x.size() != 1 || spec.y.empty() || spec.y == spec.x.front()) {
        throw InputError(
            "a trade-off needs one metric for x and another for y, as in --x seconds --y completed");
    }
    Tradeoff(builder).build();
}

} // namespace tiltlab
