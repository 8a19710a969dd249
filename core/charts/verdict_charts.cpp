// The figures of a verdict over stages: the ranking, the matrix of pairs, and the performance profile.
#include "core/analysis/verdict.h"
#include "core/charts/chart_builder.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab {
namespace {

constexpr double usualLevel = 0.95;

/// Calls `fill` with each panel and its scores.
void forEachPanel(ChartBuilder& builder, bool inSeries,
                  const std::function<void(Panel&, const Scores&)>& fill) {
    const FigureSpec& spec = builder.spec;
    const Names by = spec.scoring.by.empty() ? Names{column::agent} : spec.scoring.by;
    builder.separatesFailures = true;
    builder.poolStages();
    const Rows rows = builder.usableRows(by.size() == 1 ? by : Names());
    builder.showColumns(by);
    builder.showColumns({column::study, column::agent}); // so that neither makes panels
    builder.split(rows, ChartBuilder::Apart::InPanels, inSeries ? by : Names());
    for (const Group& group : builder.panelGroups(rows)) {
        const Scores scores =
            scoresOf(builder.table, group.rows, builder.numericMetric(), spec.scoring, spec.directions);
        Rows unscored = group.rows;
        std::erase_if(unscored, [&](Row row) {
            return std::ranges::any_of(scores.entrants, [row](const Entrant& entrant) {
                return std::ranges::binary_search(entrant.rows, row);
            });
        });
        builder.leaveOut(unscored, "no score that can be compared");
        std::ranges::for_each(scores.method, std::bind_front(&ChartBuilder::remark, &builder));
        fill(builder.addPanel(group), scores);
    }
}

Label scoreLabelOf(const ChartBuilder& builder, const Scores& scores) {
    return {builder.titles.labelOf(scores.score), scores.score.name};
}

/// With a slot for each, in their order.
ChartAxis axisOf(const ChartBuilder& builder, const Scores& scores, const std::vector<Standing>& standings) {
    ChartAxis axis{.min = -0.5, .max = static_cast<double>(standings.size()) - 0.5, .named = true};
    for (const Standing& standing : standings) {
        axis.ticks.push_back({static_cast<double>(axis.ticks.size()),
                              builder.titleOf(scores.options.by, standing.entrant->rows.front())});
    }
    return axis;
}

/// Where a profile has its steps: at each score, or at evenly ranked ones where those are many.
std::vector<double> thresholdsOf(const std::vector<std::vector<double>>& units) {
    constexpr std::size_t mostSteps = 200;
    std::vector<double> all;
    std::ranges::for_each(
        units, [&](const std::vector<double>& unit) { std::ranges::copy(unit, std::back_inserter(all)); });
    std::ranges::sort(all);
    std::set<double> steps{all.back()};
    for (std::size_t i = 0; i < all.size(); i += all.size() / mostSteps + 1) {
        steps.insert(all[i]);
    }
    return {steps.begin(), steps.end()};
}

/// A rate says little run by run, so each unit's mean stands for its runs.
std::vector<std::vector<double>> profiledScores(const Scores& scores, const Entrant& entrant) {
    std::vector<std::vector<double>> means;
    std::ranges::transform(entrant.means, std::back_inserter(means),
                           [](double value) { return std::vector{tidied(value)}; });
    return scores.score.rate ? means : entrant.runs;
}

void addProfile(ChartBuilder& builder, Panel& panel, const Scores& scores, const Entrant& entrant) {
    const std::vector<std::vector<double>> units = profiledScores(scores, entrant);
    std::vector<double> thresholds = thresholdsOf(units);
    std::erase_if(thresholds, [&](double at) { return at < panel.x.min || at > panel.x.max; });
    thresholds.insert(thresholds.begin(), panel.x.min);
    thresholds.push_back(panel.x.max);
    Layer& layer = panel.layers.emplace_back(Layer{.kind = LayerKind::Line, .steps = true});
    Slice rows;
    for (const double threshold : thresholds) {
        Sample shares;
        for (const std::vector<double>& unit : units) {
            const double upTo =
                static_cast<double>(std::ranges::upper_bound(unit, threshold) - unit.begin()) /
                static_cast<double>(unit.size());
            shares.values.push_back(scores.sign() > 0 ? 1 - upTo : upTo);
        }
        Estimation share = builder.estimateWithInterval(shares, Statistic::Mean);
        share.interval = {std::clamp(share.interval.low, 0.0, 1.0),
                          std::clamp(share.interval.high, 0.0, 1.0)};
        Mark& mark =
            builder.addMark(layer, {threshold, share.value}, layer.marks.empty() ? entrant.rows : Rows());
        rows = layer.marks.size() == 1 ? mark.rows : rows;
        mark.rows = rows;
        mark.colour = builder.seriesOf(entrant.rows.front());
        mark.estimation = share;
        builder.addData(builder.keyOf(entrant.rows.front()), threshold, share);
    }
    builder.countPool(entrant.rows);
}

} // namespace

