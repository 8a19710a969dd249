#include "core/charts/report.h"

#include "core/analysis/group.h"
#include "core/analysis/importance.h"
#include "core/analysis/paper_table.h"
#include "core/analysis/summary.h"
#include "core/base/markup.h"
#include "core/base/version.h"
#include "core/study/study_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>

namespace tiltlab {
namespace {

using enum ReportText::Style;

class Reporter {
public:
    Reporter(const Path& path, const Worlds& worlds, const Filter& filter)
        : study_(path),
          table_(study_.runs()),
          source_{.table = table_,
                  .filter = filter,
                  .studies = {path},
                  .worlds = worlds,
                  .titles = study_.titles()},
          rows_(selectRows(table_, filter)) {}

    Report finish() {
        addSetUp();
        addTables();
        addMetricFigures();
        addSavedFigures();
        addNotes();
        addCommands();
        return std::move(report_);
    }

private:
    void say(std::string text, ReportText::Style style = Body) {
        report_.emplace_back(ReportText{std::move(text), style});
    }
    bool imported() const { return table_.schema().imported(); }

    void addSetUp() {
        const Provenance& made = study_.provenance();
        say(study_.name(), Title);
        say(fmt::format("A report on {}, which holds {}.", study_.path().filename().string(),
                        counted(table_.size(), "run")));
        if (table_.size() < table_.schema().plannedRuns()) {
            say(fmt::format("The study is unfinished: its experiment has {}.",
                            counted(table_.schema().plannedRuns(), "run")));
        }
        if (!source_.filter.empty()) {
            say(fmt::format("Tables and figures are of the {} for which this holds: {}.",
                            counted(std::ssize(rows_), "run"), source_.filter.text()));
        }
        say("Set-up", Heading);
        if (imported()) {
            say(fmt::format("The runs were imported from {} by Tiltlab {}.", made.source, made.program));
        } else {
            say(study_.experimentText(), Code);
            say(fmt::format("Swept by Tiltlab {} in the {} world, simulation version {}, on {}.",
                            made.program, made.world, made.simulationVersion, made.engine));
        }
        say(fmt::format("The study is in format {}. This report was made by Tiltlab {}.", made.format,
                        programVersion()));
    }

    void addTables() {
        say("Results", Heading);
        if (rows_.empty()) {
            say("There are no runs to sum up.");
            return;
        }
        std::vector<Table> tables = summarize(table_, rows_);
        tables.push_back(importance(table_, rows_));
        std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
        for (const Table& table : tables) {
            report_.emplace_back(forPaper(table, table_, source_.titles));
        }
    }

    /// Charts are worked out side by side, and one that does not fit the runs gives way to the reason.
    void addFigures(const std::vector<FigureSpec>& specs) {
        std::vector<std::future<Chart>> charts;
        charts.reserve(specs.size());
        for (const FigureSpec& spec : specs) {
            charts.push_back(std::async(specs.size() <= 3 ? std::launch::async : std::launch::deferred,
                                        makeChart, std::cref(spec), std::cref(source_)));
        }
        for (std::future<Chart>& coming : charts) {
            try {
                Chart chart = coming.get();
                if (chart.panels.empty()) {
                    throw InputError(chart.message);
                }
                report_.emplace_back(std::make_shared<const Chart>(std::move(chart)));
            } catch (const InputError& error) {
                say("A figure is left out: " + error.cause());
            }
        }
    }

    /// As in the thesis: a heatmap, and a line for each stage against each parameter.
    void addMetricFigures() {
        std::vector<FigureSpec> kinds = defaultFigures(table_);
        std::erase_if(kinds, [](const FigureSpec& spec) {
            return spec.kind != FigureKind::Ternary && spec.kind != FigureKind::Heatmap &&
                   spec.kind != FigureKind::Line && spec.kind != FigureKind::Scatter &&
                   spec.kind != FigureKind::Ranking;
        });
        if (kinds.empty()) {
            kinds.push_back({.kind = FigureKind::Bar});
        }
        if (kinds.front().kind == FigureKind::Ternary) {
            kinds.insert(kinds.begin() + 1, {.kind = FigureKind::Scatter3d});
        }
        for (const ColumnData& metric : table_.columns()) {
            if (metric.headline && !rows_.empty()) {
                say("Figures of " + inSentence(withoutMarkup(source_.titles.of(metric))), PageHeading);
                say(metric.help.empty() ? "" : metric.help + ".");
                std::ranges::for_each(kinds, [&](FigureSpec& spec) { spec.metric = metric.name; });
                addFigures(kinds);
            }
        }
    }

    void addSavedFigures() {
        std::vector<FigureSpec> specs;
        for (const std::string& text : study_.figures()) {
            if (const std::optional<FigureSpec> spec = readFigure(text)) {
                specs.push_back(*spec);
            }
        }
        if (!specs.empty()) {
            say("Saved figures", Heading);
            addFigures(specs);
        }
    }

    void addNotes() {
        const std::map<std::int64_t, RunNote> notes = study_.notes();
        if (!notes.empty()) {
            say("Starred runs and notes", Heading);
        }
        for (const auto& [run, note] : notes) {
            const Settings row = study_.row(run);
            Names facts;
            for (const ColumnData& cells : table_.columns()) {
                if (const Value& value = row.at(cells.name);
                    !isMissing(value) && (cells.headline || cells.role == Role::Parameter)) {
                    facts.push_back(cells.name + " " +
                                    (cells.headline ? rounded(std::get<double>(value)) : toText(value)));
                }
            }
            say(fmt::format("{}Run {}: {} on {}, {}; {}.{}", note.starred ? "★ " : "", run,
                            toText(row.at(column::agent)), toText(row.at(column::stage)),
                            toText(row.at(column::outcome)), joined(facts),
                            note.text.empty() ? "" : "\n“" + note.text + "”"));
        }
    }

    void addCommands() {
        const std::string file = shellWord((Path(".") / study_.path().filename()).string());
        say("Reproducing the study", Heading);
        if (imported()) {
            say("Tiltlab did not simulate these runs, and so cannot do it again. This writes them out:");
            say("tiltlab export " + file, Code);
        } else {
            say("The study holds its experiment and its stages. The first command sweeps them again into a "
                "new study, and the "
                "second checks that every stored run still comes out the same.");
            say(fmt::format("tiltlab sweep {0} -o reproduced.tiltlab\ntiltlab verify {0}", file), Code);
        }
    }

    StudyReader study_;
    RunTable table_;
    ChartSource source_;
    Rows rows_;
    Report report_;
};

} // namespace

Report makeReport(const Path& study, const Worlds& worlds, const Filter& filter) {
    return Reporter(study, worlds, filter).finish();
}

} // namespace tiltlab
