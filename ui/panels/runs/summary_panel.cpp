#include "ui/panels/runs/summary_panel.h"

#include "core/analysis/compare.h"
#include "core/analysis/group.h"
#include "core/analysis/importance.h"
#include "core/analysis/retest.h"
#include "core/analysis/summary.h"
#include "core/analysis/trials.h"
#include "core/study/several_studies.h"
#include "ui/base/strings.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QMenu>
#include <sstream>

namespace tiltlab::ui {

SummaryPanel::SummaryPanel(Models& models)
    : workspace_(models.workspace),
      sweeper_(models.sweeper),
      retest_(new QAction(tr("Re&test the Best"), this)),
      table_(new TableView(tr("Summary"), *model_)) {
    model_->setParent(this);
    retest_->setStatusTip(tr("Is the best setting luck? Runs the best %1 that pass the filter %2 more times "
                             "under start jitter, beside their neighbours")
                              .arg(RetestOptions().top)
                              .arg(RetestOptions().repeats));
    retest_->setToolTip(retest_->statusTip());
    QToolButton* retestButton = actionButton(retest_);
    retestButton->setAutoRaise(false);
    title_->setContentsMargins(8, 0, 8, 2);

    auto* formats = new QMenu;
    for (const auto& [name, format] : {std::pair(tr("As Text"), TableFormat::Text),
                                       {tr("As CSV"), TableFormat::Csv},
                                       {tr("As Markdown"), TableFormat::Markdown},
                                       {tr("As LaTeX"), TableFormat::Latex}}) {
        formats->addAction(name, this, [this, as = format] {
            std::ostringstream text;
            writeTables(text, {model_->table()}, as);
            QApplication::clipboard()->setText(qs(text.str()));
        });
    }
    setLayout(
        stack({bar({choice_, metric_, by_, nullptr, retestButton, menuButton("copy", tr("Copy"), formats)}),
               title_, table_}));
    setFocusProxy(choice_);

    for (QComboBox* box : {choice_, metric_, by_}) {
        connect(box, &QComboBox::activated, this, [this] { refresh(Job::Earlier::Dropped); });
    }
    connect(&workspace_, &Workspace::snapshotChanged, this, &SummaryPanel::refresh);
    connect(retest_, &QAction::triggered, this, &SummaryPanel::retest);
    connect(&sweeper_, &Sweeper::changed, this, &SummaryPanel::enableRetest);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &SummaryPanel::play);
    connect(&summing_, &Job::failed, this, [this](const QString& message) {
        model_->setTable({});
        title_->hide();
        table_->setHint(sentence(message));
    });
    enableRetest();
}

void SummaryPanel::showEvent(QShowEvent* /*event*/) {
    refresh(Job::Earlier::Dropped);
}

void SummaryPanel::offerChoices() {
    const RunTable& table = *workspace_.snapshot().table;
    const bool retested = !workspace_.snapshot().empty() && isRetest(table);
    if (choice_->count() > 0 && retested == retested_ && namesOf(table.columns()) == columns_) {
        return;
    }
    retested_ = retested;
    columns_ = namesOf(table.columns());
    for (QComboBox* box : {choice_, metric_, by_}) {
        box->clear();
    }
    if (retested) {
        choice_->addItem(tr("Retest"), "retest");
        choice_->addItem(tr("Retest of each setting"), "retest_settings");
    }
    if (hasSearch(table)) {
        choice_->addItem(tr("Winners of searches"), "search");
    }
    choice_->addItem(tr("Outcomes"), "completion");
    choice_->addItem(tr("Metrics"), "metrics");
    choice_->addItem(tr("Baselines"), "baselines");
    choice_->addItem(tr("Best on each stage"), "best");
    choice_->addItem(tr("Best across stages"), "best_overall");
    choice_->addItem(tr("What matters"), "importance");
    choice_->addItem(tr("Compare"), "comparison");
    metric_->addItems(qs(numericMetrics(table)));
    for (const ColumnData& cells : table.columns()) {
        if (cells.role == Role::Parameter || (cells.role == Role::Identity && !cells.isNumeric())) {
            by_->addItem(tr("by %1").arg(qs(cells.name)), qs(cells.name));
        }
    }
    by_->setCurrentIndex(by_->findData(column::agent));
}

void SummaryPanel::enableRetest() {
    const Snapshot& snapshot = workspace_.snapshot();
    retest_->setEnabled(snapshot.paths.size() == 1 && !snapshot.table->schema().imported() &&
                        sweeper_.state() == Sweeper::State::Idle);
}

void SummaryPanel::retest() {
    sweeper_.start([snapshot = workspace_.snapshot(), worlds = workspace_.worlds()] {
        return planRetest(StudyReader(snapshot.paths.front()), worlds, {.filter = snapshot.filter});
    });
    workspace_.setFilter({}); // it was of the other study's runs, and could hide the control group
    emit wanted();
}

void SummaryPanel::refresh(Job::Earlier earlier) {
    offerChoices();
    enableRetest();
    const std::string name = choice_->currentData().toString().toStdString();
    metric_->setVisible(name == "importance" || name == "comparison");
    by_->setVisible(name == "comparison");

    const CompareOptions options{metric_->currentText().toStdString(),
                                 {by_->currentData().toString().toStdString()}};
    const auto sum = [snapshot = workspace_.snapshot(), name, options](const std::stop_token& /*stop*/) {
        const RunTable& runs = *snapshot.table;
        if (snapshot.rows->empty()) {
            throw InputError(tr("There are no runs to sum up").toStdString());
        }
        if (name == "importance" || name == "comparison") {
            return name == "importance" ? importance(runs, *snapshot.rows, options.metric)
                                        : compare(runs, *snapshot.rows, options);
        }
        const std::vector<Table> tables = summarize(runs, *snapshot.rows);
        const Table* table = findNamed(tables, name);
        return table != nullptr ? *table : Table();
    };
    const auto take = [this](Table table) {
        title_->setText(qs(table.title));
        title_->setVisible(!table.title.empty() && title_->text() != choice_->currentText());
        table_->setHint(tr("These runs give no such table."));
        model_->setTable(std::move(table));
    };
    if (isVisible()) {
        summing_.start(sum, take, earlier);
    }
}

void SummaryPanel::play(const QModelIndex& index) {
    const Table& table = model_->table();
    const auto valueOf = [&](const char* name) {
        const auto found = std::ranges::find(table.columns, name);
        return index.isValid() && found != table.columns.end()
                   ? table.rows[index.row()][found - table.columns.begin()]
                   : Value();
    };
    if (const Value run = valueOf("first_run"); !isMissing(run)) {
        const Names studies = studyNames(workspace_.snapshot().paths);
        const auto study = std::ranges::find(studies, toText(valueOf(column::study)));
        workspace_.select({{study == studies.end() ? 0 : static_cast<int>(study - studies.begin()),
                            static_cast<std::int64_t>(std::get<double>(run))}});
    }
}

} // namespace tiltlab::ui
