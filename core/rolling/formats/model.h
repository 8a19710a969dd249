// What a mesh file holds, whatever its format.
#pragma once

#include "core/base/text.h"
#include "core/rolling/geometry/simulation_version.h"
#include "core/rolling/geometry/vectors.h"

#include <Eigen/Geometry>

#include <map>
#include <optional>
#include <span>

namespace tiltlab::rolling {

inline constexpr std::size_t maxTriangles = 5'000'000;
/// Metres from the origin. Single-precision positions are a centimetre coarse here.
inline constexpr double maxCoordinate = 100'000;
/// Of nodes within nodes, and of files that refer to files.
inline constexpr int maxNesting = 200;

using Affine = Eigen::Affine3d;

enum class UpAxis : std::uint8_t { X, Y, Z };

/// The turn that takes `up` to +Z and keeps the handedness.
Eigen::Matrix3d standing(UpAxis up);

/// A node called "start" or "goal".
struct Marker {
    bool isGoal = false;
    Point position;
    float radius = 1;
};

/// What a polygon's corner has beside its place.
struct CornerShading {
    Point normal;
    std::array<float, 2> uv{};
};

struct Model {
    Mesh visible;
    std::vector<Colour> colours; ///< one for each visible triangle
    Mesh collision;              ///< empty unless the file tells solid from visible
    std::vector<Marker> markers;
    Appearance appearance; ///< its triangles are none, or one for each visible one
    Names textureFiles;    ///< one for each material, from the mesh's folder; empty if it names none
    Names warnings;        ///< on what was left out
    Eigen::Matrix3d toZUp = Eigen::Matrix3d::Identity(); ///< from the coordinates above, as the file declares

    /// Throws past maxTriangles.
    void addVisible(const Triangle& triangle, Colour colour, Shading shading = {});
    /// Returns its number.
    int addMaterial(Material material, std::string textureFile);
    void addCollision(const Triangle& triangle);

    /// Makes a marker of a node, in place of the visible triangles from `first` on, which are its own.
    void addMarker(bool isGoal, const Affine& node, std::size_t first);

    /// Moves all of it, and drops the triangles that have no area. Throws on a vertex past maxCoordinate.
    void transform(const Affine& by);
};

/// "start" or "goal" in any case, or a copy of one, such as Blender's "goal.001", Godot's "Goal2" or Unity's
/// "Goal (1)"; otherwise nothing. True for a goal.
std::optional<bool> markerNamed(std::string_view name, int simulationVersion);

/// From parts of 0 to 1.
Colour colourOf(double red, double green, double blue);

[[noreturn]] void refuseTooManyTriangles();

/// Gives the shading of each triangle that is cut from a polygon.
class PolygonShading {
public:
    /// There is a shading for each of the corners.
    PolygonShading(std::span<const Point> corners, std::span<const CornerShading> shadings, int material);

    Shading of(const Triangle& triangle) const;

private:
    std::map<std::tuple<float, float, float>, CornerShading> byPlace_;
    int material_;
};

/// Null if no triangle is smooth or has a material.
std::shared_ptr<const Appearance> appearanceOf(Appearance appearance);

/// Covers a polygon, concave or not, with triangles that stay inside its outline.
std::vector<Triangle> triangulate(std::span<const Point> polygon);

} // namespace tiltlab::rolling
