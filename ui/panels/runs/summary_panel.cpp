#include "ui/panels/runs/summary_panel.h"

#include "core/analysis/paper_table.h"
#include "core/analysis/retest.h"
#include "core/study/several_studies.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/panels/runs/paper_table_dialog.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QFormLayout>
#include <QHeaderView>
#include <QInputDialog>
#include <QMenu>
#include <sstream>

namespace tiltlab::ui {

SummaryPanel::SummaryPanel(Models& models)
    : workspace_(models.workspace),
      sweeper_(models.sweeper),
      retest_(new QAction(tr("Re&test the Best"), this)),
      retestButton_(actionButton(retest_)),
      pooled_(named(new QCheckBox(tr("Pool stages")), tr("Pool stages"))),
      table_(new TableView(tr("Summary"), *model_)) {
    model_->setParent(this);
    retest_->setStatusTip(tr("Is the best setting luck? Runs the best %1 that pass the filter %2 more times "
                             "under start jitter, beside their neighbours")
                              .arg(RetestOptions().top)
                              .arg(RetestOptions().repeats));
    retest_->setToolTip(retest_->statusTip());
    retestButton_->setAutoRaise(false);
    title_->setContentsMargins(8, 0, 8, 2);

    finding_->setContentsMargins(title_->contentsMargins());
    finding_->setWordWrap(true);
    finding_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* form = new QFormLayout(new QWidget);
    scoringForm_ = new ScoringForm(*form, true);
    scoring_ = menuButton("options", tr("Scoring"), menuOf(form->parentWidget()));
    QWidget* choices = bar({choice_, metric_, by_, across_, baseline_, pooled_, scoring_, nullptr, columns_,
                            retestButton_, menuButton("copy", tr("Copy"), makeCopyMenu())});
    choices->setSizePolicy(QSizePolicy::Ignored,
                           QSizePolicy::Fixed); // it must not push the other panels aside
    metric_->setMaximumWidth(10 * fontMetrics().height());
    setLayout(stack({choices, finding_, title_, table_}));
    setFocusProxy(choice_);
    columns_->setIcon(icon("layers"));
    columns_->setToolButtonStyle(Qt::ToolButtonIconOnly);
    columns_->setAutoRaise(true);

    const auto again = [this] { refresh(Job::Earlier::Dropped); };
    connect(choice_, &QComboBox::activated, this, [this] { request_.columns.clear(); });
    for (QComboBox* box : {choice_, metric_, by_, across_, baseline_}) {
        connect(box, &QComboBox::activated, this, again);
    }
    connect(pooled_, &QCheckBox::clicked, this, again);
    connect(scoringForm_, &ScoringForm::changed, this,
            [=, this](const ScoreOptions& scoring, const Directions& directions) {
                std::tie(request_.scoring, request_.directions) = std::tie(scoring, directions);
                again();
            });
    connect(columns_, &ColumnChooser::chosen, this, [=, this](const std::optional<Names>& columns) {
        request_.columns = columns.value_or(Names());
        again();
    });
    connect(table_->horizontalHeader(), &QHeaderView::sectionDoubleClicked, this,
            &SummaryPanel::renameColumn);
    connect(&workspace_, &Workspace::snapshotChanged, this, &SummaryPanel::refresh);
    connect(retest_, &QAction::triggered, this, &SummaryPanel::retest);
    connect(&sweeper_, &Sweeper::changed, this, &SummaryPanel::enableRetest);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &SummaryPanel::play);
    connect(&summing_, &Job::failed, this, [this](const QString& message) {
        present({});
        table_->setHint(sentence(message));
    });
    enableRetest();
}

void SummaryPanel::showEvent(QShowEvent* /*event*/) {
    refresh(Job::Earlier::Dropped);
}

QMenu* SummaryPanel::makeCopyMenu() {
    auto* menu = new QMenu;
    for (const auto& [name, format] : {std::pair(tr("As Text"), TableFormat::Text),
                                       {tr("As CSV"), TableFormat::Csv},
                                       {tr("As Markdown"), TableFormat::Markdown},
                                       {tr("As LaTeX"), TableFormat::Latex}}) {
        menu->addAction(name, this, [this, as = format] {
            std::ostringstream text;
            writeTables(text, {as == TableFormat::Csv || as == TableFormat::Latex ? whole_ : model_->table()},
                        as);
            QApplication::clipboard()->setText(qs(text.str()));
        });
    }
    menu->addAction(tr("For a Paper…"), this, [this] {
        if (model_->rowCount() > 0) {
            (new PaperTableDialog(model_->table(), window()))->open();
        }
    });
    return menu;
}

