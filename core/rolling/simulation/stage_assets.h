// A loaded stage: its layout, and all that is derived from it once and shared by every run.
#pragma once

#include "core/base/lru_cache.h"
#include "core/rolling/physics/collision_mesh.h"
#include "core/rolling/stage/ground_index.h"
#include "core/rolling/stage/stage_layout.h"

#include <typeindex>

namespace tiltlab::rolling {

class StageAssets {
public:
    explicit StageAssets(StageLayout source);

    /// The stage's one object of this type, in which a higher layer keeps what it works out, such as
    /// navigation data. It is made at the first call, and must be safe on any thread.
    template <class Cache>
    const Cache& cache() const {
        const auto kept = caches_.get(typeid(Cache), [] { return std::make_shared<Cache>(); });
        return *static_cast<const Cache*>(kept->get());
    }

    StageLayout layout;
    Scene scene;        ///< the shapes that stand still
    GroundIndex ground; ///< answers probes of the bodies that stand still
    /// For each of the layout's bodies and then its obstacles, if it is solid.
    std::vector<std::optional<CollisionMesh>> collisionMeshes;

private:
    LruCache<std::type_index, std::shared_ptr<const void>> caches_{unlimitedEntries};
};

} // namespace tiltlab::rolling
