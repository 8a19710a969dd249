#include "core/rolling/course.h"

#include "core/rolling/navigation/shelf.h"

namespace tiltlab::rolling {

Course::Course(StageLayout source)
    : layout(std::move(source)),
      scene(sceneOf(layout, false)),
      ground(layout.triangles(&Body::solid, false)),
      navigation(std::make_shared<NavigationShelf>()) {
    for (const Body& body : layout.bodies) {
        solids.push_back(body.solid->empty() ? std::nullopt : std::make_optional<Solid>(*body.solid));
    }
    for (const Obstacle& obstacle : layout.obstacles) {
        solids.push_back(obstacle.body.solid ? std::make_optional<Solid>(*obstacle.body.solid)
                                             : std::nullopt);
    }
}

} // namespace tiltlab::rolling
