#include "core/rolling/course.h"

#include "core/rolling/navigation/shelf.h"

#include <future>

namespace tiltlab::rolling {

Course::Course(StageLayout source)
    : layout(std::move(source)),
      scene(sceneOf(layout, false)),
      ground(Mesh()),
      navigation(std::make_shared<NavigationShelf>()) {
    // On a large stage this takes as long as Bullet's trees, so it is made beside them.
    std::future<GroundIndex> indexing =
        std::async(std::launch::async, [this] { return GroundIndex(layout.triangles(&Body::solid, false)); });
    for (const Body& body : layout.bodies) {
        solids.push_back(body.solid->empty() ? std::nullopt : std::make_optional<Solid>(*body.solid));
    }
    for (const Obstacle& obstacle : layout.obstacles) {
        solids.push_back(obstacle.body.solid ? std::make_optional<Solid>(*obstacle.body.solid)
                                             : std::nullopt);
    }
    ground = indexing.get();
}

} // namespace tiltlab::rolling
