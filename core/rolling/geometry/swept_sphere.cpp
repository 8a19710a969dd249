#include "core/rolling/geometry/swept_sphere.h"

#include <functional>

namespace tiltlab::rolling {
namespace {

/// When `offset` + t `velocity` has shrunk to the length `radius`; infinite if it never does.
double secondsUntil(const Vec3& offset, const Vec3& velocity, double radius) {
    const double closing = -offset.dot(velocity);
    const double excess = offset.squaredNorm() - radius * radius;
    const double discriminant = closing * closing - velocity.squaredNorm() * excess;
    return closing > 0 && excess >= 0 && discriminant >= 0 ? excess / (closing + std::sqrt(discriminant))
                                                           : HUGE_VAL;
}

/// With an edge, or with the corner that it begins at.
Impact impactWithEdge(const SweptSphere& sphere, const Vec3& from, const Vec3& to) {
    const Vec3 edge = to - from;
    const Vec3 offset = sphere.centre - from;
    const double along = offset.dot(edge) / edge.squaredNorm();
    const Vec3 nearest = from + std::clamp(along, 0.0, 1.0) * edge;
    if (const Vec3 away = sphere.centre - nearest; away.squaredNorm() < sphere.radius * sphere.radius) {
        return {away.dot(sphere.velocity) < 0 ? 0 : HUGE_VAL, sphere.radius - away.norm(), nearest};
    }
    const double drift = sphere.velocity.dot(edge) / edge.squaredNorm();
    const double seconds = secondsUntil(offset - along * edge, sphere.velocity - drift * edge, sphere.radius);
    if (const double then = along + seconds * drift; then >= 0 && then <= 1) {
        return {seconds, 0, from + then * edge};
    }
    return {secondsUntil(offset, sphere.velocity, sphere.radius), 0, from};
}

/// By how much a point lies outside the edge that it is furthest beyond; at most 0 within the triangle.
double beyondEdges(const Facet& facet, const Vec3& point) {
    return std::max({facet.outward[0].dot(point - facet.corners[0]),
                     facet.outward[1].dot(point - facet.corners[1]),
                     facet.outward[2].dot(point - facet.corners[2])});
}

} // namespace

Facet::Facet(const Triangle& triangle)
    : corners{toVector(triangle[0]), toVector(triangle[1]), toVector(triangle[2])},
      normal((corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized()) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
        bounds.extend(corners[corner]);
        outward[corner] = (corners[(corner + 1) % 3] - corners[corner]).cross(normal).normalized();
    }
}

std::optional<Impact> SweptSphere::impactWith(const Facet& facet, double within) const {
    const double height = facet.normal.dot(centre - facet.corners[0]);
    const Vec3 normal = height < 0 ? -facet.normal : facet.normal;
    const double gap = std::abs(height) - radius;
    const double closing = -normal.dot(velocity);
    if ((gap > 0 && gap > closing * within) || normal.isZero(0)) {
        return std::nullopt;
    }
    const double nearest = std::max(std::abs(height) - std::max(closing, 0.0) * within, 0.0);
    if (const double aside =
            std::min(beyondEdges(facet, centre), beyondEdges(facet, centre + within * velocity)) -
            within * velocity.norm() / 2;
        aside > 0 && aside * aside + nearest * nearest > radius * radius) {
        return std::nullopt; // it cannot get near enough, as most cannot
    }
    const double seconds = gap > 0 ? gap / closing : 0;
    if (const Vec3 foot = centre + seconds * velocity - std::min(std::abs(height), radius) * normal;
        beyondEdges(facet, foot) <= 0) {
        return closing > 0 ? std::optional(Impact{seconds, std::max(-gap, 0.0), foot}) : std::nullopt;
    }
    Impact first{HUGE_VAL};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        first = std::min(first, impactWithEdge(*this, facet.corners[corner], facet.corners[(corner + 1) % 3]),
                         std::mem_fn(&Impact::precedes));
    }
    return first.seconds <= within ? std::optional(first) : std::nullopt;
}

} // namespace tiltlab::rolling
