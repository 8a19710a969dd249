// Shapes, trails and lines as the vertices that resources/shaders/scene.vert takes.
#pragma once

#include "ui/scene/ground_edges.h"
#include "ui/scene/replay_set.h"

namespace Qt3DRender {
class QAbstractTexture;
class QGeometryRenderer;
} // namespace Qt3DRender

namespace tiltlab::ui {

/// The triangles of a shape that are drawn alike.
struct Batch {
    Qt3DRender::QGeometryRenderer* geometry = nullptr;
    const Material* material = nullptr; ///< may be null
};

std::vector<Batch> batchesOf(const Shape& shape);
/// Ribbons face the camera, and are equally wide at any distance.
Qt3DRender::QGeometryRenderer* ribbonOf(const std::vector<TrailPoint>& trail);
Qt3DRender::QGeometryRenderer* ribbonsOf(const std::vector<Segment>& lines);

/// From an image file's bytes; null if they are none that Qt reads.
Qt3DRender::QAbstractTexture* textureOf(const std::string& image);

} // namespace tiltlab::ui
