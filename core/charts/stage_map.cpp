#include "core/charts/stage_map.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tiltlab {
namespace {

void addRing(Panel& panel, const Shape& shape) {
    constexpr int sides = 24;
    const XY centre{shape.position.x, shape.position.y};
    const auto corner = [&](int index) {
        const double angle = 2 * std::numbers::pi * index / sides;
        return centre + XY{std::cos(angle), std::sin(angle)} * shape.radius;
    };
    for (int side = 0; side < sides; ++side) {
        panel.guides.push_back({corner(side), corner(side + 1)});
    }
    if (shape.purpose != Purpose::Pickup) {
        panel.captions.push_back({.at = corner(0), .text = shape.name, .away = {1, 0}, .minor = true});
    }
}

} // namespace

void drawStageMap(Chart& chart, Panel& panel, const Scene& scene) {
    const Bounds bounds = boundsOf(scene);
    Layer ground{LayerKind::Ground};
    for (const Shape& shape : scene) {
        if (!shape.mesh) {
            addRing(panel, shape);
            continue;
        }
        for (const auto& [a, b, c] : *shape.mesh) {
            const double height = (a.z + b.z + c.z) / 3 - bounds.min.z;
            ground.marks.push_back({.colour = height / std::max(bounds.max.z - bounds.min.z, 1e-3F),
                                    .points = {static_cast<std::uint32_t>(chart.points.size()), 3}});
            chart.points.insert(chart.points.end(), {{a.x, a.y}, {b.x, b.y}, {c.x, c.y}});
        }
    }
    std::ranges::stable_sort(ground.marks, {}, &Mark::colour);
    panel.layers.push_back(std::move(ground));

    const double margin = 0.08 * std::max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    panel.equalAspect = true;
    panel.x = {{"$x$ (m)"}, bounds.min.x - margin, bounds.max.x + margin};
    panel.y = {{"$y$ (m)"}, bounds.min.y - margin, bounds.max.y + margin};
}

Chart stageChart(const Stage& stage) {
    Chart chart{.title = stage.name(), .caption = "The stage " + stage.name() + ", seen from above."};
    drawStageMap(chart, chart.panels.emplace_back(), stage.scene());
    return chart;
}

} // namespace tiltlab
