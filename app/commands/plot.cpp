// tiltlab plot: a figure as a file, and the numbers behind it.
#include "app/console.h"
#include "app/graphics.h"
#include "core/charts/make_chart.h"
#include "core/charts/plot_command.h"
#include "core/charts/saved_figures.h"
#include "core/charts/stage_map.h"
#include "core/experiment/library.h"
#include "core/study/connection.h"
#include "core/study/several_studies.h"
#include "core/study/study_writer.h"

#include <iostream>

namespace tiltlab::app {
namespace {

struct PlotArguments {
    RunChoice runs;
    FigureSpec spec;
    std::string kind;
    std::string statistic = "mean";
    std::string scale = "separate";
    Names panel;
    Names series;
    std::optional<std::int64_t> bins;
    std::optional<std::int64_t> figure;
    Names pins;
    Names assignments;
    std::map<std::string, Names> repeated; ///< the options of the style that can be
    std::map<std::string, bool> flags;
    std::string preset;
    Page page{.width = 0, .fontSize = 0, .font = ""}; ///< what is left so is the preset's
    bool caption = false;
    bool save = false;
    std::string output;
    std::string data;
};

Page pageOf(const PlotArguments& options) {
    Page page = presetPage(options.preset);
    page.width = options.page.width > 0 ? options.page.width : page.width;
    page.fontSize = options.page.fontSize > 0 ? options.page.fontSize : page.fontSize;
    page.font = options.page.font.empty() ? page.font : options.page.font;
    page.height = options.page.height;
    page.dpi = options.page.dpi;
    return page;
}

Settings pinsOf(const Names& assignments, const RunTable& table) {
    Parameters parameters;
    for (const std::string& name : table.schema().namesWith(Role::Parameter)) {
        parameters.push_back({.name = name, .type = table[name].type, .min = -1e300, .max = 1e300});
    }
    return parseAssignments(assignments, parameters, {"--pin"});
}

FigureStyle styleOf(const PlotArguments& options) {
    FigureStyle style = options.spec.style;
    for (const auto& [option, values] : options.repeated) {
        style[option] = joined(values, "\n");
    }
    for (const auto& [option, given] : options.flags) {
        style[option] = given ? "on" : "";
    }
    return style;
}

/// Without a kind, what is not given comes from the figure that the study opens with.
void takeDefaults(FigureSpec& spec, const FigureSpec& usual) {
    spec.kind = usual.kind;
    spec.metric = spec.metric.empty() && (usual.metric != column::outcome || !usual.x.empty()) ? usual.metric
                                                                                               : spec.metric;
    if (spec.x.empty() && spec.y.empty() && spec.rows.empty() && spec.columns.empty() && !spec.panel) {
        std::tie(spec.x, spec.y, spec.rows, spec.columns, spec.panel) =
            std::tie(usual.x, usual.y, usual.rows, usual.columns, usual.panel);
        spec.series = spec.series ? spec.series : usual.series;
    }
    if (spec.metric == column::outcome && !traitsOf(spec.kind).has(Option::Outcome)) {
        spec.kind = FigureKind::Bar;
    }
}

/// Only its look can be changed.
FigureSpec savedSpec(const PlotArguments& options, FigureSpec given) {
    FigureSpec spec = savedFigure(StudyReader(options.runs.studies.front()), *options.figure);
    for (const auto& [option, text] : std::exchange(given.style, {})) {
        if (!text.empty()) { // an option that names what it is for adds to those that were saved
            const bool adds = findNamed(styleOptions(), option)->value.find('=') != std::string::npos;
            spec.style[option] = adds ? spec.style[option] + "\n" + text : text;
        }
    }
    if (!options.kind.empty() || options.save || figureText(given) != figureText({})) {
        throw InputError({"--figure"},
                         "a saved figure takes only options of its look, its page and its runs");
    }
    return spec;
}

FigureSpec specOf(const PlotArguments& options, const RunTable& table) {
    FigureSpec spec = options.spec;
    spec.statistic = chosen<Statistic>(statisticNames(), options.statistic);
    spec.scale = chosen<ScaleMode>(scaleModeNames(), options.scale);
    spec.panel = columnsOrDefault(options.panel);
    spec.series = columnsOrDefault(options.series);
    spec.bins = static_cast<int>(options.bins.value_or(0));

    spec.pins = pinsOf(options.pins, table);
    spec.style = styleOf(options);
    if (options.figure) {
        return savedSpec(options, spec);
    }
    if (options.kind.empty()) {
        takeDefaults(spec, defaultFigures(table).front());
    } else {
        spec.kind = chosen<FigureKind>(figureKindNames(), options.kind);
    }
    return spec;
}

void warnOfIgnored(const FigureSpec& spec, const Chart& chart) {
    Names ignored = ignoredOptions(spec, chart);
    std::ranges::for_each(ignored, [](std::string& option) { option.insert(0, "--"); });
    warn(ignored.empty() || chart.panels.empty() ? "" : "this figure has no use for " + listed(ignored));
}

void saveFigure(const PlotArguments& options, FigureSpec spec) {
    if (options.runs.studies.size() > 1 || !options.runs.filter.empty()) {
        throw InputError({"--save"},
                         "a saved figure is of all the runs of one study; --pin holds a parameter");
    }
    std::erase_if(spec.style, [](const auto& option) { return option.second.empty(); });
    Names figures = StudyReader(options.runs.studies.front()).figures();
    addOnce(figures, figureText(spec));
    StudyWriter(options.runs.studies.front()).setFigures(figures);
}

Chart chartOf(const PlotArguments& options) {
    const Names& files = options.runs.studies;
    if (files.size() == 1 && kindOf(files.front(), worlds()) != FileKind::Study) {
        if (!options.data.empty() || !options.kind.empty() || !options.runs.filter.empty()) {
            throw InputError("a stage has no runs, so its picture takes no --kind, --where or --data");
        }
        Chart chart = stageChart(*variantOf(*loadStage(files.front(), worlds()).stage, options.assignments));
        applyStyle(chart, {styleOf(options), {}});
        return chart;
    }
    if (!options.assignments.empty()) {
        throw InputError("--set is for the picture of a stage; to choose among a study's runs, use --where");
    }
    const RunTable table = options.runs.read();
    const FigureSpec spec = specOf(options, table);
    Chart chart = makeChart(spec, {table,
                                   options.runs.filter,
                                   options.runs.paths(),
                                   worlds(),
                                   !options.data.empty(),
                                   {},
                                   true,
                                   titlesOf(options.runs.paths())});
    warnOfIgnored(spec, chart);
    if (options.save) {
        saveFigure(options, spec);
    }
    return chart;
}

Exit run(const PlotArguments& options) {
    if (options.output.empty() && options.data.empty() && !options.caption && !options.save) {
        throw InputError(
            "say where the figure goes, as in -o figure.pdf, or its numbers, as in --data figure.csv");
    }
    if (!options.data.empty() &&
        Path(options.data).lexically_normal() == Path(options.output).lexically_normal()) {
        throw InputError("the figure and its --data need a file each");
    }
    const Page page = pageOf(options);
    Chart chart = chartOf(options);
    if (chart.panels.empty()) {
        throw InputError(chart.message);
    }
    std::ranges::for_each(chart.warnings, warn);
    std::cout << (options.caption ? chart.caption + "\n" : "");
    const Table data = std::move(chart.data);
    if (!options.output.empty()) {
        refuseToReplaceStudy(options.output);
        std::ranges::for_each(writeChart(chart, options.output, page), warn);
    }
    if (!options.data.empty()) {
        writeOutput(options.data, [&](std::ostream& out) { writeTables(out, {data}, TableFormat::Csv); });
    }
    return Exit::Success;
}

void declareLook(Command& command, PlotArguments& options) {
    for (const StyleOption& option : styleOptions()) {
        const std::string name = "--" + option.name;
        if (option.kind == StyleOption::Kind::Flag) {
            command.flag(name, options.flags[option.name], option.help);
        } else if (option.kind == StyleOption::Kind::Repeated) {
            command.repeated(name, options.repeated[option.name], option.value, option.help);
        } else if (option.kind == StyleOption::Kind::Choice) {
            command.choice(name, options.spec.style[option.name], option.choices, option.help);
        } else {
            command.text(name, options.spec.style[option.name], option.value, option.help);
        }
    }
    Page& page = options.page;
    command.choice("--preset", options.preset, namesOf(presets()), "A publisher's width, font and text size");
    command.number("--width", page.width, Page::leastWidth, Page::mostSize,
                   "The width in mm; 160 by default");
    command.number("--height", page.height, Page::leastHeight, Page::mostSize, "The height in mm");
    command.text("--font", page.font, "FAMILY", "The font; DejaVu Sans by default");
    command.number("--font-size", page.fontSize, Page::leastFontSize, Page::mostFontSize,
                   "The text's size in points; 8 by default");
    command.number("--dpi", page.dpi, Page::leastDpi, Page::mostDpi,
                   "The resolution of a PNG; 300 by default");
}

} // namespace

void addPlot(Command program) {
    const auto options = std::make_shared<PlotArguments>();
    FigureSpec& spec = options->spec;
    Command command = program.subcommand(
        "plot", "Draw a figure, or a stage from above, as PDF, SVG or PNG",
        "tiltlab plot study.tiltlab --kind ternary --metric outcome -o outcomes.pdf\n"
        "  tiltlab plot study.tiltlab --kind line --metric frames --x w1,w2,w3 --series stage -o frames.pdf");
    options->runs.declare(command);
    command.choice("--kind", options->kind, figureKindNames(), "The kind of figure");
    command.text("--metric", spec.metric, "M", "The metric to show, or 'outcome'");
    command.list("--x", spec.x, "P", "The columns on the axes, with commas between");
    command.text("--y", spec.y, "P", "The upright axis of a heatmap, a scatter or a trade-off");
    command.list("--series", options->series, "COLUMN", "What tells lines, bars or dots apart, or 'none'");
    command.list("--panel", options->panel, "COLUMN", "What makes the panels, or 'none'");
    command.flag("--save", options->save,
                 "Keep the figure in the study, for the window, the report and the page");
    command.integer("--figure", options->figure, 1, 10'000, "Draw a saved figure, counted from 1");
    command.list("--rows", spec.rows, "COLUMN", "What makes the rows of a grid of panels");
    command.list("--columns", spec.columns, "COLUMN", "What makes its columns");
    declareScoring(command, spec.scoring, spec.directions);
    command.choice("--statistic", options->statistic, statisticNames(), "How pooled runs become one value");
    command.number("--level", spec.level, 0, 0.999,
                   "The intervals' confidence; 0.95 by default, and 0 for none");
    command.flag("--successes", spec.successOnly, "Count only the runs that succeeded");
    command.integer("--bins", options->bins, 1, maxBins, "Pool the cells into this many along an axis");
    command.choice("--scale", options->scale, scaleModeNames(), "The panels' colour scales");
    command.flag("--falls", spec.falls, "On a path map, show where runs fall out");
    command.number("--azimuth", spec.azimuth, -360, 360, "Turn a 3D scatter to this many degrees");
    command.number("--elevation", spec.elevation, -90, 90, "See a 3D scatter from this many degrees up");
    command.flag("--counts", spec.counts, "Over lines, add a strip with n");
    command.repeated("--pin", options->pins, "NAME=VALUE",
                     "Hold a parameter that is on no axis at one value");
    command.repeated("--set", options->assignments, "stage.NAME=VALUE",
                     "For the picture of a stage, one of its variables");
    declareLook(command, *options);
    command.flag("--caption", options->caption,
                 "Print a caption: the metric, the filter, what was pooled, n and the intervals");
    command.text("-o,--output", options->output, "F", "The file to write: .pdf, .svg or .png");
    command.text("--data", options->data, "F.csv", "Write the numbers that the figure shows");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
