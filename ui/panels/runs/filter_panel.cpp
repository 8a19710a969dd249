#include "ui/panels/runs/filter_panel.h"

#include "ui/base/strings.h"
#include "ui/base/theme.h"

#include <QAction>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace tiltlab::ui {

FilterPanel::FilterPanel(Workspace& workspace)
    : workspace_(workspace),
      clauses_(new QVBoxLayout(new QWidget)),
      starred_(new QAction(icon("starred"), tr("Only &Starred Runs"), this)),
      clear_(new QAction(icon("remove"), tr("&Clear Filter"), this)) {
    value_->setEditable(true);
    value_->setInsertPolicy(QComboBox::NoInsert);
    value_->setCompleter(nullptr);
    value_->setMinimumContentsLength(8);
    auto* add = named(new QPushButton(icon("filter"), tr("Add")), tr("Add the clause"));
    QWidget* entry = bar({column_, sign_, value_, add, actionButton(starred_), actionButton(clear_)}, value_);
    error_->setMargin(6);
    clauses_->setContentsMargins(8, 0, 8, 4);
    clauses_->setSpacing(0);
    setLayout(stack({entry, error_, scrolling(clauses_->parentWidget())}));
    setFocusProxy(column_);

    clear_->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_F);
    connect(clear_, &QAction::triggered, this, [this] { workspace_.setFilter({}); });
    connect(starred_, &QAction::triggered, this, [this] { workspace_.listStarred(); });
    connect(column_, &QComboBox::currentIndexChanged, this, &FilterPanel::offerValues);
    connect(add, &QPushButton::clicked, this, &FilterPanel::addClause);
    connect(value_->lineEdit(), &QLineEdit::returnPressed, this, &FilterPanel::addClause);
    connect(&workspace, &Workspace::filterRefused, error_, &ErrorLabel::setMessage);

    const auto refresh = [this, entry] {
        entry->setEnabled(!workspace_.snapshot().empty());
        starred_->setEnabled(!workspace_.starredRuns().empty());
        offerColumns();
        listClauses();
    };
    connect(&workspace, &Workspace::snapshotChanged, this, refresh);
    connect(&workspace, &Workspace::notesChanged, this, refresh);
    refresh();
}

void FilterPanel::offerColumns() {
    const ColumnChoices choices =
        columnChoices(workspace_.snapshot(), {Role::Identity, Role::Parameter, Role::Outcome, Role::Metric});
    if (std::exchange(offered_, choices) != choices) {
        offer(*column_, choices);
        choose(*column_, column::stage);
    }
}

void FilterPanel::offerValues() {
    const ColumnData* cells = workspace_.snapshot().table->find(chosenIn(*column_));
    sign_->clear();
    value_->clear();
    if (cells != nullptr) {
        sign_->addItems(cells->isNumeric() ? QStringList{"=", "!=", "<", "<=", ">", ">="}
                                           : QStringList{"=", "!="});
        value_->addItems(qs(cells->type == ValueType::Boolean ? Names{"true", "false"} : cells->levels));
    }
}

void FilterPanel::addClause() {
    error_->setMessage({});
    workspace_.addClause(
        (qs(chosenIn(*column_)) + sign_->currentText() + value_->currentText().trimmed()).toStdString());
}

void FilterPanel::listClauses() {
    const Filter& filter = workspace_.snapshot().filter;
    if (std::exchange(listed_, filter) == filter) {
        return;
    }
    clear_->setEnabled(!filter.empty());
    error_->setMessage({});
    clearLayout(*clauses_);
    for (const std::string& clause : filter.clauses) {
        Filter without = filter;
        std::erase(without.clauses, clause);
        addLine(qs(clause), without);
    }
    if (filter.picked) {
        addLine(qs(Filter{.picked = filter.picked}.text()), {filter.clauses});
    }
    if (filter.empty()) {
        clauses_->addWidget(
            hintLabel(tr("All views show every run. Add a clause here, or drag across a figure.")));
    }
    clauses_->addStretch();
}

void FilterPanel::addLine(const QString& text, const Filter& without) {
    QToolButton* remove = iconButton("remove", tr("Remove %1").arg(text));
    connect(remove, &QToolButton::clicked, this, [this, without] { workspace_.setFilter(without); });
    clauses_->addLayout(row({remove, plainLabel(text), nullptr}));
}

} // namespace tiltlab::ui
