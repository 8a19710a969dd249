// The layout of Neverball's .sol files, versions 7 to 9. Y is up.
#pragma once

#include "core/world/scene.h"

#include <map>
#include <span>
#include <string_view>

namespace tiltlab::rolling {

/// Its indices are as the file has them, and are to be followed only through `at` and `within`.
struct SolFile {
    struct Range {
        std::int32_t first = 0;
        std::int32_t count = 0;
    };
    struct Material {
        std::array<float, 4> diffuse{};
        std::string name;
        std::uint32_t flags = 0;

        bool mirrorsItsTexture() const { return (flags & 16U) != 0; }
        bool isDecal() const { return (flags & 32U) != 0; }
    };

    struct Corner {
        std::int32_t uv = 0;
        std::int32_t side = 0; ///< whose normal it has
        std::int32_t vertex = 0;
    };

    struct Side {
        Point normal;
        float distance = 0;
    };
    struct Face {
        std::int32_t material = 0;
        std::array<std::int32_t, 3> corners{};
    };
    /// A convex solid. Its ranges are of `indices`.
    struct Lump {
        std::int32_t flags = 0;
        Range vertices, edges, faces, sides;

        bool isSolid() const { return (static_cast<std::uint32_t>(flags) & 1U) == 0; }
    };
    struct Path {
        Point position;
        float seconds = 0;
        std::int32_t next = 0;
        bool enabled = true;
        bool smooth = true;
        std::array<float, 4> rotation{1, 0, 0, 0};
    };
    struct Body {
        std::int32_t slidePath = -1;
        std::int32_t turnPath = -1;
        std::int32_t node = -1;
        Range lumps;
        Range faces; ///< of `indices`
    };
    /// A coin, a goal, a teleporter, a switch or a ball.
    struct Thing {
        Point position;
        float radius = 0;
        Point exit;
        std::int32_t kind = 0;  ///< of an item; 1 is a coin
        std::int32_t value = 0; ///< of a coin, or a switch's path
        float seconds = 0;
        bool on = false;
        bool hidden = false;
        std::int32_t carrier = -1; ///< a path
    };

    std::map<std::string, std::string> dictionary;
    std::vector<Material> materials;
    std::vector<Point> vertices;
    std::vector<Side> sides;
    std::vector<std::array<float, 2>> uvs;
    std::vector<Corner> corners;
    std::vector<Face> faces;
    std::vector<Lump> lumps;
    std::vector<Path> paths;
    std::vector<Body> bodies;
    std::vector<Thing> items, goals, teleporters, switches, balls;
    std::vector<std::int32_t> indices;
    bool hasCarriers = false; ///< paths that carry things or other paths, which came with version 9

    [[noreturn]] static void refuseIndex();

    template <class Item>
    static std::span<const Item> within(const std::vector<Item>& items, Range range) {
        if (range.count < 0 ||
            (range.count > 0 &&
             (range.first < 0 || std::int64_t{range.first} + range.count > std::ssize(items)))) {
            refuseIndex();
        }
        return range.count == 0 ? std::span<const Item>()
                                : std::span(items).subspan(range.first, range.count);
    }

    template <class Item>
    static const Item& at(const std::vector<Item>& items, std::int32_t index) {
        return within(items, {index, 1}).front();
    }
};

SolFile parseSol(std::string_view bytes);

} // namespace tiltlab::rolling