void SummaryPanel::offerChoices() {
    const Snapshot& snapshot = workspace_.snapshot();
    const auto withWord = [](const QString& word, ColumnChoices choices) {
        std::ranges::for_each(choices, [&](ColumnChoice& choice) {
            choice.title = word.arg(qs(inSentence(choice.title.toStdString())));
        });
        return choices;
    };
    ColumnChoices factors = columnChoices(snapshot, {Role::Identity, Role::Parameter});
    std::erase_if(factors, [](const ColumnChoice& choice) {
        return contains({column::run, column::repeat, column::seed}, choice.name);
    });
    const ColumnChoices tables = summaryChoices(snapshot);
    offer(*choice_, tables);
    offer(*metric_, columnChoices(snapshot, {Role::Metric}, true));
    offer(*by_, withWord(tr("by %1"), factors));
    offer(*across_, withWord(tr("across %1"), factors));

    Names offered = namesOf(snapshot.table->columns());
    std::ranges::copy(namesOf(tables), std::back_inserter(offered));
    if (std::exchange(offered_, offered) != offered) {
        request_ = {};
        choice_->setCurrentIndex(0);
        metric_->setCurrentIndex(0);
        choose(*by_, column::agent);
        choose(*across_, column::stage);
    }
    request_.table = chosenIn(*choice_);
    if (request_.compares()) {
        ColumnChoices values = withWord(tr("against %1"), valueChoices(snapshot, chosenIn(*by_), {}));
        values.front().title = request_.crosses() ? tr("against the first") : tr("all pairs");
        offer(*baseline_, values);
    } else if (request_.ranks()) {
        scoringForm_->present(request_.scoring, request_.directions, snapshot);
    }
}

void SummaryPanel::renameColumn(int section) {
    const std::string name = model_->table().columns.at(section);
    bool accepted = false;
    const QString title =
        QInputDialog::getText(this, tr("Title of a Column"), tr("A title, or none for the usual one:"),
                              QLineEdit::Normal, qs(headingOf(model_->table(), section)), &accepted);
    if (accepted) {
        workspace_.setTitle(name, title.trimmed().toStdString());
    }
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
    request_.metric = chosenIn(*metric_);
    request_.by = chosenIn(*by_);
    request_.across = chosenIn(*across_);
    request_.baseline = chosenIn(*baseline_);
    request_.pooled = pooled_->isChecked();
    metric_->setVisible(request_.takesMetric());
    by_->setVisible(request_.compares());
    baseline_->setVisible(request_.compares());
    across_->setVisible(request_.crosses());
    pooled_->setVisible(request_.compares() && !request_.crosses() && request_.by != column::stage);
    scoring_->setVisible(request_.ranks());
    retestButton_->setVisible(!request_.compares()); // whose choices need the room
    if (isVisible()) {
        summing_.start([snapshot = workspace_.snapshot(), request = request_](
                           const std::stop_token& /*stop*/) { return summaryTable(request, snapshot); },
                       [this](SummaryTable table) { present(std::move(table)); }, earlier);
    }
}

void SummaryPanel::present(SummaryTable table) {
    whole_ = std::move(table.whole);
    finding_->setText(plainTitle(whole_.finding));
    finding_->setVisible(!whole_.finding.empty());
    title_->setText(plainTitle(table.forPaper.title + (whole_.note.empty() ? "" : ". " + whole_.note)));
    title_->setVisible(!whole_.title.empty() && title_->text() != choice_->currentText());
    table_->setHint(tr("These runs give no such table."));
    ColumnChoices choices;
    for (const std::string& name : paperColumnsOf(whole_)) {
        const ColumnData* cells = workspace_.snapshot().table->find(name);
        const Titles& titles = workspace_.snapshot().titles;
        choices.push_back(cells != nullptr ? choiceOf(*cells, titles) : choiceOf({name}, titles));
    }
    columns_->offer(choices, table.forPaper.columns);

    model_->setTable(std::move(table.forPaper));
}

void SummaryPanel::play(const QModelIndex& index) {
    const Table& table = whole_;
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
