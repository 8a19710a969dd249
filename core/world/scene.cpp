#include "core/world/scene.h"

#include <algorithm>
#include <cmath>

namespace tiltlab {

float distance(Point a, Point b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

double area(const Triangle& triangle) {
    const auto side = [&](Point to) -> std::array<double, 3> {
        const Point from = triangle[0];
        return {double{to.x} - from.x, double{to.y} - from.y, double{to.z} - from.z};
    };
    const auto [ux, uy, uz] = side(triangle[1]);
    const auto [vx, vy, vz] = side(triangle[2]);
    return std::hypot(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx) / 2;
}

bool Material::operator==(const Material& other) const {
    return tint == other.tint && isDecal == other.isDecal && pointAtEquals(image, other.image);
}

void Bounds::include(Point point) {
    min = {std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)};
    max = {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)};
}

Bounds boundsOf(std::span<const Triangle> mesh) {
    Bounds bounds;
    for (const Triangle& triangle : mesh) {
        for (const Point corner : triangle) {
            bounds.include(corner);
        }
    }
    return bounds;
}

Bounds boundsOf(const Scene& scene) {
    Bounds bounds;
    for (const Shape& shape : scene) {
        const auto [x, y, z] = shape.position;
        const float r = shape.radius;
        const float h = shape.form == Form::Cylinder ? shape.height / 2 : r;
        const Bounds own =
            shape.mesh ? boundsOf(*shape.mesh) : Bounds{{x - r, y - r, z - h}, {x + r, y + r, z + h}};
        bounds.include(own.min);
        bounds.include(own.max);
    }
    return bounds;
}

} // namespace tiltlab
