#include "core/rolling/simulation/sliding_physics.h"

#include "core/base/hash.h"

#include <utility>

namespace tiltlab::rolling {
namespace {

Eigen::AlignedBox3d grown(const Eigen::AlignedBox3d& box, double by) {
    return {Vec3(box.min().array() - by), Vec3(box.max().array() + by)};
}

Eigen::AlignedBox3d boxAround(const Vec3& from, const Vec3& to, double margin) {
    return grown({from.cwiseMin(to), from.cwiseMax(to)}, margin);
}

} // namespace

SlidingPhysics::SlidingPhysics(const StageAssets& assets, const StageState& stageState, bool withMovers,
                               Point start, double radius)
    : stageState_(stageState) {
    ball_.position = toVector(start);
    ball_.radius = radius;
    for (std::size_t index = 0; index < assets.layout.bodies.size(); ++index) {
        const Body& body = assets.layout.bodies[index];
        if (const std::optional<CollisionMesh>& mesh = assets.collisionMeshes[index];
            mesh && (withMovers || !body.moves())) {
            const Eigen::AlignedBox3d bounds(toVector(mesh->bounds().min), toVector(mesh->bounds().max));
            solids_.push_back({index, &*mesh, body.moves(), bounds, rangeOf(assets.layout, body, bounds)});
        }
    }
}

void SlidingPhysics::setRadius(double radius) {
    ball_.position.z() += radius - std::exchange(ball_.radius, radius);
}

std::optional<Impact> SlidingPhysics::firstImpact(Solid& solid, const SweptSphere& sphere, double within) {
    const Eigen::AlignedBox3d way =
        boxAround(sphere.centre, sphere.centre + within * sphere.velocity, sphere.radius);
    if (!solid.bounds.intersects(way)) {
        return std::nullopt;
    }
    if (!solid.covered.contains(way)) {
        solid.covered = grown(way, 2 * sphere.radius);
        const Eigen::AlignedBox3d safely =
            grown(solid.covered, sphere.radius / 10); // in single precision too
        solid.near.clear();
        solid.mesh->forEachIn({toPoint(safely.min()), toPoint(safely.max())},
                              [&](const Triangle& triangle) { solid.near.emplace_back(triangle); });
    }
    std::optional<Impact> first;
    for (const Facet& facet : solid.near) {
        if (!facet.bounds.intersects(way)) {
            continue;
        }
        const std::optional<Impact> impact = sphere.impactWith(facet, first ? first->seconds : within);
        if (impact && (!first || impact->precedes(*first))) {
            first = impact;
        }
    }
    return first;
}

/// Between two moments of the step, the ball is taken to go straight as a moving body sees it.
std::optional<SlidingPhysics::Bounce> SlidingPhysics::bounceOff(Solid& solid, double from, double until,
                                                                double within) const {
    SweptSphere sphere{ball_.position, ball_.velocity, ball_.radius};
    if (solid.moves) {
        const Vec3 end = ball_.position + (until - from) * ball_.velocity;
        sphere.centre = stageState_.poseAfter(solid.body, from).inverse() * ball_.position;
        sphere.velocity =
            (stageState_.poseAfter(solid.body, until).inverse() * end - sphere.centre) / (until - from);
    }
    const std::optional<Impact> impact = firstImpact(solid, sphere, within);
    if (!impact) {
        return std::nullopt;
    }
    Bounce bounce{*impact, (sphere.centre + impact->seconds * sphere.velocity - impact->point).normalized(),
                  sphere.velocity};
    if (solid.moves) {
        const Eigen::Isometry3d pose = stageState_.poseAfter(solid.body, from + impact->seconds);

        bounce.normal = pose.linear() * bounce.normal;
        bounce.relativeVelocity = pose.linear() * sphere.velocity;
    }
    return bounce;
}

void SlidingPhysics::step(double seconds) {
    constexpr int mostBounces = 15; // after those, a ball that is being crushed passes through
    constexpr double restitution = 0.7;
    ball_.velocity += seconds * ball_.gravity;
    ball_.groundNormal.setZero();
    double elapsed = 0;
    for (int bounces = 0; bounces < mostBounces && elapsed < seconds; ++bounces) {
        const Eigen::AlignedBox3d way =
            boxAround(ball_.position, ball_.position + (seconds - elapsed) * ball_.velocity, ball_.radius);
        std::optional<Bounce> first;
        for (Solid& solid : solids_) {
            if (!solid.range.intersects(way)) {
                continue;
            }
            const std::optional<Bounce> bounce =
                bounceOff(solid, elapsed, seconds, first ? first->impact.seconds : seconds - elapsed);
            if (bounce && (!first || bounce->impact.precedes(first->impact))) {
                first = bounce;
            }
        }
        if (!first) {
            break;
        }
        const auto& [impact, normal, relativeVelocity] = *first;
        elapsed += impact.seconds;
        ball_.position += impact.seconds * ball_.velocity + impact.depth * normal;
        ball_.velocity -= (1 + restitution) * relativeVelocity.dot(normal) * normal;
        ball_.spin = normal.cross(relativeVelocity) / ball_.radius;
        ball_.groundNormal = normal.z() > ball_.groundNormal.z() ? normal : ball_.groundNormal;
    }
    ball_.position += (seconds - elapsed) * ball_.velocity;
    const Vec3 half = seconds / 2 * ball_.spin;
    ball_.turn = (Eigen::Quaterniond(1, half.x(), half.y(), half.z()) * ball_.turn).normalized();
}

std::optional<RayHit> SlidingPhysics::cast(Point from, Point to, bool moversOnly) const {
    const Eigen::AlignedBox3d way = boxAround(toVector(from), toVector(to), 0);
    std::optional<RayHit> first;
    for (const Solid& solid : solids_) {
        if ((moversOnly && !solid.moves) || from == to || !solid.range.intersects(way)) {
            continue;
        }
        const Eigen::Isometry3d pose = stageState_.poseOf(solid.body);
        const std::optional<RayHit> hit = solid.mesh->cast(toPoint(pose.inverse() * toVector(from)),
                                                           toPoint(pose.inverse() * toVector(to)));
        if (hit && (!first || hit->fraction < first->fraction)) {
            first = {toPoint(pose * toVector(hit->position)), toPoint(pose.linear() * toVector(hit->normal)),
                     hit->fraction};
        }
    }
    return first;
}

Pose SlidingPhysics::pose(std::size_t /*ball*/) const {
    return toPose(Eigen::Translation3d(ball_.position) * ball_.turn);
}

std::uint64_t SlidingPhysics::hashState(std::uint64_t earlier, std::size_t /*ball*/) const {
    const std::array state{toPoint(ball_.position), toPoint(ball_.velocity)};
    return hashBytes(std::as_bytes(std::span(state)), earlier);
}

} // namespace tiltlab::rolling
