#include "ui/scene/scene_graph.h"

#include "ui/base/colours.h"

#include <QVector2D>
#include <Qt3DCore/QTransform>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>

#include <QUrl>

namespace tiltlab::ui {
namespace {

using Qt3DCore::QEntity;
using Qt3DRender::QParameter;

constexpr float tileInRadii = 5;
constexpr int ranksOfBodies = 8;
constexpr QVector3D toSun(-0.45F, -0.35F, 0.82F);

Qt3DRender::QEffect* makeEffect(Qt3DCore::QNode* parent) {
    using Qt3DRender::QShaderProgram;
    auto* technique = new Qt3DRender::QTechnique;
    for (const bool shadow : {false, true}) {
        const QString stem = shadow ? "qrc:/shaders/shadow" : "qrc:/shaders/scene";
        auto* program = new QShaderProgram;
        program->setVertexShaderCode(QShaderProgram::loadSource(QUrl(stem + ".vert")));
        program->setFragmentShaderCode(QShaderProgram::loadSource(QUrl(stem + ".frag")));
        auto* pass = new Qt3DRender::QRenderPass;
        pass->setShaderProgram(program);
        pass->addFilterKey(SceneGraph::passKey(shadow));
        technique->addRenderPass(pass);
    }
    Qt3DRender::QGraphicsApiFilter* api = technique->graphicsApiFilter();
    api->setApi(Qt3DRender::QGraphicsApiFilter::OpenGL);
    api->setProfile(Qt3DRender::QGraphicsApiFilter::CoreProfile);
    api->setMajorVersion(3);
    api->setMinorVersion(3);
    auto* effect = new Qt3DRender::QEffect(parent);
    effect->addTechnique(technique);
    return effect;
}

/// Qt 3D's cylinder lies along y.
QQuaternion upright(const Shape& shape) {
    return shape.form == Form::Cylinder ? QQuaternion::fromAxisAndAngle(1, 0, 0, 90) : QQuaternion();
}

QColor translucent(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

} // namespace

SceneGraph::SceneGraph(Qt3DRender::QAbstractTexture* shadowMap, std::size_t mostDetailed)
    : effect_(makeEffect(this)), shadowMap_(shadowMap), mostDetailed_(mostDetailed) {
    std::ranges::generate(layers_, [this] { return new Qt3DRender::QLayer(this); });
    set("shadowMap", QVariant::fromValue(shadowMap));
    set("toSun", toSun.normalized());
    // Every sampler needs a texture of its own type, also where it is not read.
    auto* blank = new Qt3DRender::QTexture2D(this);
    blank->setFormat(Qt3DRender::QAbstractTexture::RGBA8_UNorm);
    set("image", QVariant::fromValue(blank));
}

Qt3DRender::QFilterKey* SceneGraph::passKey(bool shadow) {
    auto* key = new Qt3DRender::QFilterKey;
    key->setName("shadow");
    key->setValue(shadow);
    return key;
}

SceneGraph::Change SceneGraph::arrange(const ViewState& viewState, const Projection& projection, qreal pen) {
    const ReplaySet& replays = *viewState.replays;
    Change change{.hasNewEntities = viewState.replays != built_.replays || viewState.dark != built_.dark};
    change.shadowsMoved =
        replays.hasMovingGround() && (change.hasNewEntities || viewState.frame != built_.frame);
    if (change.hasNewEntities) {
        if (!built_.replays || !replays.sharesStageWith(*built_.replays) || viewState.dark != built_.dark) {
            buildStage(viewState);
            change.shadowsMoved = true;
        }
        change.shadowsMoved = change.shadowsMoved || built_.replays->hasMovingGround();
        buildRuns(viewState);
        aimSun(replays);
    }
    built_ = viewState;
    change.shadowsMoved = change.shadowsMoved && isDetailed_;
    for (const auto& [run, index, transform] : movers_) {
        const Motion* motion = &viewState.recording(run).motions[index];
        const auto& [position, turn] = motion->at(viewState.frame);
        transform->setTranslation(toVector(position));
        transform->setScale(motion->isShownAt(viewState.frame) ? motion->sizeAt(viewState.frame) : 0);
        transform->setRotation(QQuaternion(turn[0], turn[1], turn[2], turn[3]) * upright(motion->shape));
    }
    const float radius = replays.focus().shape.radius;
    set("viewProjection", projection.matrix);
    set("eye", projection.eye);
    set("ball", QVector4D(viewState.focusAt(), radius));
    set("clearsView", viewState.camera.mode == CameraMode::Follow && replays.lead().hasTrail);
    set("tile", tileInRadii * radius);
    set("frame", static_cast<float>(viewState.frame));
    set("pen", QVector2D(QPointF(pen / projection.size.width(), pen / projection.size.height())));
    set("penAngle", static_cast<float>(pen / projection.scaleAt(projection.target)) /
                        projection.eye.distanceToPoint(projection.target));
    return change;
}

void SceneGraph::set(const QString& uniform, const QVariant& value) {
    if (!uniforms_.contains(uniform)) {
        effect_->addParameter(*uniforms_.insert(uniform, new QParameter(uniform, value)));
    }
    uniforms_[uniform]->setValue(value);
}

void SceneGraph::aimSun(const ReplaySet& replays) {
    const int side = replays.hasMovingGround() ? 1024 : 2048; // the first is drawn again for each frame
    QMatrix4x4 view;
    view.lookAt(toSun, {}, {0, 1, 0});
    Bounds seen;
    for (const QVector3D corner : cornersOf(replays.bounds())) {
        seen.include(toPoint(view.map(corner)));
    }
    const float texel = std::max(seen.max.x - seen.min.x, seen.max.y - seen.min.y) / static_cast<float>(side);
    const float room = 0.1F + 2 * texel;
    QMatrix4x4 matrix;
    matrix.ortho(seen.min.x - room, seen.max.x + room, seen.min.y - room, seen.max.y + room, -seen.max.z - 10,
                 -seen.min.z + 10);
    shadowMap_->setSize(side, side);
    set("sunProjection", matrix * view);
    set("shadowTexel", isDetailed_ ? texel : 0.0F);
}

void SceneGraph::buildStage(const ViewState& viewState) {
    delete std::exchange(runs_, nullptr); // it may use the stage's textures
    delete std::exchange(stage_, new QEntity(this));
    textures_.clear();
    shapes_ = 0;
    isDetailed_ = viewState.replays->triangles() <= mostDetailed_;
    std::vector<const Mesh*> ground;
    for (const Shape& shape : viewState.replays->lead().scene) {
        if (shape.purpose == Purpose::Goal) {
            addShape(stage_, shape, Surface::Glass, translucent(seriesColour(2), 0.3F));
        } else if (shape.purpose == Purpose::Device) {
            addShape(stage_, shape, Surface::Glass, translucent(shape.colour, 0.3F));
        } else if (shape.purpose == Purpose::Ground) {
            addShape(stage_, shape, Surface::Ground, viewState.ground());
            ground.push_back(shape.mesh.get());
        }
    }
    if (viewState.replays->lead().hasTrail) { // nothing falls off a board
        addEdges(stage_, ground);
    }
    set("edgeColour", viewState.dark ? QColor(0xc9d3de) : QColor(0x39434f));
}

void SceneGraph::buildRuns(const ViewState& viewState) {
    const ReplaySet& replays = *viewState.replays;
    delete std::exchange(runs_, new QEntity(this));
    movers_.clear();
    const int stillShapes = shapes_;
    for (std::size_t run = 0; run < replays.runs().size(); ++run) {
        const std::vector<Motion>& motions = replays.runs()[run].recording.motions;
        for (std::size_t index = 0; index < motions.size(); ++index) {
            const Shape& shape = motions[index].shape;
            QEntity* entity = nullptr;
            if (!shape.mesh && (run == 0 || index == 0)) { // a ghost comes alone
                entity = addShape(runs_, shape, run == 0 ? Surface::Actor : Surface::Glass,
                                  translucent(actorColour(shape, run), 0.6F));
            } else if (run == 0 && !shape.mesh->empty()) { // the ground moves as it does for the lead
                entity = addShape(runs_, shape, Surface::Ground, viewState.ground());
                if (shape.purpose == Purpose::Ground) {
                    addEdges(entity, std::array{shape.mesh.get()});
                }
            } else {
                continue;
            }
            movers_.push_back({run, index, entity->componentsOfType<Qt3DCore::QTransform>().first()});
        }
        addEntity(runs_, {ribbonOf(replays.trail(run))}, Surface::Trail, {});
    }
    shapes_ = stillShapes;
}

void SceneGraph::addEdges(QEntity* group, std::span<const Mesh* const> meshes) {
    if (const std::vector<Segment> edges = isDetailed_ ? groundEdges(meshes) : std::vector<Segment>();
        !edges.empty()) {
        addEntity(group, {ribbonsOf(edges)}, Surface::Edge, {});
    }
}

void SceneGraph::addEntity(QEntity* group, const Batch& batch, Surface surface, const QColor& colour,
                           int rank) {
    auto* material = new Qt3DRender::QMaterial;
    material->setEffect(effect_);
    Qt3DRender::QAbstractTexture* texture = nullptr;
    if (batch.material != nullptr && batch.material->image) {
        const auto [known, isNew] = textures_.try_emplace(std::hash<std::string>()(*batch.material->image));
        known->second = isNew ? textureOf(*batch.material->image) : known->second;
        if (isNew && known->second != nullptr) {
            known->second->setParent(stage_);
        }
        texture = known->second;
    }
    if (texture != nullptr) {
        material->addParameter(new QParameter("image", texture));
    }
    material->addParameter(new QParameter("hasImage", texture != nullptr));
    material->addParameter(new QParameter("surface", static_cast<int>(surface)));
    material->addParameter(
        new QParameter("colour", texture != nullptr ? QColor(batch.material->tint) : colour));
    const bool isDecal = batch.material != nullptr && batch.material->isDecal;
    material->addParameter(new QParameter("isDecal", isDecal));
    material->addParameter(new QParameter("rank", rank + (isDecal ? 2 * ranksOfBodies : 0)));
    auto* entity = new QEntity(group);
    entity->addComponent(material);
    entity->addComponent(batch.geometry);
    entity->addComponent(layerOf(surface));
}

QEntity* SceneGraph::addShape(QEntity* group, const Shape& shape, Surface surface, const QColor& colour) {
    auto* transform = new Qt3DCore::QTransform;
    transform->setTranslation(toVector(shape.position));
    transform->setRotation(upright(shape));
    auto* entity = new QEntity(group);
    entity->addComponent(transform);
    const int rank = surface == Surface::Ground ? shapes_++ % ranksOfBodies : 0;
    for (const Batch& batch : batchesOf(shape)) {
        addEntity(entity, batch, surface, colour, rank);
    }
    return entity;
}

} // namespace tiltlab::ui
