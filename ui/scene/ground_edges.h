// Where ground ends: the lines beyond which a ball finds nothing at its own height.
#pragma once

#include "core/world/scene.h"

#include <QVector3D>

namespace tiltlab::ui {

using Segment = std::array<QVector3D, 2>;

/// The seam between two meshes that meet flush is no edge.
std::vector<Segment> groundEdges(std::span<const Mesh* const> meshes);

} // namespace tiltlab::ui
