#include "ui/scene/scene_geometry.h"

#include <QVector2D>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QGeometry>
#include <Qt3DExtras/QCylinderMesh>
#include <Qt3DExtras/QSphereMesh>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QTexture>

#include <QPainter>

namespace tiltlab::ui {
namespace {

using Qt3DRender::QGeometryRenderer;

struct Vertex {
    QVector3D position;
    QVector3D normal;
    QVector3D colour;
    QVector2D texture;
};

QGeometryRenderer* makeGeometry(std::span<const Vertex> vertices, QGeometryRenderer::PrimitiveType type) {
    using Qt3DCore::QAttribute;
    auto* geometry = new Qt3DCore::QGeometry;
    auto* buffer = new Qt3DCore::QBuffer(geometry);
    buffer->setData(QByteArray(reinterpret_cast<const char*>(vertices.data()),
                               static_cast<qsizetype>(vertices.size_bytes())));
    for (unsigned offset = 0; const auto& [name, floats] : {std::pair("vertexPosition", 3U),
                                                            {"vertexNormal", 3U},
                                                            {"vertexColor", 3U},
                                                            {"vertexTexCoord", 2U}}) {
        geometry->addAttribute(
            new QAttribute(buffer, name, QAttribute::Float, floats, vertices.size(), offset, sizeof(Vertex)));
        offset += floats * sizeof(float);
    }
    auto* renderer = new QGeometryRenderer;
    renderer->setGeometry(geometry);
    renderer->setPrimitiveType(type);
    return renderer;
}

QVector3D partsOf(const QColor& colour) {
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

std::vector<Batch> batchesOfMesh(const Shape& shape) {
    std::map<int, std::vector<Vertex>> byMaterial;
    for (std::size_t i = 0; i < shape.mesh->size(); ++i) {
        const Shading shading = shape.appearance ? shape.appearance->triangles[i] : Shading();
        const QColor own = QColor::fromRgba(shape.colours ? (*shape.colours)[i] : noColour);
        const QVector3D paint = own.alpha() == 0 ? QVector3D() : partsOf(own) + QVector3D(1, 1, 1);
        std::vector<Vertex>& vertices = byMaterial[shading.material];
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto [u, v] = shading.uvs[corner];
            vertices.push_back(
                {toVector((*shape.mesh)[i][corner]), toVector(shading.normals[corner]), paint, {u, v}});
        }
    }
    std::vector<Batch> batches;
    batches.reserve(byMaterial.size());
    for (const auto& [material, vertices] : byMaterial) {
        batches.push_back({makeGeometry(vertices, QGeometryRenderer::Triangles),
                           material < 0 ? nullptr : &shape.appearance->materials[material]});
    }
    return batches;
}

class TextureImage : public Qt3DRender::QPaintedTextureImage {
public:
    explicit TextureImage(QImage image) : image_(std::move(image)) {
        constexpr int longestSide = 1024;
        setSize(image_.size().boundedTo({longestSide, longestSide}));
        update(); // which a size that is the default would not cause
    }

protected:
    void paint(QPainter* painter) override {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        painter->drawImage(0, 0, image_.scaled(size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    }

private:
    QImage image_;
};

} // namespace

std::vector<Batch> batchesOf(const Shape& shape) {
    constexpr int facets = 28;
    if (shape.mesh) {
        return batchesOfMesh(shape);
    }
    if (shape.form == Form::Cylinder) {
        auto* cylinder = new Qt3DExtras::QCylinderMesh;
        cylinder->setRadius(shape.radius);
        cylinder->setLength(shape.height);
        cylinder->setSlices(facets);
        return {{cylinder}};
    }
    auto* sphere = new Qt3DExtras::QSphereMesh;
    sphere->setRadius(shape.radius);
    sphere->setRings(facets);
    sphere->setSlices(facets);
    return {{sphere}};
}

QGeometryRenderer* ribbonOf(const std::vector<TrailPoint>& trail) {
    std::vector<Vertex> vertices;
    for (std::size_t i = 0; i < trail.size(); ++i) {
        const auto& [position, frame, colour] = trail[i];
        const QVector3D heading =
            trail[std::min(i + 1, trail.size() - 1)].position - trail[i == 0 ? 0 : i - 1].position;
        for (const float edge : {-1.0F, 1.0F}) {
            vertices.push_back(
                {position, heading.normalized(), partsOf(colour), {edge, static_cast<float>(frame)}});
        }
    }
    return makeGeometry(vertices, QGeometryRenderer::TriangleStrip);
}

QGeometryRenderer* ribbonsOf(const std::vector<Segment>& lines) {
    std::vector<Vertex> vertices;
    for (const Segment& line : lines) {
        for (const unsigned corner : {0U, 1U, 2U, 2U, 1U, 3U}) {
            vertices.push_back({line[corner / 2],
                                (line[1] - line[0]).normalized(),
                                {},
                                {corner % 2 == 0 ? -1.0F : 1.0F, 0}});
        }
    }
    return makeGeometry(vertices, QGeometryRenderer::Triangles);
}

Qt3DRender::QAbstractTexture* textureOf(const std::string& image) {
    QImage decoded = QImage::fromData(QByteArrayView(image));
    if (decoded.isNull()) {
        return nullptr;
    }
    auto* texture = new Qt3DRender::QTexture2D;
    texture->addTextureImage(new TextureImage(std::move(decoded)));
    texture->setGenerateMipMaps(true);
    texture->setMinificationFilter(Qt3DRender::QAbstractTexture::LinearMipMapNearest);
    texture->setMagnificationFilter(Qt3DRender::QAbstractTexture::Linear);
    texture->wrapMode()->setX(Qt3DRender::QTextureWrapMode::Repeat);
    texture->wrapMode()->setY(Qt3DRender::QTextureWrapMode::Repeat);
    return texture;
}

} // namespace tiltlab::ui
