#include "core/charts/figure_style.h"

#include "core/base/pattern.h"

#include <boost/algorithm/string/split.hpp>
#include <fmt/core.h>

#include <cmath>

namespace tiltlab {
namespace {

Names partsOf(const std::string& text, char between) {
    Names parts;
    boost::split(parts, text, [between](char letter) { return letter == between; });
    std::ranges::for_each(parts, [](std::string& part) { part = std::string(trimmed(part)); });
    std::erase(parts, "");
    return parts;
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

ReferenceLine readReference(const std::string& text) {
    const std::optional<Names> parts = groupsIn(text, R"(([xy])\s*=([^:]+):?(.*))");
    const double at = parts ? parseNumber(parts->at(1)).value_or(missing) : missing;
    if (!std::isfinite(at)) {
        throw InputError(
            fmt::format("reference takes an axis and a number, as in y=0.5 or y=0.5:Chance, not '{}'", text));
    }
    return {parts->at(0) == "x", at, std::string(trimmed(parts->at(2)))};
}

std::string readColour(const std::string& text) {
    static const std::map<std::string, std::string> named{
        {"blue", "#0072b2"},   {"orange", "#e69f00"}, {"green", "#009e73"}, {"red", "#d55e00"},
        {"purple", "#cc79a7"}, {"sky", "#56b4e9"},    {"grey", "#8c8c8c"},  {"gray", "#8c8c8c"},
        {"yellow", "#c9bc1f"}, {"black", "#000000"}};
    if (named.contains(lowerCase(text))) {
        return named.at(lowerCase(text));
    }
    if (!groupsIn(text, "#[0-9a-fA-F]{6}")) {
        throw InputError(fmt::format("a colour is like #3a7bd5, or is blue, orange, green, red, purple, sky, "
                                     "grey, yellow or black; not '{}'",
                                     text));
    }
    return text;
}

/// `Span` is an axis or a colour scale.
template <class Span>
void limit(Span& span, const Limits& limits, std::string_view key) {
    span.min = limits.min.value_or(span.min);
    span.max = limits.max.value_or(span.max);
    if ((limits.min || limits.max) && span.max - span.min <= 1e-9 * std::abs(span.max)) {
        throw InputError(fmt::format("{} would go from {} to {}, which leaves nothing to see", key,
                                     rounded(span.min), rounded(span.max)));
    }
    if (span.log && span.min <= 0) {
        throw InputError(
            fmt::format("{} begins at {}, and a log scale must begin above 0", key, rounded(span.min)));
    }
}

std::string inPercent(std::string label) {
    if (constexpr std::string_view share = " (share)"; label.ends_with(share)) {
        label.resize(label.size() - share.size());
    }
    return label.empty() || label.find('%') != std::string::npos ? label : label + " (%)";
}

void styleAxis(Chart& chart, ChartAxis Panel::* member, const std::string& name, const Styling& style,
               const Names& usable) {
    // One label must not go on the axes of two different columns.
    const std::string first = (chart.panels.front().*member).label.subject;
    for (Panel& panel : chart.panels) {
        ChartAxis& axis = panel.*member;
        if (contains(usable, name + "-range")) {
            for (const ReferenceLine& line : style.references) {
                if (line.isUpright == (name == "x") && (!axis.log || line.at > 0)) {
                    const double margin = axis.log ? 0.1 * line.at : 0.04 * (axis.max - axis.min);
                    axis.min = std::min(axis.min, line.at - margin);
                    axis.max = std::max(axis.max, line.at + margin);
                }
            }
            limit(axis, style.ranges.at(name), name + "-range");
            axis.percent = style.lists("percent", name);
            axis.label.text = axis.percent ? inPercent(axis.label.text) : axis.label.text;
        }
        if (const std::string& text = style.text(name + "-label");
            !text.empty() && axis.label.subject == first) {
            axis.label.text = text;
        } else if (!text.empty()) {
            addOnce(chart.warnings,
                    fmt::format("{}-label is for the axis of {}; other columns get their titles by rename",
                                name, first));
        }
    }
}

void addReference(Panel& panel, const ReferenceLine& line) {
    const XY from = line.isUpright ? XY{line.at, panel.y.min} : XY{panel.x.min, line.at};
    const XY to = line.isUpright ? XY{line.at, panel.y.max} : XY{panel.x.max, line.at};
    panel.guides.push_back({.from = from, .to = to, .dashed = true});
    if (!line.text.empty()) {
        const XY away = line.isUpright ? XY{1, panel.y.reversed ? 1.0 : -1.0} : XY{-1, 1};
        panel.captions.insert(panel.captions.begin(),
                              {.at = to, .text = line.text, .away = away, .minor = true});
    }
}

void styleKey(Key& key, const Styling& style) {
    const auto choiceOf = [&](const std::string& option) {
        const Names& choices = findNamed(styleOptions(), option)->choices;
        return style.flag(option) ? std::ranges::find(choices, style.text(option)) - choices.begin() : 0;
    };
    key.place = static_cast<LegendPlace>(choiceOf("legend"));
    key.colourMap = style.flag("colour-map") ? style.text("colour-map") : key.colourMap;
    key.greyscale = style.flag("greyscale");
    key.colourMap = key.greyscale ? "grey" : key.colourMap;
    key.shared = key.shared || (style.ranges.at("colour").min && style.ranges.at("colour").max);
    key.percent = key.kind == KeyKind::Scale && style.lists("percent", "colour");
    key.label.text = key.percent ? inPercent(key.label.text) : key.label.text;
    for (const char* option : {"colour-label", "legend-title"}) {
        key.label.text = style.flag(option) ? style.text(option) : key.label.text;
    }
    key.label.text = style.text("legend-title") == "none" ? "" : key.label.text;
    for (Category& category : key.categories) {
        const std::string& subject = category.label.subject;
        for (const std::string& name : {subject.substr(subject.find(':') + 1), subject}) {
            category.chosen = style.colours.contains(name) ? style.colours.at(name) : category.chosen;
        }
    }
}

} // namespace

const std::vector<StyleOption>& styleOptions() {
    using enum StyleOption::Kind;
    static const std::vector<StyleOption> all{
        {"title", Text, "Title", "TEXT", "A title over the figure"},
        {"rename", Repeated, "Titles", "NAME=TITLE",
         "A title for a column, for a value, or for COLUMN:VALUE"},
        {"x-label", Text, "X label", "TEXT", "Other words on the level axis"},
        {"y-label", Text, "Y label", "TEXT", "Other words on the upright axis"},
        {"colour-label", Text, "Colour label", "TEXT", "Other words beside the colour bar"},
        {"x-range", Text, "X range", "FROM:TO", "The ends of the level axis; one may be left out"},
        {"y-range", Text, "Y range", "FROM:TO", "The ends of the upright axis"},
        {"colour-range", Text, "Colour range", "FROM:TO", "The ends of the colour bar"},
        {"log",
         Repeated,
         "Log scale",
         "x|y|colour|none",
         "A log scale; none keeps a line's x linear",
         {"x", "y", "colour", "none"}},
        {"percent", Repeated, "In percent", "x|y|colour", "Shares in percent", {"x", "y", "colour"}},
        {"order", Repeated, "Order", "COLUMN=A,B", "These values of a column come first"},
        {"sort", Repeated, "Sort", "COLUMN[=ascending]",
         "A column's values go by their mean of the metric, the highest first"},
        {"colour", Repeated, "Colours", "VALUE=COLOUR",
         "A series' colour, as #3a7bd5 or a word such as green"},
        {"colour-map",
         Choice,
         "Colour map",
         "",
         "The colours of the colour bar",
         {"viridis", "magma", "cividis", "grey", "orange-blue"}},
        {"legend",
         Choice,
         "Legend",
         "",
         "Where the legend goes; the corners are inside the first panel",
         {"bottom", "top", "right", "top-left", "top-right", "bottom-left", "bottom-right",
          "none"}}, // as LegendPlace
        {"legend-title", Text, "Legend's title", "TEXT", "Other words over the legend, or none"},
        {"reference", Repeated, "Reference lines", "y=0.5[:TEXT]", "A dashed line at a value of x or y"},
        {"numbers", Flag, "Numbers", "",
         "Write each cell's value in it, or each setting beside a trade-off's front"},
        {"letters", Flag, "Letters on the panels", "", "Call the panels (a), (b) and so on"},
        {"greyscale", Flag, "Greyscale", "", "No colour, for a journal that prints in black and white"},
        {"no-hatching", Flag, "No hatching", "", "Tell areas apart by colour alone"},
        {"no-grid", Flag, "No gridlines", "", "Leave out the gridlines"},
    };
    return all;
}

Names styleOptionsOf(const Chart& chart) {
    Names usable{"title", "rename", "order", "sort", "letters", "greyscale", "no-hatching", "no-grid"};
    const auto add = [&](bool condition, const Names& options) {
        std::ranges::copy_if(options, std::back_inserter(usable),
                             [condition](const std::string& /*name*/) { return condition; });
    };
    const Panel first = chart.panels.empty() ? Panel{.framed = false}
                                             : Panel{.x = chart.panels.front().x,
                                                     .y = chart.panels.front().y,
                                                     .framed = chart.panels.front().framed};
    add(chart.key.kind != KeyKind::None, {"legend", "legend-title"});
    add(chart.key.kind == KeyKind::Scale, {"colour-label", "colour-range", "colour-map", "log", "percent"});
    add(!chart.key.categories.empty(), {"colour"});
    add(first.framed, {"x-label", "y-label"});
    // An axis with ticks of its own is one of slots, not of numbers.
    add(first.framed && first.x.ticks.empty(), {"x-range", "log", "percent", "reference"});
    add(first.framed && first.y.ticks.empty(), {"y-range", "log", "percent", "reference"});
    add(chart.takesNumbers, {"numbers"});
    return usable;
}

Names styleOptionsOfMetric(const Chart& chart) {
    Names options;
    const auto add = [&](const Label& label, const std::string& name) {
        if (label.subject == chart.metric) {
            options.insert(options.end(), {name + "-label", name + "-range", "log", "percent",
                                           name == "colour" ? "legend-title" : "reference"});
        }
    };
    add(chart.key.label, "colour");
    for (const Panel& panel : std::span(chart.panels).first(chart.panels.empty() ? 0 : 1)) {
        add(panel.x.label, "x");
        add(panel.y.label, "y");
    }
    return options;
}

Styling::Styling(FigureStyle style, const Names& known) : texts(std::move(style)) {
    for (const StyleOption& option : styleOptions()) {
        for (const std::string& value : partsOf(texts[option.name], '\n')) {
            if (!option.choices.empty() && !contains(option.choices, value == "color" ? "colour" : value)) {
                throw InputError(unknownName(option.name, value, option.choices));
            }
        }
    }
    const auto each = [&](const std::string& option,
                          const std::function<void(const std::string&, const std::string&)>& take) {
        for (const std::string& line : partsOf(texts[option], '\n')) {
            const auto [name, value] =
                readNamed(option == "sort" && contains(known, line) ? line + "=" : line, known, {option});
            take(name, value);
        }
    };
    each("rename", [this](const std::string& name, const std::string& title) { titles.given[name] = title; });
    each("order",
         [this](const std::string& name, const std::string& values) { orders[name] = partsOf(values, ','); });
    each("colour",
         [this](const std::string& name, const std::string& colour) { colours[name] = readColour(colour); });
    each("sort", [this](const std::string& name, const std::string& way) {
        if (!contains({"", "ascending", "descending"}, way)) {
            throw InputError({"sort"}, unknownName("direction", way, {"ascending", "descending"}));
        }
        sorts[name] = way == "ascending";
    });
    for (const std::string name : {"x", "y", "colour"}) {
        ranges[name] = readLimits(texts[name + "-range"], name + "-range");
    }
    std::ranges::transform(partsOf(texts["reference"], '\n'), std::back_inserter(references), readReference);

    // Numbers are given as their axis shows them.
    const auto inShares = [this](const std::string& scale, double number) {
        return lists("percent", scale) ? number / 100 : number;
    };
    for (auto& [scale, limits] : ranges) {
        for (std::optional<double>* end : {&limits.min, &limits.max}) {
            *end = *end ? std::optional(inShares(scale, **end)) : std::nullopt;
        }
    }
    for (ReferenceLine& line : references) {
        line.at = inShares(line.isUpright ? "x" : "y", line.at);
    }
}

bool Styling::lists(const std::string& option, const std::string& value) const {
    const Names values = partsOf(text(option), '\n');
    return contains(values, value) || (value == "colour" && contains(values, "color"));
}

void applyStyle(Chart& chart, const Styling& style) {
    const Names usable = styleOptionsOf(chart);
    chart.title = style.flag("title") ? style.text("title") : chart.title;
    chart.lettered = style.flag("letters");
    chart.hatched = !style.flag("no-hatching");
    chart.gridded = !style.flag("no-grid");
    styleKey(chart.key, style);
    if (contains(usable, "x-label")) {
        styleAxis(chart, &Panel::x, "x", style, usable);
        styleAxis(chart, &Panel::y, "y", style, usable);
    }
    for (Panel& panel : chart.panels) {
        limit(panel.scale, contains(usable, "colour-range") ? style.ranges.at("colour") : Limits(),
              "colour-range");
        for (const ReferenceLine& line : style.references) {
            if (contains(usable, line.isUpright ? "x-range" : "y-range")) {
                addReference(panel, line);
            }
        }
    }
}

} // namespace tiltlab
