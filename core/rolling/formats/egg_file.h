// The syntax of Panda3D's EGG files: one file's groups and polygons, as written.
#pragma once

#include "core/rolling/formats/model.h"

#include <map>
#include <unordered_map>

namespace tiltlab::rolling {

struct EggVertex {
    Point position;
    Colour colour = noColour;
    CornerShading shading;
};

struct EggPool {
    std::string name;
    bool defined = false; ///< a pool may come after its use
    std::unordered_map<std::int64_t, EggVertex> vertices;
};

struct EggFace {
    enum class Kind : std::uint8_t { Polygon, Strip, Fan };

    Kind kind = Kind::Polygon;
    int line = 0;
    std::size_t pool = 0;
    std::vector<std::int64_t> vertices;
    Colour colour = noColour;
    std::string material;
    std::string texture; ///< its first
};

/// What a <Collide> or an <ObjectType> makes of a group and all that it holds.
struct EggRole {
    bool visible = true;
    bool solid = false;
    std::string leftOut; ///< what kind of collision it is, if Tiltlab has no use for it
};

struct EggGroup {
    std::string name;
    bool instance = false; ///< its vertices are local; those of a plain group are not
    Affine transform = Affine::Identity();
    std::optional<EggRole> role;
    std::vector<EggFace> faces;
    std::vector<std::size_t> children;
    Names references; ///< to other groups
    Names files;
};

struct EggFile {
    Eigen::Matrix3d toZUp = standing(UpAxis::Y);
    std::vector<EggGroup> groups; ///< the first is the file itself
    std::map<std::string, std::size_t> groupsByName;
    std::vector<EggPool> pools;
    std::map<std::string, Colour> materials;
    std::map<std::string, std::string> textures; ///< their files
    Names leftOut;                               ///< kinds of geometry that Tiltlab does not read
};

/// `bytes` may be packed with zlib or gzip. Errors have the line.
EggFile parseEgg(std::string_view bytes);

} // namespace tiltlab::rolling
