#include "ui/models/runs_model.h"

#include "core/analysis/group.h"
#include "core/study/csv.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"

#include <algorithm>
#include <sstream>

namespace tiltlab::ui {
namespace {

/// What tells runs apart and what came of them first, and what is the same for most runs last.
std::vector<const ColumnData*> columnsOf(const RunTable& table) {
    const Rows all = table.allRows();
    const bool repeats = table.find(column::repeat) != nullptr && varies(table[column::repeat], all);
    std::vector<const ColumnData*> columns{nullptr};
    std::vector<const ColumnData*> last;
    for (const ColumnData& cells : table.columns()) {
        const bool dull = cells.name == column::seed || (cells.name == column::repeat && !repeats) ||
                          (cells.role == Role::Parameter && !varies(cells, all));
        (dull ? last : columns).push_back(&cells);
    }
    columns.insert(columns.end(), last.begin(), last.end());
    return columns;
}

} // namespace

RunsModel::RunsModel(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::snapshotChanged, this, &RunsModel::arrange);
    connect(&workspace, &Workspace::listedChanged, this, [this] { arrange(Job::Earlier::Dropped); });
    connect(&workspace, &Workspace::notesChanged, this, [this] {
        if (rowCount() > 0) {
            emit dataChanged(index(0, starColumn), index(rowCount() - 1, starColumn));
        }
    });
}

void RunsModel::arrange(Job::Earlier earlier) {
    const auto work = [snapshot = workspace_.snapshot(), listed = workspace_.listed(),
                       starred = workspace_.starredRuns(), sortedBy = sortedBy_,
                       descending = descending_](const std::stop_token& /*stop*/) {
        if (snapshot.empty()) {
            return Arrangement();
        }
        const RunTable& table = *snapshot.table;
        Rows rows = listed ? selectRows(table, {.picked = listed}) : *snapshot.rows;
        if (const ColumnData* cells = table.find(sortedBy.value_or(""))) {
            sortRows(rows, *cells, descending);
        } else if (sortedBy == "") {
            std::ranges::stable_partition(rows, [&](Row row) {
                return std::ranges::binary_search(starred, table.id(row)) != descending;
            });
        }
        return Arrangement{snapshot.table, columnsOf(table), std::move(rows), snapshot.titles};
    };
    const auto take = [this](Arrangement arrangement) {
        beginResetModel();
        shown_ = std::move(arrangement);
        endResetModel();
    };
    arranging_.start(work, take, earlier);
}

int RunsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(shown_.rows.size());
}

int RunsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(shown_.columns.size());
}

Notebook RunsModel::notesAt(int position) const {
    const OpenStudy* study = workspace_.shownStudy(runAt(position).study);
    return study != nullptr ? study->notebook().ofRun(runAt(position).run, 1) : Notebook();
}

Value RunsModel::valueAt(const QModelIndex& index) const {
    return cellsAt(index.column())->value(shown_.rows[index.row()]);
}

QVariant RunsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const ColumnData* cells = cellsAt(index.column());
    if (cells == nullptr) {
        static const QIcon star = icon("starred");
        static const QIcon pencil = icon("edit");
        const Notebook own = notesAt(index.row());
        if (role == Qt::DecorationRole && !own.empty()) {
            return own.stars.empty() ? pencil : star;
        }
        if (role == Qt::AccessibleTextRole && !own.empty()) {
            return own.stars.empty() ? tr("Has notes") : tr("Starred");
        }
        return role == Qt::ToolTipRole && !own.notes.empty() ? plainTip(qs(own.notes.back().text))
                                                             : QVariant();
    }
    if (role == Qt::DisplayRole) {
        const Value value = valueAt(index);
        return qs(cells->role == Role::Metric && std::holds_alternative<double>(value)
                      ? rounded(std::get<double>(value))
                      : toText(value));
    }
    if (role == Qt::TextAlignmentRole) {
        return (Qt::AlignVCenter | (cells->isNumeric() ? Qt::AlignRight : Qt::AlignHCenter)).toInt();
    }
    return {};
}

QVariant RunsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount()) {
        return {};
    }
    const ColumnData* cells = cellsAt(section);
    if (role == Qt::DisplayRole) {
        return cells != nullptr ? plainTitle(shown_.titles.labelOf(*cells)) : QString("★");
    }
    if (role == longestTextRole && cells != nullptr && !cells->levels.empty()) {
        return qs(std::ranges::max(cells->levels, {}, &std::string::size)).left(40);
    }
    if (role == Qt::ToolTipRole && cells != nullptr) {
        return columnTip(cells->name, cells->help);
    }
    return {};
}

void RunsModel::sort(int section, Qt::SortOrder order) {
    if (section >= 0 && section < columnCount()) {
        sortedBy_ = section == starColumn ? "" : cellsAt(section)->name;
        descending_ = order == Qt::DescendingOrder;
        arrange(Job::Earlier::Dropped);
    }
}

int RunsModel::positionOf(RunId run) const {
    const std::optional<Row> row = shown_.table ? shown_.table->rowOf(run) : std::nullopt;
    const auto found = row ? std::ranges::find(shown_.rows, *row) : shown_.rows.end();
    return found == shown_.rows.end() ? -1 : static_cast<int>(found - shown_.rows.begin());
}

QString RunsModel::asText(const std::vector<int>& positions) const {
    Rows rows;
    std::ranges::transform(positions, std::back_inserter(rows),
                           [&](int position) { return shown_.rows[position]; });
    std::ostringstream text;
    writeRuns(text, *shown_.table, rows, '\t');
    return qs(text.str());
}

} // namespace tiltlab::ui
