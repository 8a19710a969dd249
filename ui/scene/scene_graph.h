// The Qt 3D entities of a set of replays: the ground, the markers, the moving bodies and their trails.
#pragma once

#include "ui/scene/view_state.h"

#include <Qt3DCore/QEntity>

#include <vector>

namespace Qt3DCore {
class QTransform;
}
namespace Qt3DRender {
class QEffect;
class QLayer;
class QParameter;
} // namespace Qt3DRender

namespace tiltlab::ui {

class SceneGraph : public Qt3DCore::QEntity {
public:
    SceneGraph();

    /// What is translucent is in this layer, and must be drawn last.
    Qt3DRender::QLayer* glassLayer() const { return glassLayer_; }

    /// `pen` is the width of a thin line, in the projection's pixels. Returns whether it made new entities.
    bool arrange(const ViewState& viewState, const Projection& projection, qreal pen);

private:
    enum class Surface : std::uint8_t { Ground, Actor, Glass, Trail };

    struct Mover {
        std::size_t run;
        std::size_t motion;
        Qt3DCore::QTransform* transform;
    };

    void buildStage(const ViewState& viewState);
    void buildRuns(const ViewState& viewState);
    Qt3DCore::QEntity* addEntity(Qt3DCore::QEntity* group, Surface surface, const QColor& colour);
    Qt3DCore::QTransform* addShape(Qt3DCore::QEntity* group, const Shape& shape, Surface surface,
                                   const QColor& colour);
    void set(const QString& uniform, const QVariant& value);

    Qt3DRender::QEffect* effect_;
    Qt3DRender::QLayer* glassLayer_;
    QHash<QString, Qt3DRender::QParameter*> uniforms_;
    Qt3DCore::QEntity* stage_ = nullptr;
    Qt3DCore::QEntity* runs_ = nullptr;
    std::vector<Mover> movers_;
    ViewState built_;
};

} // namespace tiltlab::ui
