#include "core/analysis/overview.h"

#include "core/analysis/compare.h"
#include "core/analysis/filter.h"
#include "core/analysis/group.h"
#include "core/analysis/importance.h"
#include "core/analysis/paper_table.h"
#include "core/analysis/ranking.h"
#include "core/analysis/summary.h"
#include "core/analysis/trials.h"
#include "core/analysis/verdict.h"
#include "core/base/version.h"

#include <fmt/core.h>

namespace tiltlab {
namespace {

constexpr std::size_t mostListed = 8;
constexpr std::size_t mostFindingsOfAKind = 3;
constexpr std::size_t fewestStagesToRank = 6; // of which Wilcoxon's test can give p < 0.05

/// The cell of a table's row under this heading; missing if there is no such column.
Value cellOf(const Table& table, const std::vector<Value>& row, const std::string& column) {
    const auto found = std::ranges::find(table.columns, column);
    return found == table.columns.end() ? Value() : row[found - table.columns.begin()];
}

class Overviewer {
public:
    Overviewer(const RunTable& table, const Rows& rows, const Titles& titles, Overview& overview)
        : table_(table), rows_(rows), titles_(titles), overview_(overview) {}

    void addDesign() {
        const std::size_t repeats = distinctCells(table_[column::repeat], rows_).size();
        overview_.design.push_back(
            counted(std::ssize(rows_), "run") +
            (repeats > 1 ? ", in " + counted(static_cast<std::int64_t>(repeats), "repeat") : ""));
        if (table_.size() < table_.schema().plannedRuns()) {
            overview_.design.back() +=
                "; the study is unfinished, and will have " + withThousands(table_.schema().plannedRuns());
        }
        for (const ColumnData& cells : table_.columns()) {
            if (cells.name == column::stage || cells.name == column::agent ||
                (cells.role == Role::Parameter && varies(cells, rows_))) {
                overview_.design.push_back(titles_.labelOf(cells) + ": " + valuesIn(cells));
            }
        }
    }

    void addFindings() {
        const std::vector<Table> tables = summarize(table_, rows_);
        addOutcomes();
        addTable(*findNamed(tables, "completion"));
        addVerdict();
        addWhatMatters();
        for (const char* name : {"retest", "search", "best_overall", "best"}) {
            if (const Table* best = findNamed(tables, name); best != nullptr && !best->rows.empty()) {
                addBest(*best);
                break;
            }
        }
    }

private:
    std::string valuesIn(const ColumnData& cells) const {
        Names values;
        const std::vector<double> all = distinctCells(cells, rows_);
        if (all.size() > mostListed && cells.isNumeric()) {
            return fmt::format("{} from {} to {}", counted(std::ssize(all), "value"), rounded(all.front()),
                               rounded(all.back()));
        }
        for (const double cell : std::span(all).first(std::min(all.size(), 2 * mostListed))) {
            values.push_back(titles_.of(cells, cells.decode(cell)));
        }
        if (values.size() < all.size()) {
            values.push_back(fmt::format("{} more", all.size() - values.size()));
        }
        return listed(values);
    }

    void addTable(const Table& table) { overview_.tables.push_back(forPaper(table, table_, titles_)); }

    void addOutcomes() {
        std::vector<Group> outcomes = groupRows(table_, rows_, {column::outcome});
        std::ranges::stable_sort(outcomes, std::greater(),
                                 [](const Group& group) { return group.rows.size(); });
        Names shares;
        for (const Group& outcome : outcomes) {
            const double share =
                100.0 * static_cast<double>(outcome.rows.size()) / static_cast<double>(rows_.size());
            const bool isExtreme = outcomes.size() > 1 && (share < 1 || share > 99);
            shares.push_back(fmt::format(
                "{} in “{}”",
                isExtreme ? withThousands(std::ssize(outcome.rows)) : fmt::format("{:.0f}%", share),
                inSentence(phraseOf(table_, {column::outcome}, outcome.rows.front(), titles_))));
        }
        shares.front().insert(shares.front().find(' '), " end");
        overview_.findings.push_back("Of the runs, " + listed(shares) + ".");
    }

    /// The first metric that ranks settings and is not the same in all runs.
    std::string tellingMetric() const {
        Names metrics = table_.schema().ranking;
        std::ranges::copy(headlineMetrics(table_), std::back_inserter(metrics));
        const auto found = std::ranges::find_if(
            metrics, [this](const std::string& name) { return varies(table_[name], rows_); });
        return found == metrics.end() ? "" : *found;
    }

    /// A sweep that all agents share, such as of noise, is part of the task. Any other is of an agent's
    /// settings.
    bool hasOwnGrid(const Rows& agent, const std::vector<Group>& all) const {
        return std::ranges::any_of(settingColumns(table_, agent), [&](const std::string& name) {
            const std::vector<double> own = distinctCells(table_[name], agent);
            return !isStageVariable(name) &&
                   (own.size() > mostListed || std::ranges::any_of(all, [&](const Group& other) {
                        return distinctCells(table_[name], other.rows) != own;
                    }));
        });
    }

