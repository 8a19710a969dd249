#include "core/world/track.h"

#include <algorithm>
#include <cmath>

namespace tiltlab {

void Track::follow(int frame, Point position) {
    // The last point is always the latest position, and is kept only if its frame is due.
    if (frame == 0 || lastFrame % stride == 0) {
        points.push_back(position);
    } else {
        points.back() = position;
    }
    lastFrame = frame;
}

Point Track::at(int frame) const {
    if (frame >= lastFrame) {
        return points.back();
    }
    const int index = frame / stride;
    const int since = index * stride;
    const float fraction =
        static_cast<float>(frame - since) / static_cast<float>(std::min(stride, lastFrame - since));
    const Point from = points[index];
    const Point to = points[index + 1];
    return {std::lerp(from.x, to.x, fraction), std::lerp(from.y, to.y, fraction),
            std::lerp(from.z, to.z, fraction)};
}

} // namespace tiltlab
