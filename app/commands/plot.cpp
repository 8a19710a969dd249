// tiltlab plot: a figure as a file, and the numbers behind it.
#include "app/console.h"
#include "app/graphics.h"
#include "core/charts/make_chart.h"

namespace tiltlab::app {
namespace {

struct Options {
    RunChoice runs;
    FigureSpec spec;
    std::string kind;
    std::string statistic = "mean";
    std::string scale = "separate";
    Names panel;
    Names series;
    std::optional<std::int64_t> bins;
    PageRequest page;
    std::string output;
    std::string data;
};

std::optional<Names> columnsOrDefault(const Names& given) {
    if (given.empty()) {
        return std::nullopt;
    }
    return given == Names{"none"} ? Names() : given;
}

Exit run(const Options& options, const Worlds& worlds) {
    if (options.output.empty() && options.data.empty()) {
        throw InputError(
            "say where the figure goes, as in -o figure.pdf, or its numbers, as in --data figure.csv");
    }
    const RunTable table = options.runs.read();
    FigureSpec spec = options.spec;
    spec.kind = options.kind.empty() ? defaultFigures(table).front().kind
                                     : chosen<FigureKind>(figureKindNames(), options.kind);
    spec.statistic = chosen<Statistic>(statisticNames(), options.statistic);
    spec.scale = chosen<ScaleMode>(scaleModeNames(), options.scale);
    spec.panel = columnsOrDefault(options.panel);
    spec.series = columnsOrDefault(options.series);
    spec.bins = static_cast<int>(options.bins.value_or(0));

    Chart chart =
        makeChart(spec, {table, options.runs.filter, options.runs.paths(), worlds, !options.data.empty()});
    if (chart.panels.empty()) {
        throw InputError(chart.message);
    }
    const Table data = std::move(chart.data);
    if (!options.output.empty()) {
        refuseToReplaceStudy(options.output);
        writeChart(std::move(chart), options.output, options.page);
    }
    if (!options.data.empty()) {
        writeOutput(options.data, [&](std::ostream& out) { writeTables(out, {data}, TableFormat::Csv); });
    }
    return Exit::Success;
}

} // namespace

void addPlot(Command program, const Worlds& worlds) {
    const auto options = std::make_shared<Options>();
    FigureSpec& spec = options->spec;
    Command command = program.subcommand(
        "plot", "Draw a figure as PDF, SVG or PNG",
        "tiltlab plot study.tiltlab --kind ternary --metric outcome -o outcomes.pdf\n"
        "  tiltlab plot study.tiltlab --kind line --metric frames --x w1,w2,w3 --series stage -o frames.pdf");
    options->runs.declare(command);
    command.choice("--kind", options->kind, figureKindNames(), "The kind of figure");
    command.text("--metric", spec.metric, "M", "The metric to show, or 'outcome'");
    command.list("--x", spec.x, "P", "The columns on the axes, with commas between");
    command.text("--y", spec.y, "P", "The upright axis of a heatmap or a scatter");
    command.list("--series", options->series, "COLUMN", "What tells lines, bars or dots apart, or 'none'");
    command.list("--panel", options->panel, "COLUMN", "What makes the panels, or 'none'");
    command.choice("--statistic", options->statistic, statisticNames(), "How pooled runs become one value");
    command.number("--level", spec.level, 0, 0.999,
                   "The intervals' confidence; 0.95 by default, and 0 for none");
    command.flag("--successes", spec.successOnly, "Count only the runs that succeeded");
    command.integer("--bins", options->bins, 1, maxBins, "Pool the cells into this many along an axis");
    command.choice("--scale", options->scale, scaleModeNames(), "The panels' colour scales");
    command.flag("--falls", spec.falls, "On a path map, show where runs fall out");
    command.number("--azimuth", spec.azimuth, -360, 360, "Turn a 3D scatter to this many degrees");
    command.number("--elevation", spec.elevation, -90, 90, "See a 3D scatter from this many degrees up");
    command.text("--preset", options->page.preset, "P",
                 "A publisher's width and text size, such as ieee or nature-wide");
    command.number("--width", options->page.width, 30, 1000, "The width in mm");
    command.number("--height", options->page.height, 20, 1000, "The height in mm");
    command.number("--dpi", options->page.dpi, 36, 1200, "The resolution of a PNG; 300 by default");
    command.text("-o,--output", options->output, "F", "The file to write: .pdf, .svg or .png");
    command.text("--data", options->data, "F.csv", "Write the numbers that the figure shows");
    command.onRun([options, &worlds] { return run(*options, worlds); });
}

} // namespace tiltlab::app
