// The Qt 3D entities of a set of replays: the ground, the markers, the moving bodies and their trails.
#pragma once

#include "ui/scene/scene_geometry.h"
#include "ui/scene/view_state.h"

#include <Qt3DCore/QEntity>

#include <vector>

namespace Qt3DCore {
class QTransform;
}
namespace Qt3DRender {
class QEffect;
class QFilterKey;
class QLayer;
class QParameter;
} // namespace Qt3DRender

namespace tiltlab::ui {

class SceneGraph : public Qt3DCore::QEntity {
public:
    /// Each entity is in the layer of its surface. The shaders know these by number.
    enum class Surface : std::uint8_t { Ground, Actor, Glass, Trail, Edge };

    struct Change {
        bool hasNewEntities = false;
        bool shadowsMoved = false;
    };

    /// A stage of more than `mostDetailed` triangles goes without shadows and marked edges.
    SceneGraph(Qt3DRender::QAbstractTexture* shadowMap, std::size_t mostDetailed);

    Qt3DRender::QLayer* layerOf(Surface surface) const {
        return layers_.at(static_cast<std::size_t>(surface));
    }
    /// Selects the pass that draws into the shadow map, or the one that draws the picture.
    static Qt3DRender::QFilterKey* passKey(bool shadow);

    /// `pen` is the width of a thin line, in the projection's pixels.
    Change arrange(const ViewState& viewState, const Projection& projection, qreal pen);

private:
    struct Mover {
        std::size_t run;
        std::size_t motion;
        Qt3DCore::QTransform* transform;
    };

    void buildStage(const ViewState& viewState);
    void buildRuns(const ViewState& viewState);
    void aimSun(const ReplaySet& replays);
    /// `rank` decides between faces that lie in one plane: the higher is seen.
    void addEntity(Qt3DCore::QEntity* group, const Batch& batch, Surface surface, const QColor& colour,
                   int rank = 0);
    void addEdges(Qt3DCore::QEntity* group, std::span<const Mesh* const> meshes);
    /// Returns the entity that holds its batches, and is placed by `transform`.
    Qt3DCore::QEntity* addShape(Qt3DCore::QEntity* group, const Shape& shape, Surface surface,
                                const QColor& colour);
    void set(const QString& uniform, const QVariant& value);

    Qt3DRender::QEffect* effect_;
    std::array<Qt3DRender::QLayer*, 5> layers_{};
    Qt3DRender::QAbstractTexture* shadowMap_;
    std::size_t mostDetailed_;
    bool isDetailed_ = true;
    int shapes_ = 0; ///< of ground, so far
    QHash<QString, Qt3DRender::QParameter*> uniforms_;
    /// By the hashes of their images. They last as long as the stage does.
    std::map<std::size_t, Qt3DRender::QAbstractTexture*> textures_;
    Qt3DCore::QEntity* stage_ = nullptr;
    Qt3DCore::QEntity* runs_ = nullptr;
    std::vector<Mover> movers_;
    ViewState built_;
};

} // namespace tiltlab::ui
