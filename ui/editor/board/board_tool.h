// The mouse in the view of a tactics board: it paints cells, and places and moves units.
#pragma once

#include "ui/editor/stage/stage_document.h"
#include "ui/editor/stage/view_tool.h"

namespace tiltlab::ui {

/// The rows of the stage's map, from the top.
Names mapOf(const StageDocument& document);
/// Rows that stay as they are keep their comments.
void writeMap(TomlEdit& edit, const TomlNode& document, const Names& rows);
/// Its column and row, from 1.
QPoint cellOfUnit(const StageDocument& document, const TomlPath& unit);

class BoardTool : public ViewTool {
public:
    struct Brush {
        char terrain = 0; ///< the map's symbol; open ground also clears a unit
        std::string unit; ///< or else the keys of a unit, without its position; with neither it selects
    };

    BoardTool(SceneView& sceneView, StageDocument& document) : ViewTool(sceneView), document_(document) {}

    void setBrush(Brush brush) { brush_ = std::move(brush); }
    /// A square on the ground, by two corners.
    Bounds boundsOfCell(QPoint cell) const;

protected:
    void pressed(const Pointer& pointer) override;
    void dragged(const Pointer& pointer) override;
    void released(const Pointer& pointer, bool wasDragged) override;
    void cancelled() override { document_.cancelDrag(); }
    void hovered(QPointF at) override { hovered_ = cellAt(at); }
    void paint(QPainter& painter) override;

private:
    std::optional<QPoint> cellAt(QPointF place) const;
    void paintCell(QPoint cell);
    bool isFree(QPoint cell) const;

    StageDocument& document_;
    Brush brush_;
    std::optional<QPoint> hovered_;
    QPointF last_;

    // As they were at the press, but for what has been painted since.
    TomlNode before_;
    Names rows_;
    std::map<std::pair<int, int>, TomlPath> units_; ///< by their cells
    std::vector<TomlPath> cleared_;
};

} // namespace tiltlab::ui
