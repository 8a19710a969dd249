#include "core/rolling/stage/stage_checks.h"

#include "core/rolling/stage/parameters.h"

#include <fmt/core.h>

#include <numbers>

namespace tiltlab::rolling {
namespace {

/// How often the mesh wraps round a point: 1 inside a solid whose faces look outward (Van Oosterom and
/// Strackee).
double windingAround(const Mesh& mesh, const Vec3& point) {
    double halfAngles = 0;
    for (const Triangle& triangle : mesh) {
        const auto toward = [&](std::size_t corner) {
            return Vec3((toVector(triangle[corner]) - point).normalized());
        };
        const auto [a, b, c] = std::array{toward(0), toward(1), toward(2)};
        halfAngles += std::atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
    }
    return halfAngles / (2 * std::numbers::pi);
}

bool isInSolid(const Mesh& solid, const Vec3& centre, double radius) {
    for (int axis = 0; axis < 3; ++axis) { // a face within half the ball's radius
        if (firstHit(solid, centre - Vec3::Unit(axis) * radius / 2, Vec3::Unit(axis)).value_or(radius) <
            radius) {
            return true;
        }
    }
    return windingAround(solid, centre) > 0.9;
}

} // namespace

std::optional<double> firstHit(const Mesh& mesh, const Vec3& from, const Vec3& direction) {
    constexpr double slack = 1e-9;
    std::optional<double> nearest;
    for (const auto& [a, b, c] : mesh) { // after Möller and Trumbore
        const Vec3 side = toVector(b) - toVector(a);
        const Vec3 other = toVector(c) - toVector(a);
        const Vec3 offset = from - toVector(a);
        const Vec3 across = direction.cross(other);
        const double scale = 1 / side.dot(across);
        const double u = offset.dot(across) * scale;
        if (u >= -slack && u <= 1 + slack) {
            const double v = direction.dot(offset.cross(side)) * scale;
            const double along = other.dot(offset.cross(side)) * scale;
            if (v >= -slack && u + v <= 1 + slack && along >= 0 && along < nearest.value_or(INFINITY)) {
                nearest = along;
            }
        }
    }
    return nearest;
}

Point restingOn(const Mesh& ground, Point centre, double radius) {
    const Vec3 above = toVector(centre) + Vec3::UnitZ() * radius;
    const double drop = firstHit(ground, above, -Vec3::UnitZ()).value_or(INFINITY);
    return drop < 2 * radius ? toPoint(above + Vec3::UnitZ() * (radius - drop)) : centre;
}

Names warningsOn(const StageLayout& layout) {
    if (layout.designed) {
        return layout.warnings;
    }
    // In radii of the ball. Stages that people make are some tens to some hundreds across.
    constexpr double leastSpan = 5;
    constexpr double mostSpan = 2000;
    constexpr double highestGoal = 4;

    const Mesh solid = layout.triangles(&Body::solid);
    const double radius = parameter::ballRadius.number(layout.defaults);
    const SourceLocation file{layout.startPlace.file};
    Names doubts = layout.warnings;
    const Bounds bounds = boundsOf(solid);
    if (const double span = bounds.empty() ? 0 : (toVector(bounds.max) - toVector(bounds.min)).maxCoeff();
        span > 0 && (span < leastSpan * radius || span > mostSpan * radius)) {
        doubts.push_back(
            located(file, fmt::format("the stage is {} m across and the ball {} m; was a scale of {} meant?",
                                      rounded(span), rounded(2 * radius),
                                      span < leastSpan * radius ? "100" : "0.01")));
    }

    const Vec3 start = toVector(layout.start);
    if (isInSolid(solid, start, radius)) {
        doubts.push_back(located(layout.startPlace, "the start is inside a solid; it is the ball's centre, "
                                                    "so it belongs one radius over the ground"));
    } else if (firstHit(solid, start, -Vec3::UnitZ()).value_or(INFINITY) > start.z() - layout.fallOutZ) {
        doubts.push_back(located(layout.startPlace,
                                 "there is no ground under the start, so the ball will fall; check the "
                                 "start, and each body's 'up' and 'scale'"));
    }

    const double mostSpeed = radius / parameter::stepSeconds.number(layout.defaults);
    const auto speedFrom = [&](const PathKeyframe& from) {
        constexpr double smoothPeak = 1.5; // times the mean speed
        return from.next < 0 ? 0
                             : (layout.keyframes[from.next].position - from.position).norm() / from.seconds *
                                   (from.smooth ? smoothPeak : 1);
    };
    if (const auto fastest = std::ranges::max_element(layout.keyframes, {}, speedFrom);
        fastest != layout.keyframes.end() && speedFrom(*fastest) > mostSpeed) {
        doubts.push_back(located(file, fmt::format("a body moves at {} m/s, and above {} m/s it can pass "
                                                   "through the ball; slow it, or lower step_seconds",
                                                   rounded(speedFrom(*fastest)), rounded(mostSpeed))));
    }

    // What can carry or throw the ball may well reach a goal in the air.
    const bool launches = !layout.jumpPads.empty() || !layout.teleporters.empty() ||
                          std::ranges::any_of(layout.bodies, &Body::moves);
    for (const Zone& goal :
         std::span(layout.goals).first(launches ? 0 : std::min<std::size_t>(layout.goals.size(), 20))) {
        const double half = goal.height ? *goal.height / 2 : goal.radius;
        if (firstHit(solid, toVector(goal.position) + Vec3::UnitZ() * half, -Vec3::UnitZ())
                .value_or(INFINITY) > 2 * half + highestGoal * radius) {
            doubts.push_back(located(file, fmt::format("the goal at ({}, {}, {}) is in the air",
                                                       goal.position.x, goal.position.y, goal.position.z)));
        }
    }
    return doubts;
}

} // namespace tiltlab::rolling
