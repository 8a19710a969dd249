// What a stage looks like, as plain data that any view can draw. Z is up; lengths are metres.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tiltlab {

struct Point {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Point&) const = default;
};

float distance(Point a, Point b);

struct Pose {
    Point position;
    std::array<float, 4> rotation{1, 0, 0, 0}; ///< a quaternion: w, x, y, z
};

using Triangle = std::array<Point, 3>;
using Mesh = std::vector<Triangle>;

double area(const Triangle& triangle);

/// 0xFFRRGGBB, or this, which leaves the choice to the view.
using Colour = std::uint32_t;
using Colours = std::vector<Colour>;
inline constexpr Colour noColour = 0;

/// Whether both are null, or point at equal things.
template <class Thing>
bool pointAtEquals(const std::shared_ptr<Thing>& a, const std::shared_ptr<Thing>& b) {
    return a == b || (a && b && *a == *b);
}

struct Material {
    std::shared_ptr<const std::string> image; ///< the bytes of a PNG or JPEG file, or null
    Colour tint = 0xFFFFFFFF;                 ///< of the image
    bool isDecal = false;                     ///< it lies in the plane of other faces, and is seen over them

    bool operator==(const Material& other) const;
};

/// What a triangle has beside its corners and its colour.
struct Shading {
    std::array<Point, 3> normals{};            ///< zero for a flat one
    std::array<std::array<float, 2>, 3> uvs{}; ///< from the image's lower left corner
    int material = -1;                         ///< if it has one

    bool operator==(const Shading&) const = default;
};

/// How a mesh looks from near by. No physics reads it.
struct Appearance {
    std::vector<Shading> triangles;
    std::vector<Material> materials;

    bool operator==(const Appearance&) const = default;
};

enum class Form : std::uint8_t { Mesh, Sphere, Cylinder };
enum class Purpose : std::uint8_t {
    Ground,
    Start,
    Goal,
    Actor,
    Device, ///< a place where something happens to whoever enters
    Pickup, ///< a small thing, of which there may be many
};

struct Shape {
    std::string name;
    Purpose purpose = Purpose::Ground;
    Form form = Form::Sphere;
    Point position; ///< of a sphere's or an upright cylinder's centre; a mesh is placed by its vertices
    float radius = 0;
    float height = 0;
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Colours> colours;          ///< of the mesh's triangles; may be null
    Colour colour = noColour;                        ///< of any other form
    int lastFrame = std::numeric_limits<int>::max(); ///< of a pickup or an actor
    std::shared_ptr<const Appearance> appearance;    ///< of the mesh; may be null
};

using Scene = std::vector<Shape>;

struct Bounds {
    static constexpr float far = std::numeric_limits<float>::max();
    Point min{far, far, far};
    Point max{-far, -far, -far};

    void include(Point point);
    bool empty() const { return min.x > max.x; }
};

Bounds boundsOf(std::span<const Triangle> mesh);
Bounds boundsOf(const Scene& scene);

} // namespace tiltlab
