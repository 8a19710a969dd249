#include "ui/share/shared_page.h"

#include "core/analysis/group.h"
#include "core/charts/make_chart.h"
#include "core/charts/saved_figures.h"
#include "core/experiment/experiment_file.h"
#include "core/study/csv.h"
#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/share/page_figures.h"
#include "ui/share/page_replays.h"
#include "ui/share/page_shell.h"
#include "ui/share/page_text.h"

#include <fmt/core.h>

#include <sstream>

namespace tiltlab::ui {
namespace {

constexpr Row mostListedRuns = 100'000;
constexpr std::size_t mostSingleRuns = 2000; // in a figure that draws each by itself

Names peopleOf(const Overview& overview, const Notebook& notebook) {
    Names people{overview.author};
    std::ranges::for_each(notebook.notes, [&](const Note& note) { addOnce(people, note.author); });
    return people;
}

/// In steps of the golden ratio, so that any beginning is spread over them all, and then in batches by
/// number.
std::vector<std::int64_t> spreadOut(std::vector<std::int64_t> runs) {
    constexpr std::int64_t together = 24;
    constexpr std::uint64_t golden = 0x9e3779b97f4a7c15U;
    std::ranges::sort(runs, {}, [](std::int64_t run) {
        return std::pair(static_cast<std::uint64_t>((run - 1) / together) * golden, run);
    });
    runs.erase(std::ranges::unique(runs).begin(), runs.end());
    return runs;
}

class PageWriter {
public:
    PageWriter(const Path& path, const Worlds& worlds, const ShareOptions& options)
        : study_(path),
          table_(study_.runs(Hashes::Included)),
          notebook_(study_.notebook()),
          source_{.table = table_,
                  .studies = {path},
                  .worlds = worlds,
                  .titles = study_.titles(),
                  .mostSingleRuns = mostSingleRuns},
          overview_(overviewOf(study_)),
          redact_(options.anonymous ? peopleOf(overview_, notebook_) : Names()),
          options_(options),
          replays_(path, worlds, redact_, options.replayMegabytes * 1e6),
          listed_(table_.size(), table_.size() <= mostListedRuns) {
        if (options.anonymous) {
            overview_.author.clear();
            std::ranges::for_each(notebook_.notes, [](Note& note) { note.author.clear(); });
        }
        redactRuns();
        addFindings(overview_, table_, table_.allRows(), source_.titles);
        makeCharts();
        addReplays();
    }

    /// What it leaves out.
    Names omissions() const {
        Names sentences{whyNoReplay()};
        if (const auto count = std::ranges::count(listed_, true); count < table_.size()) {
            sentences.push_back(fmt::format("Of the {}, the table and the CSV have only the {} that can be "
                                            "replayed or are typical of a mark.",
                                            counted(table_.size(), "run"), withThousands(count)));
        }
        std::erase(sentences, "");
        return sentences;
    }

    QByteArray html() const {
        const PageText text(redact_, notebook_);
        QByteArray parts = packedPart("index", index()) + packedPart("runs", csv());
        for (std::size_t i = 0; i < figures_.size(); ++i) {
            parts += figures_[i].part.empty() ? QByteArray()
                                              : figureParts(figures_[i].part, charts_[i], table_, listed_);
        }
        return filledPage({{"title", text.plain(overview_.name)},
                           {"overview", text.overview(overview_, figures_)},
                           {"figures", text.figures(figures_)},
                           {"notes", text.notesOnRuns(table_, source_.titles)},
                           {"tables", text.tables(overview_.tables)},
                           {"limits", "<p class=\"notice\">" + text.plain(joined(omissions(), " ")) + "</p>"},
                           {"sources", text.sources(sources(), overview_.versions)},
                           {"parts", (parts + replays_.parts()).toStdString()}});
    }

private:
    /// Before any figure is made of them.
    void redactRuns() {
        for (std::size_t index = 0; index < table_.columns().size(); ++index) {
            if (ColumnData& cells = table_.edit(index);
                cells.role != Role::Hash && cells.role != Role::Outcome) {
                for (std::string& level : cells.levels) {
                    if (const std::string title = source_.titles.of(cells, level); redact_(title) != title) {
                        source_.titles.given[titleKey(cells, level)] = redact_(title);
                    }
                }
            }
        }
        std::ranges::for_each(source_.titles.given,
                              [this](auto& given) { given.second = redact_(given.second); });
    }

    void makeCharts() {
        std::vector<FigureSpec> specs = savedFigures(study_);
        specs = specs.empty() ? defaultFigures(table_) : specs;
        for (FigureSpec spec : specs) {
            PageFigure& figure = figures_.emplace_back(
                PageFigure{figureTitle(spec, specs, table_, source_.titles), {}, {}, spec.id});
            spec.style.erase("title"); // the page has it as a heading
            std::ranges::for_each(spec.style,
                                  [this](auto& option) { option.second = redact_(option.second); });
            try {
                const Chart& chart = charts_.emplace_back(makeChart(spec, source_));
                figure.caption = chart.panels.empty() ? chart.message : chart.caption;
                figure.part = chart.panels.empty() ? "" : fmt::format("figure-{}", figures_.size());
            } catch (const InputError& error) {
                charts_.emplace_back();
                figure.caption = "This figure is left out: " + error.cause();
            }
        }
    }

