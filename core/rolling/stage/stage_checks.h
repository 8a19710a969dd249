// What is allowed in a stage but is probably not meant, and the geometry that it takes to tell.
#pragma once

#include "core/rolling/stage/stage_layout.h"

namespace tiltlab::rolling {

/// What its files left out; and unless it is a published level, a start inside a solid or over nothing, a
/// goal in the air, a body that is too fast for the physics, and a scale that looks far off.
Names warningsOn(const StageLayout& layout);

/// How far along a ray it first meets the mesh, in lengths of `direction`.
std::optional<double> firstHit(const Mesh& mesh, const Vec3& from, const Vec3& direction);

/// A ball's centre, raised if the ground under it is nearer than its radius.
Point restingOn(const Mesh& ground, Point centre, double radius);

} // namespace tiltlab::rolling
