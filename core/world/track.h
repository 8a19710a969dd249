// The coarse path of a moving body, which a study keeps for every run.
#pragma once

#include "core/world/scene.h"

#include <string>
#include <vector>

namespace tiltlab {

struct Track {
    static constexpr int stride = 6; ///< frames between points

    std::string name;
    int lastFrame = 0;
    std::vector<Point> points; ///< at frame 0, every `stride` frames, and at `lastFrame`

    /// Call for every frame from 0, in order.
    void follow(int frame, Point position);
    /// The position at any frame, on straight lines between the points.
    Point at(int frame) const;
};

} // namespace tiltlab
