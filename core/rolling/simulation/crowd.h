// All the balls of a run as agents see them, in a spatial hash, so that finding one's neighbours
// costs the same however many balls there are.
#pragma once

#include "core/rolling/stage/stage_layout.h"

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace tiltlab::rolling {

struct Neighbour {
    std::size_t ball = 0;
    std::string_view name;
    Vec3 position = Vec3::Zero();
    Vec3 velocity = Vec3::Zero();
    double radius = 0;
    bool isAvoided = true; ///< by planners; a ball that is there to be caught is not
};

class Crowd {
public:
    /// A cell's side is best about as long as agents look around them.
    explicit Crowd(double cellSize) : cellSize_(cellSize) {}

    void gather(std::vector<Neighbour> balls);
    const std::vector<Neighbour>& all() const { return balls_; }

    /// The balls but `self` whose centres lie within `radius`.
    std::vector<const Neighbour*> near(const Vec3& position, double radius, std::size_t self) const;
    /// The nearest ball but `self` that has this name, or null.
    const Neighbour* nearest(const Vec3& position, std::string_view name, std::size_t self) const;

private:
    using Cell = std::array<std::int64_t, 2>;

    Cell cellOf(const Vec3& position) const;
    std::size_t bucketOf(Cell cell) const;

    double cellSize_;
    std::vector<Neighbour> balls_;
    std::vector<std::pair<std::string_view, std::size_t>> byName_; ///< sorted
    std::vector<int> first_;                                       ///< of each bucket's chain of balls
    std::vector<int> next_;
};

} // namespace tiltlab::rolling
