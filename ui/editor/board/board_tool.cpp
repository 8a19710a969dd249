#include "ui/editor/board/board_tool.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/scene/overlay_painter.h"

#include <QPainter>

namespace tiltlab::ui {
namespace {

std::string cellText(QPoint cell) {
    return QString("[%1, %2]").arg(cell.x()).arg(cell.y()).toStdString();
}

} // namespace

Names mapOf(const StageDocument& document) {
    Names rows;
    for (std::size_t row = 0; row < document.itemsAt({"map"}).size(); ++row) {
        rows.emplace_back(trimmed(document.textAt(TomlPath{"map"} / row)));
    }
    for (const QString& line : qs(document.textAt({"map"})).simplified().split(' ', Qt::SkipEmptyParts)) {
        rows.push_back(line.toStdString());
    }
    return rows;
}

void writeMap(TomlEdit& edit, const TomlNode& document, const Names& rows) {
    const TomlNode* map = document.find("map");
    if (map == nullptr || !map->isList() || map->items().size() != rows.size()) {
        return edit.set({"map"}, "[\n    \"" + joined(rows, "\",\n    \"") + "\",\n]");
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (map->items()[row].text() != rows[row]) {
            edit.set(TomlPath{"map"} / row, tomlText(rows[row]));
        }
    }
}

QPoint cellOfUnit(const StageDocument& document, const TomlPath& unit) {
    return QPointF(document.numberAt(unit / "position" / "0").value_or(0),
                   document.numberAt(unit / "position" / "1").value_or(0))
        .toPoint();
}

Bounds BoardTool::boundsOfCell(QPoint cell) const {
    const auto x = static_cast<float>(cell.x());
    const auto y = static_cast<float>(std::ssize(mapOf(document_)) - cell.y());
    return {{x - 1, y, 0}, {x, y + 1, 0}};
}

std::optional<QPoint> BoardTool::cellAt(QPointF place) const {
    const Names rows = mapOf(document_);
    const std::optional<QVector3D> ground = view.projection().rayAt(place).atHeight(0);
    if (!ground || ground->x() < 0 || ground->y() < 0 || ground->y() >= static_cast<float>(rows.size())) {
        return std::nullopt;
    }
    const std::size_t row = rows.size() - static_cast<std::size_t>(ground->y());
    return ground->x() < static_cast<float>(rows[row - 1].size())
               ? std::optional(QPoint(static_cast<int>(ground->x()) + 1, static_cast<int>(row)))
               : std::nullopt;
}

bool BoardTool::isFree(QPoint cell) const {
    return rows_[cell.y() - 1][cell.x() - 1] == '.' && !units_.contains({cell.x(), cell.y()});
}

void BoardTool::paintCell(QPoint cell) {
    if (const auto unit = units_.find({cell.x(), cell.y()}); unit == units_.end()) {
        rows_[cell.y() - 1][cell.x() - 1] = brush_.terrain;
    } else if (brush_.terrain == '.') {
        cleared_.push_back(units_.extract(unit).mapped());
    }
}

void BoardTool::pressed(const Pointer& pointer) {
    before_ = document_.root();
    rows_ = mapOf(document_);
    units_.clear();
    cleared_.clear();
    for (std::size_t index = 0; index < document_.itemsAt({"unit"}).size(); ++index) {
        const QPoint cell = cellOfUnit(document_, TomlPath{"unit"} / index);
        units_[{cell.x(), cell.y()}] = TomlPath{"unit"} / index;
    }
    last_ = pointer.at;
    const QPoint cell = cellAt(pointer.at).value_or(QPoint());
    const auto unit = units_.find({cell.x(), cell.y()});
    document_.select(brush_.terrain == 0 && unit != units_.end() ? Selection{unit->second} : Selection());
    if (brush_.terrain != 0) {
        dragged(pointer);
    } else if (!brush_.unit.empty() && !cell.isNull() && isFree(cell)) {
        const TomlNode added = TomlNode::parse(brush_.unit + "\nposition = " + cellText(cell), "");
        document_.edit(tr("Add Unit"), {[&](TomlEdit& edit) { edit.append({"unit"}, added); }},
                       Selection{TomlPath{"unit"} / document_.itemsAt({"unit"}).size()});
    }
}

void BoardTool::dragged(const Pointer& pointer) {
    hovered_ = cellAt(pointer.at);
    if (brush_.terrain != 0) {
        const QLineF stroke(std::exchange(last_, pointer.at), pointer.at);
        for (int step = 0, steps = 1 + static_cast<int>(stroke.length() / 3); step <= steps; ++step) {
            if (const std::optional<QPoint> cell = cellAt(stroke.pointAt(static_cast<qreal>(step) / steps))) {
                paintCell(*cell);
            }
        }
        document_.drag([this](TomlEdit& edit) {
            writeMap(edit, before_, rows_);
            edit.erase(cleared_);
        });
    } else if (hovered_ && isFree(*hovered_) && !document_.selection().empty()) {
        document_.drag([this](TomlEdit& edit) {
            edit.set(document_.selection().front() / "position", cellText(*hovered_));
        });
    }
}

void BoardTool::released(const Pointer& /*pointer*/, bool /*wasDragged*/) {
    document_.finishDrag(brush_.terrain != 0 ? tr("Paint") : tr("Move Unit"));
}

void BoardTool::paint(QPainter& painter) {
    const auto outline = [&](QPoint cell, const QPen& pen) {
        painter.setPen(pen);
        painter.setBrush(Qt::NoBrush);
        painter.drawPolygon(tileOutline(boundsOfCell(cell).min, boundsOfCell(cell).max, view.projection()));
    };
    for (const TomlPath& part : document_.selection()) {
        if (!part.empty() && part.front() == "unit") {
            outline(cellOfUnit(document_, part), QPen(seriesColour(1), 2.5));
        }
    }
    if (hovered_) {
        outline(*hovered_, QPen(view.viewState().ink(), 1.2));
    }
}

} // namespace tiltlab::ui
