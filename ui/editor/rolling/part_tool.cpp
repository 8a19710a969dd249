#include "ui/editor/rolling/part_tool.h"

#include "ui/base/colours.h"
#include "ui/editor/rolling/dimensions.h"
#include "ui/editor/rolling/part_writer.h"

#include <QPainter>

namespace tiltlab::ui {

PartTool::PartTool(SceneView& sceneView, StageDocument& document)
    : ViewTool(sceneView), document_(document) {}

void PartTool::setStage(PlacedStage stage, std::string text) {
    stage_ = std::move(stage);
    text_ = std::move(text);
}

void PartTool::setManipulation(Manipulation manipulation) {
    manipulation_ = manipulation;
    view.update();
}

void PartTool::pressed(const Pointer& pointer) {
    emit grabbed();
    pressedAt_ = pointer_ = pointer.at;
    if (!isCurrent()) {
        return;
    }
    const Projection projection = view.projection();
    const Ray ray = projection.rayAt(pointer.at);
    beforeDrag_ = document_.root();
    const std::vector<Handle> handles =
        handlesOf(stage_.partsIn(document_.selection()), manipulation_, projection);
    if (const Handle* handle = handleAt(handles, pointer.at)) {
        drag_.emplace(stage_, stage_.partsIn(document_.selection()), *handle, ray);
        return;
    }
    // Ground fills the view, so a drag that begins on a body that is not selected makes a box.
    const PlacedPart* part = stage_.partAt(pointer.at, projection);
    if (part == nullptr || pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        return;
    }
    if (std::ranges::count(document_.selection(), part->path) == 0) {
        if (part->role == PlacedPart::Role::Body) {
            return;
        }
        document_.select({part->path});
    }
    Handle body{.origin = part->frame.translation()};
    if (part->role == PlacedPart::Role::Body) {
        body.origin = stage_.groundOn(toVec3(ray.from), toVec3(ray.direction)).value_or(body.origin);
    }
    if (const CameraMode mode = view.viewState().camera.mode;
        mode == CameraMode::Front || mode == CameraMode::Side) {
        body.direction = Vec3::Unit(mode == CameraMode::Front ? 1 : 0);
    }
    drag_.emplace(stage_, stage_.partsIn(document_.selection()), body, ray);
}

void PartTool::writeDrag() {
    document_.drag([this](TomlEdit& edit) {
        for (std::size_t part = 0; part < drag_->before().size(); ++part) {
            writeChange(edit, beforeDrag_, drag_->before()[part], drag_->after()[part]);
        }
    });
}

void PartTool::dragged(const Pointer& pointer) {
    constexpr double reachInPixels = 8;
    constexpr std::size_t mostRebuilt =
        10'000; // triangles; a larger stage shows outlines until the drag ends
    pointer_ = pointer.at;
    isBoxing_ = !drag_;
    if (isBoxing_) {
        return;
    }
    const Projection projection = view.projection();
    const double reach = reachInPixels / projection.scaleAt(toVector3D(drag_->handle().origin));
    drag_->follow(
        projection.rayAt(pointer.at),
        pointer.modifiers.testFlag(Qt::ControlModifier)
            ? Snapping()
            : Snapping{grid_, grid_ > 0 ? std::min(reach, 0.6 * grid_) : reach, grid_ > 0 ? 15.0 : 1.0});
    if (view.viewState().replays->triangles() <= mostRebuilt) {
        writeDrag();
    }
}

void PartTool::released(const Pointer& pointer, bool wasDragged) {
    if (wasDragged && drag_) {
        writeDrag();
        document_.finishDrag(QStringList{tr("Move"), tr("Turn"), tr("Size")}.at(
            static_cast<int>(drag_->handle().manipulation)));
        for (const PlacedPart& part : drag_->after()) { // until the stage has been built again
            if (const auto own = std::ranges::find(stage_.parts, part.path, &PlacedPart::path);
                own != stage_.parts.end()) {
                *own = part;
            }
        }
    } else if (wasDragged) {
        select(partsWithin(QRectF(pressedAt_, pointer.at).normalized()), pointer.modifiers, false);
    } else if (!drag_ || drag_->handle().axis < 0) {
        const PlacedPart* part = stage_.partAt(pointer.at, view.projection());
        select(part != nullptr ? Selection{part->path} : Selection(), pointer.modifiers, true);
    }
    drag_.reset();
    isBoxing_ = false;
}

void PartTool::cancelled() {
    document_.cancelDrag();
    drag_.reset();
    isBoxing_ = false;
}

void PartTool::select(const Selection& parts, Qt::KeyboardModifiers modifiers, bool toggles) {
    Selection selection = modifiers.testFlag(Qt::ShiftModifier) ? document_.selection() : Selection();
    for (const TomlPath& part : parts) { // the stage that is shown may be one from before a faulty change
        if ((std::erase(selection, part) == 0 || !toggles) &&
            (part.size() == 1 || document_.at(part) != nullptr)) {
            selection.push_back(part);
        }
    }
    document_.select(std::move(selection));
}

/// Those whose middles lie in it.
Selection PartTool::partsWithin(const QRectF& box) const {
    const Projection projection = view.projection();
    Selection within;
    for (const PlacedPart& part : stage_.parts) {
        if (const std::optional<QPointF> at = projection.toPicture(toVector3D(part.bounds().center()));
            at && box.contains(*at)) {
            within.push_back(part.path);
        }
    }
    return within;
}

void PartTool::paint(QPainter& painter) {
    const Projection projection = view.projection();
    const DepthBuffer onTop;
    OverlayPainter overlay(painter, view.viewState(), projection, onTop, 1);
    const QColor accent = seriesColour(1);
    const std::vector<PlacedPart> selected = drag_ ? drag_->after() : stage_.partsIn(document_.selection());

    const PlacedPart* lastStop = nullptr;
    for (const PlacedPart& shown : stage_.parts) {
        const PlacedPart& part =
            selected.size() == 1 && selected.front().path == shown.path ? selected.front() : shown;
        const QVector3D at = toVector3D(part.frame.translation());
        const bool isStop = part.role == PlacedPart::Role::Stop;
        if (isStop && lastStop != nullptr) {
            overlay.line(toVector3D(lastStop->frame.translation()), at,
                         QPen(view.viewState().ink(), 1.2, Qt::DashLine));
        }
        if (isStop && selected.size() == 1 && selected.front().path.size() > 1 &&
            std::equal(part.path.begin(), part.path.begin() + 2, selected.front().path.begin())) {
            paintOutline(overlay, part, QPen(accent, 1, Qt::DashLine));
        }
        if (part.role != PlacedPart::Role::Body) { // some parts have no shape of their own
            overlay.at(
                at, [&](QPointF place) { overlay.dot(place, isStop ? 4.5 : 2.5, view.viewState().ink()); });
        }
        lastStop = isStop ? &part : nullptr;
    }
    for (const PlacedPart& part : selected) {
        paintOutline(overlay, part, QPen(accent, 1.8));
    }
    if (drag_ && !drag_->progress().isEmpty()) {
        overlay.text(pointer_ + QPointF(16, -12), drag_->progress());
    }
    if (selected.size() == 1 && selected.front().role != PlacedPart::Role::Marker) {
        paintDimensions(overlay, selected.front(), stage_, projection);
    }
    const std::vector<Handle> handles = handlesOf(selected, manipulation_, projection);
    const Handle* hot = drag_ ? nullptr : handleAt(handles, pointer_);
    for (const Handle& handle : handles) {
        paintHandle(painter, handle,
                    &handle == hot || (drag_ && drag_->handle().axis >= 0 &&
                                       drag_->handle().direction.isApprox(handle.direction)));
    }
    if (isBoxing_) {
        painter.setPen(QPen(accent, 1));
        painter.setBrush(QColor(accent.red(), accent.green(), accent.blue(), 40));
        painter.drawRect(QRectF(pressedAt_, pointer_));
    }
}

} // namespace tiltlab::ui
