#include "core/rolling/stage/primitives.h"

#include "core/rolling/geometry/vectors.h"

#include <fmt/core.h>

#include <numbers>

namespace tiltlab::rolling {

Model primitive(const std::string& shape, const Triple& size) {
    constexpr int cylinderSides = 48;
    std::vector<Vec2> outline{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    if (shape == "cylinder") {
        outline.resize(cylinderSides);
        for (int side = 0; side < cylinderSides; ++side) {
            const double angle = 2 * std::numbers::pi * side / cylinderSides;
            outline[side] = Vec2(std::cos(angle), std::sin(angle)) / 2;
        }
    }
    std::vector<Point> bottom;
    std::vector<Point> top;
    for (const Vec2& corner : outline) {
        bottom.push_back(toPoint(Vec3(corner.x() * size[0], corner.y() * size[1], -size[2] / 2)));
        top.push_back({bottom.back().x, bottom.back().y,
                       static_cast<float>(size[2] * (shape == "ramp" ? corner.y() : 0.5))});
    }
    Model model;
    const auto addFace = [&](const std::vector<Point>& face) {
        std::ranges::for_each(triangulate(face),
                              [&](const Triangle& triangle) { model.addVisible(triangle, noColour); });
    };
    addFace(top);
    addFace({bottom.rbegin(), bottom.rend()});
    for (std::size_t from = 0; from < top.size(); ++from) {
        const std::size_t to = (from + 1) % top.size();
        addFace({bottom[from], bottom[to], top[to], top[from]});
    }
    return model;
}

Colour colourNamed(const std::string& text) {
    if (text.size() != 7 || text.front() != '#' ||
        text.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos) {
        throw InputError(fmt::format("a colour is written as \"#3a7bd5\", not '{}'", text));
    }
    return 0xFF000000U | static_cast<Colour>(std::stoul(text.substr(1), nullptr, 16));
}

} // namespace tiltlab::rolling
