#include "core/charts/figure_spec.h"

#include "core/analysis/group.h"
#include "core/analysis/json.h"
#include "core/analysis/retest.h"
#include "core/analysis/trials.h"

#include <algorithm>

namespace tiltlab {
namespace {

/// In the order of FigureKind.
const std::vector<FigureTraits>& allTraits() {
    using enum Option;
    static const std::vector<FigureTraits> all{
        {"ternary", 3, {Metric, Outcome, Statistic, Bins, Scale}},
        {"heatmap", 1, {Metric, Outcome, TextAxes, Y, Statistic, Bins, Scale}},
        {"line", FigureTraits::anyAxes, {Metric, Series, Statistic, Intervals, Counts}},
        {"bar", 1, {Metric, Outcome, TextAxes, Series, Statistic, Intervals, Bins}},
        {"scatter", 1, {Metric, Series}},
        {"scatter3d", 3, {Metric, Outcome, Statistic, Scale}},
        {"histogram", 0, {Metric, Series, Bins}},
        {"parallel", FigureTraits::anyAxes, {TextAxes, Series}},
        {"paths", 0, {Series, Falls}},
        {"box", 1, {Metric, TextAxes, Series, Bins}},
        {"completion", 0, {Metric, Series, Intervals}},
        {"search", 0, {Series}},
    };
    return all;
}

/// The parameters that have more than one value, in the columns' order.
Names variedParameters(const RunTable& table) {
    const Rows rows = table.allRows();
    Names names = table.schema().namesWith(Role::Parameter);
    std::erase_if(names, [&](const std::string& name) { return !varies(table[name], rows); });
    return names;
}

Names firstOf(Names names, std::size_t count) {
    names.resize(std::min(count, names.size()));
    return names;
}

std::string defaultMetric(FigureKind kind, const RunTable& table) {
    for (const std::string& name : table.schema().ranking) {
        if (kind == FigureKind::Completion && table[name].onlyOnSuccess) { // the first such is the time
            return name;
        }
    }
    const bool showsEachRun =
        kind == FigureKind::Scatter || kind == FigureKind::Histogram || kind == FigureKind::Box;
    const Names metrics = headlineMetrics(table, !showsEachRun);
    return metrics.empty() ? metricOrDefault(table, {}).name : metrics.front();
}

Names defaultX(const FigureSpec& spec, const RunTable& table) {
    const Names& weights = table.schema().weights;
    Names varied = variedParameters(table);
    std::erase(varied, spec.y);
    switch (spec.kind) {
    case FigureKind::Ternary:
    case FigureKind::Scatter3d:
        return firstOf(weights.size() >= 3 ? weights : varied, 3);
    case FigureKind::Line:
        return weights.empty() ? firstOf(varied, 3) : weights;
    case FigureKind::Heatmap:
    case FigureKind::Scatter:
        return firstOf(varied, 1);
    case FigureKind::Bar:
    case FigureKind::Box:
        return {column::agent};
    case FigureKind::Parallel:
        std::ranges::copy(headlineMetrics(table, false), std::back_inserter(varied));
        return varied;
    default:
        return {};
    }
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

FigureSpec withDefaultAxes(FigureSpec spec, const RunTable& table) {
    if (spec.metric.empty()) {
        spec.metric = defaultMetric(spec.kind, table);
    }
    if (spec.x.empty()) {
        spec.x = defaultX(spec, table);
    }
    if (spec.kind == FigureKind::Heatmap && spec.y.empty()) {
        Names others = variedParameters(table);
        std::erase_if(others, [&](const std::string& name) { return contains(spec.x, name); });
        spec.y = others.empty() ? "" : others.front();
    }
    return spec;
}

std::vector<FigureSpec> defaultFigures(const RunTable& table) {
    const std::size_t varied = variedParameters(table).size();
    std::vector<FigureSpec> figures;
    if (isRetest(table)) {
        return {{.kind = FigureKind::Bar}, {.kind = FigureKind::Completion}, {.kind = FigureKind::Paths}};
    }
    if (hasSearch(table)) {
        return {{.kind = FigureKind::Search},
                {.kind = FigureKind::Bar, .metric = column::objective},
                {.kind = FigureKind::Parallel}};
    }
    if (table.schema().weights.size() >= 3) {
        figures.push_back({.kind = FigureKind::Ternary, .metric = column::outcome});
    } else if (varied >= 2) {
        figures.push_back({.kind = FigureKind::Heatmap, .metric = column::outcome});
    }
    if (varied >= 1) {
        figures.push_back({.kind = FigureKind::Line});
    }
    figures.push_back({.kind = FigureKind::Bar, .metric = column::outcome});
    if (!table.schema().imported()) {
        figures.push_back({.kind = FigureKind::Paths});
    }
    return figures;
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
              {"style", styleTextsOf(spec.style)}};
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
                        .style = readStyle(json.value("style", StyleTexts()))};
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
