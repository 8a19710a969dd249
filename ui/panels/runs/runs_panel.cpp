#include "ui/panels/runs/runs_panel.h"

#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/scene/replay_set.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QVBoxLayout>

namespace tiltlab::ui {

RunsPanel::RunsPanel(Workspace& workspace)
    : workspace_(workspace),
      model_(new RunsModel(workspace)),
      table_(new TableView(tr("Runs"), *model_)),
      copy_(new QAction(icon("copy"), tr("&Copy Rows"), this)) {
    model_->setParent(this);
    setLayout(stack({listed_, table_}));
    setFocusProxy(table_);
    table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    table_->setSortingEnabled(true);
    table_->setStatusTip(
        tr("Select a run to replay it, and up to %1 to see them together.").arg(ReplaySet::maxRuns));
    table_->setHint(tr("Runs are listed here as they finish."));
    table_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(table_, &QWidget::customContextMenuRequested, this, &RunsPanel::openMenu);

    copy_->setShortcut(QKeySequence::Copy);
    copy_->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    addAction(copy_);
    connect(copy_, &QAction::triggered, this, [this] {
        if (const std::vector<int> positions = table_->selectedPositions(); !positions.empty()) {
            QApplication::clipboard()->setText(model_->asText(positions));
        }
    });

    listed_->addButton(tr("Filter to These"), [this] { workspace_.keepOnly(*workspace_.listed()); });
    listed_->addButton(tr("List All"), [this] { workspace_.setListed({}); });
    connect(&workspace, &Workspace::listedChanged, this, [this] {
        const RunIds& listed = workspace_.listed();
        const QString words = workspace_.listsStarred() ? tr("%1 with a star, which the figure marks.")
                                                        : tr("The mark's %1; the median one plays.");
        listed_->setMessage(listed ? words.arg(qs(counted(std::ssize(*listed), "run"))) : QString());
    });
    connect(&workspace, &Workspace::snapshotChanged, this, [this] {
        table_->setHint(workspace_.filter().empty() ? tr("Runs are listed here as they finish.")
                                                    : tr("No run passes the filter."));
    });

    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &RunsPanel::passSelectionOn);
    connect(&workspace, &Workspace::selectionChanged, this, [this] {
        scrollDue_ = !syncing_;
        showSelection();
    });
    connect(model_, &QAbstractItemModel::modelReset, this, &RunsPanel::showSelection);
}

void RunsPanel::passSelectionOn() {
    if (syncing_) {
        return;
    }
    const QScopedValueRollback guard(syncing_, true);
    std::vector<int> positions = table_->selectedPositions();
    positions.resize(std::min(positions.size(), ReplaySet::maxRuns));
    std::vector<RunId> runs;
    std::ranges::transform(positions, std::back_inserter(runs),
                           [this](int position) { return model_->runAt(position); });
    // Runs keep the order in which they were selected, and so the first keeps the lead.
    const std::vector<RunId>& before = workspace_.selection();
    std::ranges::stable_sort(runs, {}, [&](RunId run) { return std::ranges::find(before, run); });
    workspace_.select(runs);
}

void RunsPanel::showSelection() {
    if (syncing_) {
        return;
    }
    const QScopedValueRollback guard(syncing_, true);
    QItemSelection rows;
    for (const RunId run : workspace_.selection()) {
        if (const int position = model_->positionOf(run); position >= 0) {
            rows.select(model_->index(position, 0), model_->index(position, model_->columnCount() - 1));
        }
    }
    table_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.isEmpty()) {
        const int across = table_->horizontalScrollBar()->value();
        table_->setAutoScroll(false);
        table_->selectionModel()->setCurrentIndex(rows.first().topLeft(), QItemSelectionModel::NoUpdate);
        table_->setAutoScroll(true);
        if (scrollDue_) {
            scrollDue_ = model_->busy();
            table_->scrollTo(rows.first().topLeft(), QAbstractItemView::PositionAtCenter);
            table_->horizontalScrollBar()->setValue(across);
        }
    }
}

void RunsPanel::openMenu(QPoint at) {
    const QModelIndex index = table_->indexAt(at);
    if (!index.isValid()) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(copy_);
    if (const ColumnData* cells = model_->cellsAt(index.column())) {
        menu->addSeparator();
        const Value value = model_->valueAt(index);
        for (const std::string& sign :
             std::holds_alternative<double>(value) ? Names{"=", "!=", "<=", ">="} : Names{"=", "!="}) {
            const std::string clause = cells->name + sign + toText(value);
            menu->addAction(icon("filter"), withoutMnemonic(tr("Filter: %1").arg(qs(clause))), this,
                            [this, clause] { workspace_.addClause(clause); });
        }
    }
    menu->popup(table_->viewport()->mapToGlobal(at));
}

} // namespace tiltlab::ui
