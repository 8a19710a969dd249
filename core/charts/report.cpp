#include "core/charts/report.h"

#include "core/analysis/group.h"
#include "core/analysis/importance.h"
#include "core/analysis/overview.h"
#include "core/analysis/paper_table.h"
#include "core/analysis/summary.h"
#include "core/base/markup.h"
#include "core/base/version.h"
#include "core/charts/saved_figures.h"
#include "core/study/stored_texts.h"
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
          rows_(selectRows(table_, filter)),
          notebook_(study_.notebook()),
          overview_(overviewOf(study_)) {
        addFindings(overview_, table_, rows_, source_.titles);
    }

    Report finish() {
        addOverview();
        addSavedFigures();
        addNotesOnRuns();
        addTables();
        addMetricFigures();
        addSetUp();
        addCommands();
        return std::move(report_);
    }

private:
    void say(std::string text, ReportText::Style style = Body) {
        report_.emplace_back(ReportText{std::move(text), style});
    }
    bool imported() const { return table_.schema().imported(); }

    void sayNotes(const std::function<bool(const Note&)>& isWanted) {
        for (const Note& note : notebook_.notes) {
            if (isWanted(note)) {
                say("“" + note.text + "”" + (note.signature().empty() ? "" : " (" + note.signature() + ")"));
            }
        }
    }

    void addOverview() {
        say(overview_.name, Title);
        say(fmt::format("{}. A report on {}.", overview_.byLine(), study_.path().filename().string()));
        say(overview_.description);
        const auto sayEach = [this](const Names& lines) {
            say(lines.empty() ? "" : withoutMarkup("• " + joined(lines, "\n• ")));
        };
        sayEach(overview_.design);
        if (!source_.filter.empty()) {
            say(fmt::format("Findings, tables and figures are of the {} for which this holds: {}.",
                            counted(std::ssize(rows_), "run"), source_.filter.text()));
        }
        sayEach(overview_.findings);
        sayNotes([this](const Note& note) {
            return note.run == 0 &&
                   (note.figure == 0 || std::ranges::count(figures_, note.figure, &FigureSpec::id) == 0);
        });
    }

    void addSetUp() {
        say("Set-up", PageHeading);
        say(imported() ? "" : study_.experimentText(), Code);
        say(overview_.versions);
        for (const StoredText& stored : storedTexts(study_)) {
            constexpr std::size_t longest = 12'000; // bytes, or about four pages
            say(stored.name + ", " + stored.role, Heading);
            say(stored.text.size() > longest ? "It is too long to print; the study has it." : stored.text,
                stored.text.size() > longest ? Body : Code);
        }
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
        for (const Table& table : overview_.tables) {
            if (findNamed(tables, table.name) == nullptr) { // the comparison
                say(withoutMarkup(table.finding));
                report_.emplace_back(table);
            }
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
        if (!figures_.empty()) {
            say("Saved figures", Heading);
        }
        for (const FigureSpec& spec : figures_) {
            addFigures({spec});
            sayNotes([&](const Note& note) { return note.figure != 0 && note.figure == spec.id; });
        }
    }

    void addNotesOnRuns() {
        if (!notebook_.runs().empty()) {
            say("Starred runs and notes", Heading);
        }
        for (const std::int64_t run : notebook_.runs()) {
            const std::optional<Row> row = table_.rowOf({0, run});
            Names facts{row ? runPhrase(table_, *row, source_.titles) : "not among the stored runs"};
            for (const ColumnData& cells : table_.columns()) {
                if (row && !isMissing(cells.value(*row)) &&
                    (cells.headline || cells.role == Role::Parameter)) {
                    facts.push_back(inSentence(source_.titles.labelOf(cells)) + " " +
                                    (cells.headline ? rounded(cells[*row]) : toText(cells.value(*row))));
                }
            }
            say(withoutMarkup(fmt::format("{}Run {}: {}.", notebook_.stars.contains(run) ? "★ " : "", run,
                                          joined(facts, "; "))));
            sayNotes([run](const Note& note) { return note.run == run; });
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
    Notebook notebook_;
    Overview overview_;
    std::vector<FigureSpec> figures_ = savedFigures(study_);
    Report report_;
};

} // namespace

Report makeReport(const Path& study, const Worlds& worlds, const Filter& filter) {
    return Reporter(study, worlds, filter).finish();
}

} // namespace tiltlab