    /// An agent that is a whole grid of settings has no one score, so it is not set against others.
    void addVerdict() {
        const std::vector<Group> agents = groupRows(table_, rows_, {column::agent});
        if (agents.size() < 2 || table_.schema().hasSearch() ||
            std::ranges::any_of(agents, [&](const Group& agent) { return hasOwnGrid(agent.rows, agents); })) {
            return;
        }
        try {
            const ColumnData& metric = metricOrDefault(table_, tellingMetric());
            const Table verdict =
                distinctCells(table_[column::stage], rows_).size() >= fewestStagesToRank
                    ? verdictTables(table_, scoresOf(table_, rows_, metric, {}), 0.95, titles_).front()
                    : compare(table_, rows_, {.metric = metric.name}, titles_);
            overview_.findings.push_back(verdict.finding);
            addTable(verdict);
        } catch (const InputError&) {
            return; // runs that allow no test give no such finding
        }
    }

    std::string blockPhrase(const Table& table, const std::vector<Value>& row) const {
        std::string phrase;
        for (const auto& [name, word] : {std::pair(column::agent, " for "), {column::stage, " on "}}) {
            if (const Value value = cellOf(table, row, name);
                !isMissing(value) && varies(table_[name], rows_)) {
                phrase += word + titles_.of(table_[name], value);
            }
        }
        return phrase;
    }

    void addWhatMatters() {
        const std::string metric = tellingMetric();
        const Table matters = metric.empty() ? Table() : importance(table_, rows_, metric);
        std::vector<std::pair<std::string, Names>> blocks;
        for (const std::vector<Value>& row : matters.rows) {
            const ColumnData* parameter = table_.find(toText(cellOf(matters, row, "parameter")));
            const Value share = cellOf(matters, row, "share");
            if (parameter != nullptr && !isMissing(share)) {
                if (blocks.empty() || blocks.back().first != blockPhrase(matters, row)) {
                    blocks.push_back({blockPhrase(matters, row), {}});
                }
                blocks.back().second.push_back(fmt::format("{} ({:.0f}%)", inSentence(titles_.of(*parameter)),
                                                           100 * std::get<double>(share)));
            }
        }
        for (const auto& [where, parameters] :
             std::span(blocks).first(std::min(blocks.size(), mostFindingsOfAKind))) {
            overview_.findings.push_back(fmt::format("The variance in {}{} is explained by {}.",
                                                     inSentence(titles_.of(table_[metric])), where,
                                                     listed(parameters)));
        }
        if (!blocks.empty()) {
            addTable(matters);
        }
    }

    void addBest(const Table& best) {
        addTable(best);
        for (const std::vector<Value>& row : std::span(best.rows).first(
                 best.name.starts_with("best") ? std::min(best.rows.size(), mostFindingsOfAKind) : 0)) {
            Names setting;
            Names results;
            for (const ColumnData& cells : table_.columns()) {
                if (const Value value = cellOf(best, row, cells.name);
                    !isMissing(value) && cells.role == Role::Parameter) {
                    setting.push_back(inSentence(titles_.briefOf(cells)) + " = " + titles_.of(cells, value));
                } else if (!isMissing(value) && cells.role == Role::Metric && results.size() < 2) {
                    results.push_back(inSentence(titles_.labelOf(cells)) + " = " +
                                      rounded(std::get<double>(value)));
                }
            }
            if (!setting.empty()) {
                overview_.findings.push_back(fmt::format("The best setting{} is {}. It has {}.",
                                                         blockPhrase(best, row), listed(setting),
                                                         listed(results)));
            }
        }
    }

    const RunTable& table_;
    const Rows& rows_;
    const Titles& titles_;
    Overview& overview_;
};

} // namespace

Overview overviewOf(const StudyReader& study) {
    const Provenance& made = study.provenance();
    const Experiment experiment = study.schema().imported() ? Experiment() : study.experiment();
    Overview overview{study.name(), experiment.description, experiment.author,
                      dateText(study.created(), false)};
    overview.versions =
        study.schema().imported()
            ? fmt::format("The runs were imported from {} by Tiltlab {}.", made.source, made.program)
            : fmt::format("Swept by Tiltlab {} in the {} world, simulation version {}, on {}.", made.program,
                          made.world, made.simulationVersion, made.engine);
    overview.versions +=
        fmt::format(" The study is in format {}, and was read by Tiltlab {}.", made.format, programVersion());
    return overview;
}

void addFindings(Overview& overview, const RunTable& table, const Rows& rows, const Titles& titles) {
    Overviewer overviewer(table, rows, titles, overview);
    overviewer.addDesign();
    if (!rows.empty()) {
        overviewer.addFindings();
    }
    std::erase(overview.findings, "");
}

std::string runPhrase(const RunTable& table, Row row, const Titles& titles) {
    const auto wordsOf = [&](const char* name) { return phraseOf(table, {name}, row, titles); };
    return fmt::format("{} on {}, {}", wordsOf(column::agent), wordsOf(column::stage),
                       inSentence(wordsOf(column::outcome)));
}

} // namespace tiltlab
