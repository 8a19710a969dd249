#include "core/charts/figure_spec.h"

#include "core/analysis/json.h"

#include <algorithm>

namespace tiltlab {
namespace {

/// In the order of FigureKind.
const std::vector<FigureTraits>& allTraits() {
    using enum Option;
    static const std::vector<FigureTraits> all{
        {"ternary", "Ternary", 3, {Metric, Outcome, Statistic, Bins, Scale}},
        {"heatmap", "Heatmap", 1, {Metric, Outcome, TextAxes, Y, Statistic, Bins, Scale}},
        {"line", "Lines", FigureTraits::anyAxes, {Metric, Series, Statistic, Intervals, Counts}},
        {"bar", "Bars", 1, {Metric, Outcome, TextAxes, Series, Statistic, Intervals, Bins}},
        {"scatter", "Scatter", 1, {Metric, Series}},
        {"scatter3d", "3D scatter", 3, {Metric, Outcome, Statistic, Scale}},
        {"histogram", "Histogram", 0, {Metric, Series, Bins}},
        {"parallel", "Parallel", FigureTraits::anyAxes, {TextAxes, Series}},
        {"paths", "Path map", 0, {Series, Falls}},
        {"box", "Boxes", 1, {Metric, TextAxes, Series, Bins}},
        {"completion", "Completion", 0, {Metric, Series, Intervals}},
        {"search", "Best so far", 0, {Series}},
        {"tradeoff", "Trade-off", 1, {Y, Series, Statistic, Intervals, Directions}},
        {"ranking", "Ranking", 0, {Metric, Intervals, Scoring, Directions}},
        {"pairs", "Pairs", 0, {Metric, Intervals, Scoring, Directions}},
        {"profile", "Profile", 0, {Metric, Intervals, Scoring, Directions}},
    };
    return all;
}

template <class Enum>
Enum enumNamed(const Names& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw std::out_of_range(name);
    }
    return static_cast<Enum>(found - names.begin());
}

} // namespace

const FigureTraits& traitsOf(FigureKind kind) {
    return allTraits().at(static_cast<std::size_t>(kind));
}

Names figureKindNames() {
    return namesOf(allTraits());
}

Names scaleModeNames() {
    return {"separate", "shared", "clipped"};
}

Names statisticNames() {
    return {"mean", "median"};
}

FigureSpec withMetric(FigureSpec spec, const std::string& metric, const Chart& shown) {
    for (const std::string& option : styleOptionsOfMetric(shown)) {
        if (auto own = spec.style.extract(option)) {
            spec.stylesOfMetrics[shown.metric].insert(std::move(own));
        }
    }
    if (auto kept = spec.stylesOfMetrics.extract(metric)) {
        kept.mapped().merge(spec.style);
        spec.style = std::move(kept.mapped());
    }
    spec.metric = metric;
    return spec;
}

std::string figureText(const FigureSpec& spec) {
    Json json{{"kind", figureKindNames().at(static_cast<std::size_t>(spec.kind))},
              {"metric", spec.metric},
              {"x", spec.x},
              {"y", spec.y},
              {"panel", spec.panel ? Json(*spec.panel) : Json()},
              {"series", spec.series ? Json(*spec.series) : Json()},
              {"pins", Json::object()},
              {"statistic", statisticNames().at(static_cast<std::size_t>(spec.statistic))},
              {"level", spec.level},
              {"success_only", spec.successOnly},
              {"bins", spec.bins},
              {"scale", scaleModeNames().at(static_cast<std::size_t>(spec.scale))},
              {"falls", spec.falls},
              {"azimuth", spec.azimuth},
              {"elevation", spec.elevation},
              {"counts", spec.counts},
              {"style", spec.style},
              {"styles_of_metrics", spec.stylesOfMetrics},
              {"rows", spec.rows},
              {"columns", spec.columns},
              {"by", spec.scoring.by},
              {"over", spec.scoring.over},
              {"failure", spec.scoring.failure ? Json(*spec.scoring.failure) : Json()},
              {"by_range", spec.scoring.byRange},
              {"yardstick", spec.scoring.yardstick},
              {"interquartile", spec.scoring.interquartile},
              {"higher", spec.directions.higher},
              {"lower", spec.directions.lower},
              {"id", spec.id}};
    for (const auto& [name, value] : spec.pins) {
        json["pins"][name] = toJson(value);
    }
    return json.dump();
}

std::optional<FigureSpec> readFigure(const std::string& text) {
    try {
        const Json json = Json::parse(text);
        const auto columns = [&](const char* key) {
            return json.value(key, Json()).is_null() ? std::nullopt : std::optional(json[key].get<Names>());
        };
        const FigureSpec usual;
        FigureSpec spec{.kind = enumNamed<FigureKind>(figureKindNames(), json.at("kind")),
                        .metric = json.value("metric", ""),
                        .x = json.value("x", Names()),
                        .y = json.value("y", ""),
                        .panel = columns("panel"),
                        .series = columns("series"),
                        .statistic = enumNamed<Statistic>(statisticNames(), json.value("statistic", "mean")),
                        .level = std::clamp(json.value("level", usual.level), 0.0, 0.999),
                        .successOnly = json.value("success_only", false),
                        .bins = std::clamp(json.value("bins", 0), 0, maxBins),
                        .scale = enumNamed<ScaleMode>(scaleModeNames(), json.value("scale", "separate")),
                        .falls = json.value("falls", false),
                        .azimuth = json.value("azimuth", usual.azimuth),
                        .elevation = json.value("elevation", usual.elevation),
                        .counts = json.value("counts", false),
                        .style = json.value("style", FigureStyle()),
                        .stylesOfMetrics = json.value("styles_of_metrics", usual.stylesOfMetrics),
                        .rows = json.value("rows", Names()),
                        .columns = json.value("columns", Names()),
                        .scoring = {json.value("by", Names()), json.value("over", Names()),
                                    json.value("failure", Json()).is_null()
                                        ? std::nullopt
                                        : std::optional(json["failure"].get<double>()),
                                    json.value("by_range", false), json.value("yardstick", ""),
                                    json.value("interquartile", false)},
                        .directions = {json.value("higher", Names()), json.value("lower", Names())},
                        .id = json.value("id", 0)};
        std::erase_if(spec.style, [](const auto& option) { return option.second.empty(); });
        const Json pins = json.value("pins", Json::object());
        for (const auto& [name, value] : pins.items()) {
            if (value.is_boolean()) {
                spec.pins[name] = value.get<bool>();
            } else {
                spec.pins[name] =
                    value.is_number() ? Value(value.get<double>()) : Value(value.get<std::string>());
            }
        }
        return spec;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace tiltlab