    void addReplays() {
        const auto numbersOf = [this](const Rows& rows) {
            std::vector<std::int64_t> runs;
            std::ranges::transform(rows, std::back_inserter(runs),
                                   [this](Row row) { return table_.id(row).run; });
            return spreadOut(std::move(runs));
        };
        std::vector<Rows> typical;
        for (const Chart& chart : charts_) {
            std::ranges::for_each(typical.emplace_back(typicalRows(chart, table_)),
                                  [this](Row row) { listed_[row] = true; });
        }
        if (study_.schema().imported()) {
            return;
        }
        const std::set<std::int64_t> noted = notebook_.runs();
        replays_.add({noted.begin(), noted.end()}, Detail::Whole);
        replays_.add({noted.begin(), noted.end()}, Detail::Motion);
        std::ranges::stable_sort(typical, {}, &Rows::size); // so that as many figures as can be are whole
        std::ranges::for_each(typical,
                              [&](const Rows& rows) { replays_.add(numbersOf(rows), Detail::Motion); });
        replays_.add(numbersOf(table_.allRows()), Detail::Motion);
        for (Row row = 0; row < table_.size(); ++row) {
            listed_[row] = listed_[row] || replays_.has(table_.id(row).run);
        }
    }

    std::string whyNoReplay() const {
        if (study_.schema().imported()) {
            return "The runs were imported, so there is nothing to replay.";
        }
        if (replays_.count() == table_.size()) {
            return "";
        }
        return fmt::format("The page can replay {} of the {} in its {} for replays: starred ones first, then "
                           "the typical run of each mark.{}",
                           withThousands(replays_.count()), counted(table_.size(), "run"),
                           sizeText(options_.replayMegabytes * 1e6),
                           replays_.failure().empty() ? "" : " " + redact_(replays_.failure()));
    }

    std::string csv() const {
        Rows rows = table_.allRows();
        std::erase_if(rows, [this](Row row) { return !listed_[row]; });
        std::ostringstream text;
        writeRuns(text, table_, rows);
        return redact_(text.str());
    }

    std::vector<StoredText> sources() const {
        std::vector<StoredText> texts = storedTexts(study_);
        if (!study_.schema().imported()) {
            Experiment experiment = study_.experiment();
            experiment.author = overview_.author;
            texts.insert(texts.begin(), {.name = fileStem(redact_(overview_.name)) + ".toml",
                                         .role = "the experiment",
                                         .text = experimentText(experiment)});
        }
        return texts;
    }

    PageJson index() const {
        constexpr std::array roles{"identity", "parameter", "outcome", "metric", "hash"}; // as Role
        constexpr int colours = 8;
        PageJson index{{"fileName", fileStem(redact_(overview_.name))},
                       {"stars", notebook_.stars},
                       {"replays", PageJson::array()},
                       {"whyNoReplay", whyNoReplay()}};
        for (const ColumnData& cells : table_.columns()) {
            PageJson values = PageJson::object();
            for (const std::string& level : cells.role == Role::Hash ? Names() : cells.levels) {
                values[redact_(level)] = withoutMarkup(source_.titles.of(cells, level));
            }
            index["columns"].push_back(
                {{"name", redact_(cells.name)},
                 {"title", withoutMarkup(redact_(source_.titles.labelOf(cells)))},
                 {"brief", withoutMarkup(inSentence(redact_(source_.titles.briefOf(cells))))},
                 {"role", roles.at(static_cast<std::size_t>(cells.role))},
                 {"numeric", cells.isNumeric()},
                 {"values", values}});
        }
        for (const std::vector<std::int64_t>& runs : replays_.contents()) {
            index["replays"].push_back(differences(runs));
        }
        for (int colour = 0; colour < colours; ++colour) {
            index["palette"].push_back(seriesColour(colour).name().toStdString());
            index["runColours"].push_back(runColour(colour).name().toStdString());
        }
        return index;
    }

    StudyReader study_;
    RunTable table_;
    Notebook notebook_;
    ChartSource source_;
    Overview overview_;
    Redactor redact_;
    ShareOptions options_;
    PageReplays replays_;
    std::vector<bool> listed_; ///< by row: whether the page's table has it
    std::vector<PageFigure> figures_;
    std::vector<Chart> charts_; ///< one for each figure
};

} // namespace

Names writeSharedPage(const Path& study, const Worlds& worlds, const ShareOptions& options,
                      const Path& file) {
    if (!contains({".html", ".htm"}, suffixOf(file))) {
        throw InputError({file.string()}, "a page's name must end in .html");
    }
    const PageWriter page(study, worlds, options);
    const QByteArray html = page.html();
    writeFile(file, std::string_view(html.constData(), html.size()));
    return page.omissions();
}

} // namespace tiltlab::ui
