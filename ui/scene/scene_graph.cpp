#include "ui/scene/scene_graph.h"

#include "ui/base/colours.h"

#include <QVector2D>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QGeometry>
#include <Qt3DCore/QTransform>
#include <Qt3DExtras/QCylinderMesh>
#include <Qt3DExtras/QSphereMesh>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>

#include <QUrl>

namespace tiltlab::ui {
namespace {

using Qt3DCore::QAttribute;
using Qt3DCore::QEntity;
using Qt3DRender::QGeometryRenderer;
using Qt3DRender::QParameter;

constexpr float tileInRadii = 5;

Qt3DRender::QEffect* makeEffect(Qt3DCore::QNode* parent) {
    using Qt3DRender::QShaderProgram;
    auto* program = new QShaderProgram;
    program->setVertexShaderCode(QShaderProgram::loadSource(QUrl("qrc:/shaders/scene.vert")));
    program->setFragmentShaderCode(QShaderProgram::loadSource(QUrl("qrc:/shaders/scene.frag")));
    auto* pass = new Qt3DRender::QRenderPass;
    pass->setShaderProgram(program);
    auto* technique = new Qt3DRender::QTechnique;
    technique->addRenderPass(pass);
    Qt3DRender::QGraphicsApiFilter* api = technique->graphicsApiFilter();
    api->setApi(Qt3DRender::QGraphicsApiFilter::OpenGL);
    api->setProfile(Qt3DRender::QGraphicsApiFilter::CoreProfile);
    api->setMajorVersion(3);
    api->setMinorVersion(3);
    auto* effect = new Qt3DRender::QEffect(parent);
    effect->addTechnique(technique);
    return effect;
}

struct Field {
    const char* name;
    unsigned floats;
};

/// `Vertex` is the fields' floats, one after another.
template <class Vertex>
QGeometryRenderer* makeGeometry(std::span<const Vertex> vertices, std::initializer_list<Field> fields,
                                QGeometryRenderer::PrimitiveType type) {
    auto* geometry = new Qt3DCore::QGeometry;
    auto* buffer = new Qt3DCore::QBuffer(geometry);
    buffer->setData(QByteArray(reinterpret_cast<const char*>(vertices.data()),
                               static_cast<qsizetype>(vertices.size_bytes())));
    for (unsigned offset = 0; const Field& field : fields) {
        geometry->addAttribute(new QAttribute(buffer, field.name, QAttribute::Float, field.floats,
                                              vertices.size(), offset, sizeof(Vertex)));
        offset += field.floats * sizeof(float);
    }
    auto* renderer = new QGeometryRenderer;
    renderer->setGeometry(geometry);
    renderer->setPrimitiveType(type);
    return renderer;
}

QGeometryRenderer* geometryOf(const Shape& shape) {
    constexpr int facets = 28;
    if (shape.mesh) {
        struct Vertex {
            Point position;
            Point paint;
        };
        std::vector<Vertex> vertices;
        vertices.reserve(3 * shape.mesh->size());
        for (std::size_t i = 0; i < shape.mesh->size(); ++i) {
            const QColor own = QColor::fromRgba(shape.colours ? (*shape.colours)[i] : noColour);
            const Point paint =
                own.alpha() == 0 ? Point() : Point{1 + own.redF(), 1 + own.greenF(), 1 + own.blueF()};
            std::ranges::for_each((*shape.mesh)[i],
                                  [&](Point corner) { vertices.push_back({corner, paint}); });
        }
        return makeGeometry<Vertex>(vertices, {{"vertexPosition", 3}, {"vertexColor", 3}},
                                    QGeometryRenderer::Triangles);
    }
    if (shape.form == Form::Cylinder) {
        auto* cylinder = new Qt3DExtras::QCylinderMesh;
        cylinder->setRadius(shape.radius);
        cylinder->setLength(shape.height);
        cylinder->setSlices(facets);
        return cylinder;
    }
    auto* sphere = new Qt3DExtras::QSphereMesh;
    sphere->setRadius(shape.radius);
    sphere->setRings(facets);
    sphere->setSlices(facets);
    return sphere;
}

QGeometryRenderer* ribbonOf(const std::vector<TrailPoint>& trail) {
    struct Vertex {
        QVector3D position;
        QVector3D heading;
        QVector3D colour;
        QVector2D edgeAndFrame;
    };
    std::vector<Vertex> vertices;
    for (std::size_t i = 0; i < trail.size(); ++i) {
        const auto& [position, frame, colour] = trail[i];
        const QVector3D heading =
            trail[std::min(i + 1, trail.size() - 1)].position - trail[i == 0 ? 0 : i - 1].position;
        for (const float edge : {-1.0F, 1.0F}) {
            vertices.push_back({position,
                                heading.normalized(),
                                {colour.redF(), colour.greenF(), colour.blueF()},
                                {edge, static_cast<float>(frame)}});
        }
    }
    return makeGeometry<Vertex>(
        vertices, {{"vertexPosition", 3}, {"vertexNormal", 3}, {"vertexColor", 3}, {"vertexTexCoord", 2}},
        QGeometryRenderer::TriangleStrip);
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

SceneGraph::SceneGraph() : effect_(makeEffect(this)), glassLayer_(new Qt3DRender::QLayer(this)) {}

bool SceneGraph::arrange(const ViewState& viewState, const Projection& projection, qreal pen) {
    const ReplaySet& replays = *viewState.replays;
    const bool outdated = viewState.replays != built_.replays || viewState.dark != built_.dark;
    if (outdated) {
        if (!built_.replays || !replays.sharesStageWith(*built_.replays) || viewState.dark != built_.dark) {
            buildStage(viewState);
        }
        buildRuns(viewState);
        built_ = viewState;
    }
    for (const auto& [run, index, transform] : movers_) {
        const Motion* motion = &viewState.recording(run).motions[index];
        const auto& [position, turn] = motion->at(viewState.frame);
        transform->setTranslation(toVector(position));
        transform->setScale(motion->isShownAt(viewState.frame) ? 1 : 0);
        transform->setRotation(QQuaternion(turn[0], turn[1], turn[2], turn[3]) * upright(motion->shape));
    }
    const float radius = replays.focus().shape.radius;
    set("viewProjection", projection.matrix);
    set("eye", projection.eye);
    set("ball", QVector4D(viewState.focusAt(), radius));
    set("tile", tileInRadii * radius);
    set("frame", static_cast<float>(viewState.frame));
    set("trailWidth",
        QVector2D(QPointF(3 * pen / projection.size.width(), 3 * pen / projection.size.height())));
    return outdated;
}

void SceneGraph::set(const QString& uniform, const QVariant& value) {
    if (!uniforms_.contains(uniform)) {
        effect_->addParameter(*uniforms_.insert(uniform, new QParameter(uniform, value)));
    }
    uniforms_[uniform]->setValue(value);
}

void SceneGraph::buildStage(const ViewState& viewState) {
    delete std::exchange(stage_, new QEntity(this));
    for (const Shape& shape : viewState.replays->lead().scene) {
        if (shape.purpose == Purpose::Goal) {
            addShape(stage_, shape, Surface::Glass, translucent(seriesColour(2), 0.3F));
        } else if (shape.purpose == Purpose::Device) {
            addShape(stage_, shape, Surface::Glass, translucent(shape.colour, 0.3F));
        } else if (shape.purpose == Purpose::Ground) {
            addShape(stage_, shape, Surface::Ground, viewState.ground());
        }
    }
}

void SceneGraph::buildRuns(const ViewState& viewState) {
    const ReplaySet& replays = *viewState.replays;
    delete std::exchange(runs_, new QEntity(this));
    movers_.clear();
    for (std::size_t run = 0; run < replays.runs().size(); ++run) {
        const std::vector<Motion>& motions = replays.runs()[run].recording.motions;
        for (std::size_t index = 0; index < motions.size(); ++index) {
            const Shape& shape = motions[index].shape;
            if (!shape.mesh && (run == 0 || index == 0)) { // a ghost comes alone
                movers_.push_back({run, index,
                                   addShape(runs_, shape, run == 0 ? Surface::Actor : Surface::Glass,
                                            translucent(actorColour(shape, run), 0.6F))});
            } else if (run == 0 && !shape.mesh->empty()) { // the ground moves as it does for the lead
                movers_.push_back({run, index, addShape(runs_, shape, Surface::Ground, viewState.ground())});
            }
        }
        addEntity(runs_, Surface::Trail, {})->addComponent(ribbonOf(replays.trail(run)));
    }
}

QEntity* SceneGraph::addEntity(QEntity* group, Surface surface, const QColor& colour) {
    auto* material = new Qt3DRender::QMaterial;
    material->setEffect(effect_);
    material->addParameter(new QParameter("surface", static_cast<int>(surface)));
    material->addParameter(new QParameter("colour", colour));
    auto* entity = new QEntity(group);
    entity->addComponent(material);
    if (surface == Surface::Glass) {
        entity->addComponent(glassLayer_);
    }
    return entity;
}

Qt3DCore::QTransform* SceneGraph::addShape(QEntity* group, const Shape& shape, Surface surface,
                                           const QColor& colour) {
    auto* transform = new Qt3DCore::QTransform;
    transform->setTranslation(toVector(shape.position));
    transform->setRotation(upright(shape));
    QEntity* entity = addEntity(group, surface, colour);
    entity->addComponent(geometryOf(shape));
    entity->addComponent(transform);
    return transform;
}

} // namespace tiltlab::ui
