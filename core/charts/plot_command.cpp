#include "core/charts/plot_command.h"

namespace tiltlab {

std::string plotCommand(const FigureSpec& spec, const std::vector<Path>& studies, const Filter& filter,
                        const std::string& preset, const Page& page) {
    Names words{"tiltlab", "plot"};
    for (const Path& study : studies) {
        words.push_back(shellWord(study.string()));
    }
    const auto text = [&](const std::string& option, const std::string& value) {
        if (!value.empty()) { // a value that begins with a dash would pass for an option
            words.push_back("--" + option + (value.starts_with('-') ? "=" : " ") + shellWord(value));
        }
    };
    const auto number = [&](const char* option, double value, double usual) {
        text(option, value == usual ? "" : toText(tidied(value)));
    };
    const auto flag = [&](const std::string& option, bool given) {
        words.push_back(given ? "--" + option : "");
    };
    const auto choice = [&](const char* option, const Names& names, auto value) {
        text(option, static_cast<int>(value) == 0 ? "" : names.at(static_cast<std::size_t>(value)));
    };
    const auto columns = [&](const char* option, const std::optional<Names>& names) {
        text(option, names == Names() ? "none" : joined(names.value_or(Names()), ","));
    };

    const FigureSpec usual;
    text("kind", figureKindNames().at(static_cast<std::size_t>(spec.kind)));
    text("metric", spec.metric);
    text("x", joined(spec.x, ","));
    text("y", spec.y);
    columns("panel", spec.panel);
    columns("series", spec.series);
    for (const auto& [name, value] : spec.pins) {
        text("pin", name + "=" + toText(value));
    }
    for (const std::string& clause : filter.clauses) {
        text("where", clause);
    }
    text("pick", filter.picked ? pickText(*filter.picked) : "");
    choice("statistic", statisticNames(), spec.statistic);
    number("level", spec.level, usual.level);
    flag("successes", spec.successOnly);
    number("bins", spec.bins, usual.bins);
    choice("scale", scaleModeNames(), spec.scale);
    flag("counts", spec.counts);
    flag("falls", spec.falls);
    number("azimuth", spec.azimuth, usual.azimuth);
    number("elevation", spec.elevation, usual.elevation);
    for (const auto& [key, value] : styleTextsOf(spec.style)) {
        text(key, value);
    }

    const Page base = presetPage(preset);
    text("preset", preset);
    number("width", page.width, base.width);
    number("height", page.height, base.height);
    text("font", page.font == base.font ? "" : page.font);
    number("font-size", page.fontSize, base.fontSize);
    number("dpi", page.dpi, base.dpi);
    std::erase(words, "");
    return joined(words, " ") + " -o figure.pdf";
}

Names ignoredOptions(const FigureSpec& spec, const Chart& chart) {
    const FigureTraits& traits = traitsOf(spec.kind);
    const FigureSpec usual;
    const bool scatter = spec.kind == FigureKind::Scatter;
    Names ignored;
    const auto check = [&](const std::string& option, bool given, bool used) {
        if (given && !used) {
            ignored.push_back(option);
        }
    };
    check("metric", !spec.metric.empty(), traits.has(Option::Metric) && (!scatter || spec.y.empty()));
    check("x", !spec.x.empty(), traits.axes != 0);
    check("y", !spec.y.empty(), traits.has(Option::Y) || scatter);
    check("series", spec.series.has_value(), traits.has(Option::Series));
    check("statistic", spec.statistic != usual.statistic, traits.has(Option::Statistic));
    check("level", spec.level != usual.level, traits.has(Option::Intervals));
    check("bins", spec.bins != usual.bins, traits.has(Option::Bins));
    check("scale", spec.scale != usual.scale, chart.key.kind == KeyKind::Scale);
    check("counts", spec.counts, traits.has(Option::Counts));
    check("falls", spec.falls, traits.has(Option::Falls));
    check("azimuth", spec.azimuth != usual.azimuth, spec.kind == FigureKind::Scatter3d);
    check("elevation", spec.elevation != usual.elevation, spec.kind == FigureKind::Scatter3d);
    for (const auto& [name, value] : spec.pins) {
        check("pin " + name, true, findNamed(chart.freeParameters, name) != nullptr);
    }
    for (const auto& [key, text] : styleTextsOf(spec.style)) {
        check(key, !text.empty(), contains(styleKeysOf(chart), key));
    }
    return ignored;
}

} // namespace tiltlab
