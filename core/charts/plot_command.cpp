#include "core/charts/plot_command.h"

#include <sstream>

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
    for (const auto& [option, names] : std::map<std::string, Names>{{"rows", spec.rows},
                                                                    {"columns", spec.columns},
                                                                    {"by", spec.scoring.by},
                                                                    {"over", spec.scoring.over},
                                                                    {"higher", spec.directions.higher},
                                                                    {"lower", spec.directions.lower}}) {
        text(option, joined(names, ","));
    }
    text("failure", spec.scoring.failure ? toText(*spec.scoring.failure) : "");
    text("yardstick", spec.scoring.yardstick);
    flag("normalise", spec.scoring.byRange);
    flag("iqm", spec.scoring.interquartile);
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
    for (const StyleOption& option : styleOptions()) {
        std::istringstream lines(spec.style.contains(option.name) ? spec.style.at(option.name) : "");
        for (std::string line; std::getline(lines, line);) {
            if (option.kind == StyleOption::Kind::Flag) {
                flag(option.name, true);
            } else {
                text(option.name, line);
            }
        }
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
    check("by", !spec.scoring.by.empty(), traits.has(Option::Scoring));
    check("over", !spec.scoring.over.empty(), traits.has(Option::Scoring));
    check("failure", spec.scoring.failure.has_value(), traits.has(Option::Scoring));
    check("normalise", spec.scoring.byRange, traits.has(Option::Scoring));
    check("yardstick", !spec.scoring.yardstick.empty(), traits.has(Option::Scoring));
    check("iqm", spec.scoring.interquartile, traits.has(Option::Scoring));
    check("higher", !spec.directions.higher.empty(), traits.has(Option::Directions));
    check("lower", !spec.directions.lower.empty(), traits.has(Option::Directions));
    check("bins", spec.bins != usual.bins, traits.has(Option::Bins));
    check("scale", spec.scale != usual.scale, chart.key.kind == KeyKind::Scale);
    check("counts", spec.counts, traits.has(Option::Counts));
    check("falls", spec.falls, traits.has(Option::Falls));
    check("azimuth", spec.azimuth != usual.azimuth, spec.kind == FigureKind::Scatter3d);
    check("elevation", spec.elevation != usual.elevation, spec.kind == FigureKind::Scatter3d);
    for (const auto& [name, value] : spec.pins) {
        check("pin " + name, true, findNamed(chart.freeParameters, name) != nullptr);
    }
    const Names usable = styleOptionsOf(chart);
    for (const auto& [option, text] : spec.style) {
        check(option, !text.empty(), contains(usable, option));
    }
    const Styling style({{"log", spec.style.contains("log") ? spec.style.at("log") : ""}}, {});
    for (const std::string scale : {"x", "y", "colour"}) {
        check("log " + scale, style.lists("log", scale) && contains(usable, "log"),
              contains(usable, scale + "-range"));
    }
    return ignored;
}

} // namespace tiltlab
