#include "core/charts/figure_style.h"

#include "core/base/error.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab {
namespace {

std::string textOf(const Limits& limits) {
    const auto end = [](std::optional<double> number) { return number ? toText(*number) : ""; };
    return limits == Limits() ? "" : end(limits.min) + ":" + end(limits.max);
}

Limits readLimits(std::string_view text, std::string_view key) {
    const auto refuse = [&] {
        return InputError(
            fmt::format("{} takes two numbers such as 0:2.5, or one such as :10, not '{}'", key, text));
    };
    const auto end = [&](std::string_view part) {
        const std::optional<double> number = parseNumber(trimmed(part));
        if (!trimmed(part).empty() && !(std::abs(number.value_or(missing)) < 1e100)) {
            throw refuse();
        }
        return number;
    };
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos && !text.empty()) {
        throw refuse();
    }
    return text.empty() ? Limits() : Limits{end(text.substr(0, colon)), end(text.substr(colon + 1))};
}

/// `Span` is an axis or a colour scale.
template <class Span>
void limit(Span& span, const Limits& limits, std::string_view key) {
    span.min = limits.min.value_or(span.min);
    span.max = limits.max.value_or(span.max);
    if (limits != Limits() && span.max - span.min <= 1e-9 * std::max(1.0, std::abs(span.max))) {
        throw InputError(fmt::format("{} would go from {} to {}, which leaves nothing to see", key,
                                     rounded(span.min), rounded(span.max)));
    }
}

void replace(std::string& text, const std::string& replacement) {
    text = replacement.empty() ? text : replacement;
}

} // namespace

Names colourMapNames() {
    return {"viridis", "magma", "cividis", "grey"};
}

StyleTexts styleTextsOf(const FigureStyle& style) {
    return {{"title", style.title},
            {"x-label", style.xLabel},
            {"y-label", style.yLabel},
            {"colour-label", style.colourLabel},
            {"x-range", textOf(style.x)},
            {"y-range", textOf(style.y)},
            {"colour-range", textOf(style.colour)},
            {"colour-map", style.colourMap}};
}

FigureStyle readStyle(const StyleTexts& texts) {
    const auto text = [&](const char* key) { return texts.contains(key) ? texts.at(key) : ""; };
    const auto limits = [&](const char* key) { return readLimits(text(key), key); };
    const std::string map = text("colour-map");
    if (!map.empty() && !contains(colourMapNames(), map)) {
        throw InputError(unknownName("colour map", map, colourMapNames()));
    }
    return {text("title"),     text("x-label"),   text("y-label"),        text("colour-label"),
            limits("x-range"), limits("y-range"), limits("colour-range"), map};
}

Names styleKeysOf(const Chart& chart) {
    Names keys{"title"};
    if (chart.key.kind == KeyKind::Scale) {
        keys.insert(keys.end(), {"colour-label", "colour-range", "colour-map"});
    }
    if (!chart.panels.empty() && chart.panels.front().framed) {
        keys.insert(keys.end(), {"x-label", "y-label"});
        // An axis with ticks of its own is one of slots, not of numbers.
        keys.emplace_back(chart.panels.front().x.ticks.empty() ? "x-range" : "");
        keys.emplace_back(chart.panels.front().y.ticks.empty() ? "y-range" : "");
        std::erase(keys, "");
    }
    return keys;
}

void applyStyle(Chart& chart, const FigureStyle& style) {
    const Names keys = styleKeysOf(chart);
    const auto usable = [&](const Limits& limits, const char* key) {
        return contains(keys, key) ? limits : Limits();
    };
    replace(chart.title, style.title);
    replace(chart.key.label, style.colourLabel);
    chart.key.colourMap = style.colourMap;
    chart.key.shared = chart.key.shared || (style.colour.min && style.colour.max);
    for (Panel& panel : chart.panels) {
        replace(panel.x.label, style.xLabel);
        replace(panel.y.label, style.yLabel);
        limit(panel.x, usable(style.x, "x-range"), "x-range");
        limit(panel.y, usable(style.y, "y-range"), "y-range");
        limit(panel.scale, usable(style.colour, "colour-range"), "colour-range");
    }
}

} // namespace tiltlab
