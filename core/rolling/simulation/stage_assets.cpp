#include "core/rolling/simulation/stage_assets.h"

#include <future>

namespace tiltlab::rolling {

StageAssets::StageAssets(StageLayout source)
    : layout(std::move(source)), scene(sceneOf(layout, false)), ground(Mesh()) {
    // On a large stage this takes as long as Bullet's trees, so it is made beside them.
    std::future<GroundIndex> indexing =
        std::async(std::launch::async, [this] { return GroundIndex(layout.triangles(&Body::solid, false)); });
    for (const Body& body : layout.bodies) {
        collisionMeshes.push_back(body.solid->empty() ? std::nullopt
                                                      : std::make_optional<CollisionMesh>(*body.solid));
    }
    for (const Obstacle& obstacle : layout.obstacles) {
        collisionMeshes.push_back(
            obstacle.body.solid ? std::make_optional<CollisionMesh>(*obstacle.body.solid) : std::nullopt);
    }
    ground = indexing.get();
}

} // namespace tiltlab::rolling
