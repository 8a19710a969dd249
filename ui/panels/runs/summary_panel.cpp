#include "ui/panels/runs/summary_panel.h"

#include "core/analysis/summary.h"
#include "ui/base/strings.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QMenu>
#include <sstream>

namespace tiltlab::ui {

SummaryPanel::SummaryPanel(Workspace& workspace)
    : workspace_(workspace), table_(new TableView(tr("Summary"), *model_)) {
    model_->setParent(this);
    choice_->addItem(tr("Outcomes"), "completion");
    choice_->addItem(tr("Metrics"), "metrics");
    choice_->addItem(tr("Best on each stage"), "best");
    choice_->addItem(tr("Best across stages"), "best_overall");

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
    setLayout(stack({bar({choice_, title_, menuButton("copy", tr("Copy"), formats)}, title_), table_}));
    setFocusProxy(choice_);

    connect(choice_, &QComboBox::currentIndexChanged, this, [this] { refresh(Job::Earlier::Dropped); });
    connect(&workspace, &Workspace::snapshotChanged, this, &SummaryPanel::refresh);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &SummaryPanel::play);
    connect(&summing_, &Job::failed, this, [this](const QString& message) {
        model_->setTable({});
        title_->clear();
        table_->setHint(sentence(message));
    });
}

void SummaryPanel::showEvent(QShowEvent* /*event*/) {
    refresh(Job::Earlier::Dropped);
}

void SummaryPanel::refresh(Job::Earlier earlier) {
    const auto sum = [snapshot = workspace_.snapshot(),
                      name =
                          choice_->currentData().toString().toStdString()](const std::stop_token& /*stop*/) {
        if (snapshot.rows->empty()) {
            throw InputError(tr("There are no runs to sum up yet").toStdString());
        }
        const std::vector<Table> tables = summarize(*snapshot.table, *snapshot.rows);
        const Table* table = findNamed(tables, name);
        return table != nullptr ? *table : tables.back();
    };
    const auto take = [this](Table table) {
        title_->setText(table.title == choice_->currentText().toStdString() ? QString() : qs(table.title));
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