void buildRanking(ChartBuilder& builder) {
    Chart& chart = builder.chart;
    builder.poolName = "dot";
    forEachPanel(builder, false, [&](Panel& panel, const Scores& scores) {
        const std::vector<Standing> standings = standingsOf(scores, builder.spec.level);
        Names columns = scores.options.by;
        columns.insert(columns.end(), {"n", "value", "low", "high"});
        builder.setDataColumns(columns);
        panel.y = axisOf(builder, scores, standings);
        panel.y.reversed = true;
        panel.x.label = scoreLabelOf(builder, scores);
        if (scores.options.interquartile) {
            panel.x.label.text += ", interquartile mean";
        }
        chart.acrossName = panel.x.label.text;
        chart.caption = "ranking by " + inSentence(panel.x.label.text);
        builder.remark(builder.spec.level > 0 ? intervalsOf(scores, builder.spec.level) : "");
        Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Dots});
        Interval reach = scores.score.rate ? Interval{0, 1} : Interval();
        for (const auto& [entrant, average, estimation] : standings) {
            const auto [low, high] = estimation.interval;
            Mark& mark = builder.addMark(layer, {estimation.value, static_cast<double>(layer.marks.size())},
                                         entrant->rows);
            mark.colour = 0;
            mark.across = estimation.interval;
            reach = {std::fmin(reach.low, std::fmin(low, estimation.value)),
                     std::fmax(reach.high, std::fmax(high, estimation.value))};
            std::vector<Value> cells = valuesOf(builder.table, scores.options.by, entrant->rows.front());
            cells.insert(cells.end(), {static_cast<double>(scores.units), estimation.value,
                                       numberOrMissing(low), numberOrMissing(high)});
            builder.addData(builder.keyOf(entrant->rows.front()), cells);
        }
        panel.x.span(reach.low, reach.high);
    });
}

void buildPairs(ChartBuilder& builder) {
    Chart& chart = builder.chart;
    const double level = builder.spec.level > 0 ? builder.spec.level : usualLevel;
    chart.valueName = "Share that the row wins";
    chart.key = {.kind = KeyKind::Scale, .label = {chart.valueName, "share_won"}, .colourMap = "orange-blue"};
    chart.key.label.text = builder.titles.of({.name = "share_won", .title = chart.valueName});
    builder.showsShares = true;
    builder.poolName = "row";
    forEachPanel(builder, false, [&](Panel& panel, const Scores& scores) {
        if (scores.entrants.size() < 2) {
            throw InputError("a matrix of pairs needs two or more values of " + listed(scores.options.by));
        }
        const std::vector<Standing> standings = standingsOf(scores, level);
        builder.setDataColumns({"a", "b", "wins", "ties", "losses", "p_holm"});
        chart.caption =
            "wins of each row against each column, in " + inSentence(scoreLabelOf(builder, scores).text);
        panel.x = panel.y = axisOf(builder, scores, standings);
        panel.y.reversed = true;
        Layer& layer = panel.layers.emplace_back();
        const auto placeOf = [&](const Entrant* entrant) {
            return static_cast<double>(std::ranges::find(standings, entrant, &Standing::entrant) -
                                       standings.begin());
        };
        const auto addCell = [&](const Entrant* row, const Entrant* against, int wins, const Pairing& pair) {
            const XY at{placeOf(against), placeOf(row)};
            panel.cellTexts.push_back(
                {layer.marks.size(),
                 fmt::format("{}{}", wins,
                             pair.holm < 1 - level && 2 * wins > pair.wins + pair.losses ? "*" : "")});
            Mark& mark =
                builder.addMark(layer, at, row->rows, rectangle(at - XY{0.5, 0.5}, at + XY{0.5, 0.5}));
            mark.colour = mark.estimation.value =
                (wins + pair.ties / 2.0) / static_cast<double>(scores.units);
        };
        for (const Pairing& pair : pairingsOf(scores, standings, level)) {
            addCell(pair.a, pair.b, pair.wins, pair);
            addCell(pair.b, pair.a, pair.losses, pair);
            builder.addData(
                builder.keyOf(pair.a->rows.front()),
                {pair.a->name, pair.b->name, 1.0 * pair.wins, 1.0 * pair.ties, 1.0 * pair.losses, pair.holm});
        }
        builder.remark(fmt::format("A tie counts half for the colour, and * marks p < {} by Wilcoxon's "
                                   "signed-rank test with Holm's correction",
                                   rounded(1 - level)));
    });
}

void buildProfile(ChartBuilder& builder) {
    Chart& chart = builder.chart;
    builder.poolName = "line";
    forEachPanel(builder, true, [&](Panel& panel, const Scores& scores) {
        builder.setDataColumns({"x", "n", "value", "low", "high"});
        const std::string counted =
            scores.score.rate ? inSentence(builder.titles.of(builder.table[scores.options.over.back()])) + "s"
                              : "runs";
        chart.valueName = fmt::format("Share of {} {}", counted, scores.sign() > 0 ? "above" : "within");
        panel.y.label = {builder.titles.of({.name = "share", .title = chart.valueName}), "share"};
        panel.y.span(0, 1);
        panel.x.label = scoreLabelOf(builder, scores);
        chart.caption = "performance profile of " + inSentence(panel.x.label.text);
        std::vector<double> all;
        for (const Entrant& entrant : scores.entrants) {
            std::ranges::copy(thresholdsOf(profiledScores(scores, entrant)), std::back_inserter(all));
        }
        if (std::ranges::count(all, scores.penalty) < std::ssize(all)) {
            std::erase(all, scores.penalty); // a line then ends at its share of successes
        }
        panel.x.span(std::ranges::min(all), std::ranges::max(all));
        std::ranges::for_each(scores.entrants,
                              [&](const Entrant& entrant) { addProfile(builder, panel, scores, entrant); });
    });
}

} // namespace tiltlab
