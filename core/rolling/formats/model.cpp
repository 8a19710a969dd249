#include "core/rolling/formats/model.h"

#include "core/base/error.h"
#include "core/base/pattern.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab::rolling {

Eigen::Matrix3d standing(UpAxis up) {
    if (up == UpAxis::Y) {
        return Eigen::Matrix3d{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    }
    return up == UpAxis::X ? Eigen::Matrix3d{{0, 0, -1}, {0, 1, 0}, {1, 0, 0}} : Eigen::Matrix3d::Identity();
}

void refuseTooManyTriangles() {
    throw InputError("it has more than the limit of " + counted(maxTriangles, "triangle"));
}

PolygonShading::PolygonShading(std::span<const Point> corners, std::span<const CornerShading> shadings,
                               int material)
    : material_(material) {
    const auto isAsTheFirst = [&](const CornerShading& corner) {
        return corner.normal == shadings.front().normal;
    };
    const bool isPlain = material < 0 && std::ranges::all_of(shadings, isAsTheFirst);
    for (std::size_t i = 0; i < corners.size() && !isPlain; ++i) {
        byPlace_[{corners[i].x, corners[i].y, corners[i].z}] = shadings[i];
    }
}

Shading PolygonShading::of(const Triangle& triangle) const {
    Shading shading{.material = material_};
    for (std::size_t i = 0; i < 3; ++i) {
        if (const auto corner = byPlace_.find({triangle[i].x, triangle[i].y, triangle[i].z});
            corner != byPlace_.end()) {
            shading.normals[i] = corner->second.normal;
            shading.uvs[i] = corner->second.uv;
        }
    }
    return shading;
}

std::shared_ptr<const Appearance> appearanceOf(Appearance appearance) {
    return appearance.triangles.empty() ? nullptr : std::make_shared<Appearance>(std::move(appearance));
}

int Model::addMaterial(Material material, std::string textureFile) {
    appearance.materials.push_back(std::move(material));
    textureFiles.push_back(std::move(textureFile));
    return static_cast<int>(textureFiles.size()) - 1;
}

void Model::addVisible(const Triangle& triangle, Colour colour, Shading shading) {
    if (visible.size() == maxTriangles) {
        refuseTooManyTriangles();
    }
    if (shading.normals[0] == shading.normals[1] && shading.normals[1] == shading.normals[2]) {
        shading.normals = {};
    }
    if (!appearance.triangles.empty() || shading.material >= 0 || shading.normals != Shading().normals) {
        appearance.triangles.resize(visible.size());
        appearance.triangles.push_back(shading);
    }
    visible.push_back(triangle);
    colours.push_back(colour);
}

void Model::addCollision(const Triangle& triangle) {
    if (collision.size() == maxTriangles) {
        refuseTooManyTriangles();
    }
    collision.push_back(triangle);
}

void Model::addMarker(bool isGoal, const Affine& node, std::size_t first) {
    constexpr std::size_t mostMarkers = 1000;
    if (markers.size() == mostMarkers) {
        throw InputError("it has more than the limit of 1,000 nodes called start or goal");
    }
    Marker marker{isGoal, toPoint(Vec3(node.translation())),
                  static_cast<float>(node.linear().colwise().norm().mean())};
    if (const Bounds own = boundsOf(std::span(visible).subspan(first)); !own.empty()) {
        marker.position = toPoint((toVector(own.min) + toVector(own.max)) / 2);
        marker.radius = static_cast<float>((toVector(own.max) - toVector(own.min)).maxCoeff() / 2);
    }
    markers.push_back(marker);
    visible.resize(first);
    colours.resize(first);
    appearance.triangles.resize(std::min(appearance.triangles.size(), first));
}

void Model::transform(const Affine& by) {
    const auto place = [&](Point& point) {
        const Vec3 placed = by * toVector(point);
        if (!(placed.array().abs() <= maxCoordinate).all()) { // also true for NaN
            throw InputError(
                fmt::format("the vertex ({}, {}, {}) does not come to lie within {} m of the origin", point.x,
                            point.y, point.z, maxCoordinate));
        }
        point = toPoint(placed);
    };
    const bool mirrored = by.linear().determinant() < 0;
    const Eigen::Matrix3d ofNormals = by.linear().inverse().transpose();
    for (Shading& shading : appearance.triangles) {
        std::ranges::for_each(shading.normals, [&](Point& normal) {
            normal = toPoint((ofNormals * toVector(normal)).normalized());
        });
        std::swap(shading.normals[0], shading.normals[mirrored ? 1 : 0]);
        std::swap(shading.uvs[0], shading.uvs[mirrored ? 1 : 0]);
    }
    for (Mesh* mesh : {&visible, &collision}) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < mesh->size(); ++i) {
            Triangle triangle = (*mesh)[i];
            std::ranges::for_each(triangle, place);
            std::swap(triangle[0], triangle[mirrored ? 1 : 0]);
            if (area(triangle) > 0) {
                if (mesh == &visible) {
                    colours[kept] = colours[i];
                }
                if (mesh == &visible && !appearance.triangles.empty()) {
                    appearance.triangles[kept] = appearance.triangles[i];
                }
                (*mesh)[kept++] = triangle;
            }
        }
        mesh->resize(kept);
    }
    colours.resize(visible.size());
    appearance.triangles.resize(std::min(appearance.triangles.size(), visible.size()));
    for (Marker& marker : markers) {
        place(marker.position);
        marker.radius = static_cast<float>(
            std::clamp(marker.radius * by.linear().colwise().norm().mean(), 0.001, maxCoordinate));
    }
}

std::optional<bool> markerNamed(std::string_view name, int simulationVersion) {
    const std::string word = lowerCase(name);
    const bool isGoal = word.starts_with("goal");
    const char* pattern = simulationVersion >= since::enginesMeshLayouts
                              ? R"((?:start|goal)(?:[._ ]?\d+| ?\((?:\d+|clone)\)){0,3})"
                              : R"((?:start|goal)(?:[._]\d+)?)";
    return (isGoal || word.starts_with("start")) && groupsIn(word, pattern) ? std::optional(isGoal)
                                                                            : std::nullopt;
}

Colour colourOf(double red, double green, double blue) {
    const auto byte = [](double part) {
        return static_cast<Colour>(std::lround(255 * std::fmin(std::fmax(part, 0), 1)));
    };
    return 0xFF000000U | byte(red) << 16U | byte(green) << 8U | byte(blue);
}

} // namespace tiltlab::rolling
