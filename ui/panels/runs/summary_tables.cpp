#include "ui/panels/runs/summary_tables.h"

#include "core/analysis/compare.h"
#include "core/analysis/group.h"
#include "core/analysis/importance.h"
#include "core/analysis/interaction.h"
#include "core/analysis/paper_table.h"
#include "core/analysis/retest.h"
#include "core/analysis/summary.h"
#include "core/analysis/trials.h"
#include "core/analysis/verdict.h"

namespace tiltlab::ui {
namespace {

constexpr double level = 0.95;

std::vector<Table> tablesFor(const SummaryRequest& request, const Snapshot& snapshot) {
    const RunTable& runs = *snapshot.table;
    const Rows& rows = *snapshot.rows;
    if (request.ranks()) {
        return verdictTables(
            runs,
            scoresOf(runs, rows, metricOrDefault(runs, request.metric), request.scoring, request.directions),
            level, snapshot.titles);
    }
    if (request.crosses()) {
        return interaction(runs, rows, {request.metric, request.by, request.across, request.baseline},
                           snapshot.titles);
    }
    if (request.compares()) {
        Names apart{column::study, column::agent};
        std::erase_if(
            apart, [&](const std::string& name) { return name == request.by || runs.find(name) == nullptr; });
        return {compare(runs, rows,
                        {request.metric,
                         {request.by},
                         request.pooled ? std::optional(apart) : std::nullopt,
                         level,
                         request.baseline},
                        snapshot.titles)};
    }
    if (request.table == "importance") {
        return {importance(runs, rows, request.metric)};
    }
    return request.table == "means" ? std::vector{meansTable(runs, rows, {}, level)} : summarize(runs, rows);
}

} // namespace

ColumnChoices summaryChoices(const Snapshot& snapshot) {
    ColumnChoices choices;
    if (!snapshot.empty() && isRetest(*snapshot.table)) {
        choices = {{"retest", QObject::tr("Retest")},
                   {"retest_settings", QObject::tr("Retest of each setting")}};
    }
    if (snapshot.table->schema().hasSearch()) {
        choices.push_back({"search", QObject::tr("Winners of searches")});
    }
    if (hasFront(*snapshot.table)) {
        choices.push_back({"hypervolume", QObject::tr("Hypervolume")});
    }
    choices.insert(choices.end(), {{"completion", QObject::tr("Outcomes")},
                                   {"metrics", QObject::tr("Metrics")},
                                   {"means", QObject::tr("Means with intervals")},
                                   {"baselines", QObject::tr("Baselines")},
                                   {"best", QObject::tr("Best on each stage")},
                                   {"best_overall", QObject::tr("Best across stages")},
                                   {"importance", QObject::tr("What matters")},
                                   {"comparison", QObject::tr("Compare")},
                                   {"ranking", QObject::tr("Ranking over stages")},
                                   {"pairs", QObject::tr("Pairs over stages")},
                                   {"effects", QObject::tr("Effect at each value")},
                                   {"interaction", QObject::tr("Interaction")}});
    return choices;
}

SummaryTable summaryTable(const SummaryRequest& request, const Snapshot& snapshot) {
    if (snapshot.rows->empty()) {
        throw InputError(QObject::tr("There are no runs to sum up").toStdString());
    }
    const std::vector<Table> tables = tablesFor(request, snapshot);
    const Table* table = findNamed(tables, request.table);
    if (table == nullptr) {
        return {};
    }
    Names columns = request.columns;
    std::erase_if(columns, [table](const std::string& name) { return !contains(table->columns, name); });
    SummaryTable made{*table, forPaper(*table, *snapshot.table, snapshot.titles, columns)};
    made.whole.finding =
        table->finding.empty() && request.crosses() ? tables.front().finding : table->finding;
    return made;
}

} // namespace tiltlab::ui
