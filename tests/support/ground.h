// Made-up ground for the tests of navigation.
#pragma once

#include "core/base/random.h"
#include "core/rolling/navigation/walkable_grid.h"

namespace tiltlab::test {

/// A sheet between two corners, which is at `height` where y is 0, and rises by `slope` for each metre of y.
inline Mesh slab(const rolling::Vec2& low, const rolling::Vec2& high, double height = 0, double slope = 0) {
    const auto at = [&](double x, double y) { return rolling::toPoint({x, y, height + slope * y}); };
    return {{at(low.x(), low.y()), at(high.x(), low.y()), at(high.x(), high.y())},
            {at(low.x(), low.y()), at(high.x(), high.y()), at(low.x(), high.y())}};
}

/// An upright sheet, 2 m high.
inline Mesh wall(const rolling::Vec2& from, const rolling::Vec2& to) {
    const auto at = [](const rolling::Vec2& foot, double z) {
        return rolling::toPoint({foot.x(), foot.y(), z});
    };
    return {{at(from, 0), at(to, 0), at(to, 2)}, {at(from, 0), at(to, 2), at(from, 2)}};
}

inline Mesh operator+(Mesh all, const Mesh& more) {
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

/// For the usual ball and tilt.
struct Terrain {
    explicit Terrain(const Mesh& mesh, double minClearance = 0)
        : field(mesh, 0.4, rolling::Vec2::Zero()), grid(field, 0.5, minClearance, {}) {}

    rolling::Node at(double x, double y) const { return grid.nearest({x, y, 0.4}, 1); }

    rolling::Heightfield field;
    rolling::WalkableGrid grid;
};

} // namespace tiltlab::test
