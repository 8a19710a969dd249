// The mouse in the view of a rolling stage: it selects, boxes and drags.
#pragma once

#include "ui/editor/rolling/part_drag.h"
#include "ui/editor/stage/stage_document.h"
#include "ui/editor/stage/view_tool.h"

namespace tiltlab::ui {

class PartTool : public ViewTool {
    Q_OBJECT

public:
    PartTool(SceneView& sceneView, StageDocument& document);

    /// `text` is what it was built from.
    void setStage(PlacedStage stage, std::string text);
    const PlacedStage& stage() const { return stage_; }
    /// Whether the stage is that of the document as it is now.
    bool isCurrent() const { return text_ == document_.text(); }

    void setManipulation(Manipulation manipulation);
    /// In metres; 0 for none.
    void setGrid(double step) { grid_ = step; }

signals:
    void grabbed();

protected:
    void pressed(const Pointer& pointer) override;
    void dragged(const Pointer& pointer) override;
    void released(const Pointer& pointer, bool wasDragged) override;
    void cancelled() override;
    void hovered(QPointF at) override { pointer_ = at; }
    void paint(QPainter& painter) override;

private:
    void writeDrag();
    void select(const Selection& parts, Qt::KeyboardModifiers modifiers, bool toggles);
    Selection partsWithin(const QRectF& box) const;

    StageDocument& document_;
    PlacedStage stage_;
    std::string text_;
    Manipulation manipulation_ = Manipulation::Move;
    double grid_ = 0.5;
    QPointF pressedAt_;
    QPointF pointer_;
    bool isBoxing_ = false;
    std::optional<PartDrag> drag_;
    TomlNode beforeDrag_;
};

} // namespace tiltlab::ui
