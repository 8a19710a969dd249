// A square with upright rectangles in it, whose shortest path is known.
#pragma once

#include "core/paths/space.h"

namespace tiltlab::test {

class Plane : public paths::Space {
public:
    using Box = Eigen::AlignedBox2d;

    explicit Plane(double side, std::vector<Box> walls = {}) : side_(side), walls_(std::move(walls)) {}

    Box bounds() const override { return {paths::Vec2::Zero(), paths::Vec2::Constant(side_)}; }
    double area() const override { return side_ * side_; }

    paths::State anywhere(RandomStream& random) const override {
        const double x = random.uniform(0, side_);
        return {{x, random.uniform(0, side_)}};
    }

    std::optional<paths::State> reach(const paths::State& from, const paths::Vec2& to) const override {
        const Eigen::Array2d way = (to - from.at).array() + 1e-300;
        const auto stops = [&](const Box& wall) {
            const Eigen::Array2d first = (wall.min() - from.at).array() / way;
            const Eigen::Array2d second = (wall.max() - from.at).array() / way;
            return std::max(first.min(second).maxCoeff(), 0.0) <= std::min(first.max(second).minCoeff(), 1.0);
        };
        return bounds().contains(to) && std::ranges::none_of(walls_, stops) ? std::optional(paths::State{to})
                                                                            : std::nullopt;
    }

private:
    double side_;
    std::vector<Box> walls_;
};

struct Problem {
    Plane plane;
    paths::State start;
    paths::State goal;
    double shortest = 0;
};

/// Open ground, one wall to go round, and two to wind between. A shortest path bends only at corners.
inline std::vector<Problem> problems() {
    using paths::Vec2;
    const auto wall = [](double left, double bottom, double right, double top) {
        return Plane::Box(Vec2(left, bottom), Vec2(right, top));
    };
    return {{Plane(30), {{2, 2}}, {{28, 20}}, std::hypot(26, 18)},
            {Plane(30, {wall(14, -1, 16, 22)}), {{3, 5}}, {{27, 5}}, 2 * std::hypot(11, 17) + 2},
            {Plane(30, {wall(9, -1, 11, 20), wall(19, 10, 21, 31)}),
             {{3, 3}},
             {{27, 27}},
             2 * std::hypot(6, 17) + 4 + std::hypot(8, 10)}};
}

} // namespace tiltlab::test
