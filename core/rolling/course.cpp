#include "core/rolling/course.h"

namespace tiltlab::rolling {
namespace {

Mesh allTriangles(const StageLayout& layout) {
    Mesh all;
    for (const Body& body : layout.bodies) {
        all.insert(all.end(), body.mesh->begin(), body.mesh->end());
    }
    return all;
}

} // namespace

Course::Course(StageLayout source)
    : layout(std::move(source)), scene(sceneOf(layout)), ground(allTriangles(layout)) {
    for (const Body& body : layout.bodies) {
        solids.emplace_back(*body.mesh);
    }
}

} // namespace tiltlab::rolling
