#include "core/base/error.h"
#include "core/rolling/formats/model.h"

#include <algorithm>
#include <numeric>

namespace tiltlab::rolling {
namespace {

constexpr std::size_t mostConcaveCorners = 2000; // clipping ears takes the square of this

/// A polygon seen along its normal, so that it runs counter-clockwise.
class Outline {
public:
    explicit Outline(std::span<const Point> polygon) : polygon_(polygon) {
        for (std::size_t i = 2; i < polygon.size(); ++i) {
            normal_ += (at(i - 1) - at(0)).cross(at(i) - at(0));
        }
    }

    /// Positive for a turn to the left.
    double turn(std::size_t a, std::size_t b, std::size_t c) const {
        return (at(b) - at(a)).cross(at(c) - at(b)).dot(normal_);
    }

    bool isConvex() const {
        const std::size_t count = polygon_.size();
        for (std::size_t i = 0; i < count; ++i) {
            if (turn(i, (i + 1) % count, (i + 2) % count) < 0) {
                return false;
            }
        }
        return true;
    }

    bool isEar(std::size_t a, std::size_t b, std::size_t c, const std::vector<std::size_t>& corners) const {
        return turn(a, b, c) >= 0 && std::ranges::none_of(corners, [&](std::size_t other) {
                   const Point point = polygon_[other];
                   return point != polygon_[a] && point != polygon_[b] && point != polygon_[c] &&
                          turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0;
               });
    }

private:
    Vec3 at(std::size_t corner) const { return toVector(polygon_[corner]); }

    std::span<const Point> polygon_;
    Vec3 normal_ = Vec3::Zero();
};

} // namespace

std::vector<Triangle> triangulate(std::span<const Point> polygon) {
    std::vector<Triangle> triangles;
    if (polygon.size() < 3) {
        return triangles;
    }
    const Outline outline(polygon);
    if (outline.isConvex()) {
        // A zigzag from the first corner, as Panda3D makes it. On a bent polygon the choice shows.
        triangles.push_back({polygon.front(), polygon[1], polygon.back()});
        for (std::size_t low = 1, high = polygon.size() - 1; high - low > 1;) {
            const bool up = triangles.size() % 2 == 1;
            triangles.push_back({polygon[low], polygon[up ? low + 1 : high - 1], polygon[high]});
            up ? ++low : --high;
        }
        return triangles;
    }
    if (polygon.size() > mostConcaveCorners) {
        throw InputError("a concave polygon has more than the limit of " +
                         counted(mostConcaveCorners, "corner"));
    }

    std::vector<std::size_t> corners(polygon.size());
    std::iota(corners.begin(), corners.end(), 0);
    // An outline that crosses itself may have no ear; after a whole round, any corner will do from then on.
    for (std::size_t at = 0, passed = 0; corners.size() >= 3; at %= corners.size()) {
        const std::size_t count = corners.size();
        const auto [a, b, c] =
            std::array{corners[(at + count - 1) % count], corners[at], corners[(at + 1) % count]};
        if (passed > count || outline.isEar(a, b, c, corners)) {
            triangles.push_back({polygon[a], polygon[b], polygon[c]});
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(at));
            passed = passed > count ? passed : 0;
        } else {
            ++at;
            ++passed;
        }
    }
    return triangles;
}

} // namespace tiltlab::rolling
