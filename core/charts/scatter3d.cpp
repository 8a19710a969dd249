// The thesis's own heatmap: a dot for each setting in a cube of three parameters, seen from any side.
#include "core/charts/chart_builder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace tiltlab {
namespace {

/// A point of the cube, with each coordinate from 0 to 1.
using Corner = std::array<double, 3>;

/// A parallel projection about the cube's centre.
class View {
public:
    View(double azimuth, double elevation) {
        const double turn = azimuth * std::numbers::pi / 180;
        const double rise = elevation * std::numbers::pi / 180;
        right_ = {-std::sin(turn), std::cos(turn), 0};
        up_ = {-std::sin(rise) * std::cos(turn), -std::sin(rise) * std::sin(turn), std::cos(rise)};
        toward_ = {std::cos(rise) * std::cos(turn), std::cos(rise) * std::sin(turn), std::sin(rise)};
    }

    XY place(const Corner& point) const { return {along(right_, point), along(up_, point)}; }
    double nearness(const Corner& point) const { return along(toward_, point); }

private:
    static double along(const Corner& direction, const Corner& point) {
        return direction[0] * (point[0] - 0.5) + direction[1] * (point[1] - 0.5) +
               direction[2] * (point[2] - 0.5);
    }

    Corner right_{};
    Corner up_{};
    Corner toward_{};
};

struct Extent {
    double least = 0;
    double most = 1;
};

/// Draws the four edges along an axis, and labels the lowest of them, or for the upright axis the leftmost.
void addAxis(Panel& panel, const View& view, std::size_t axis, const Label& label, Extent extent) {
    const auto pointOn = [&](int edge, double fraction) {
        Corner point{};
        point.at(axis) = fraction;
        point.at((axis + 1) % 3) = edge % 2 == 0 ? 0 : 1;
        point.at((axis + 2) % 3) = edge < 2 ? 0 : 1;
        return view.place(point);
    };
    constexpr std::array edges{0, 1, 2, 3};
    const int labelled = std::ranges::min(
        edges, {}, [&](int edge) { return axis == 2 ? pointOn(edge, 0.5).x : pointOn(edge, 0.5).y; });
    for (const int edge : edges) {
        panel.guides.push_back({pointOn(edge, 0), pointOn(edge, 1), edge != labelled});
    }

    const XY middle = pointOn(labelled, 0.5);
    const XY away = axis == 2 ? XY{-1, 0} : middle * (1 / std::max(std::hypot(middle.x, middle.y), 1e-6));
    panel.captions.push_back({.at = middle,
                              .text = label.text,
                              .away = away,
                              .distance = axis == 2 ? 2.8 : 2,
                              .degrees = axis == 2 ? 90.0 : 0.0,
                              .room = axis == 2 ? 0.9 : 0.6,
                              .subject = label.subject});
    for (const double fraction : {0.0, 0.5, 1.0}) {
        const XY at = pointOn(labelled, fraction);
        panel.guides.push_back({at, at + away * 0.03});
        panel.captions.push_back({.at = at + away * 0.03,
                                  .text = rounded(std::lerp(extent.least, extent.most, fraction)),
                                  .away = away,
                                  .minor = true});
    }
}

} // namespace

void buildScatter3d(ChartBuilder& builder) {
    const auto axes = builder.numericAxes(3, "a 3D scatter needs three different columns of numbers");
    const Rows rows = builder.usableRows(builder.spec.x);
    if (rows.empty()) {
        return;
    }
    std::array<Extent, 3> extents;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [least, most] = std::ranges::minmax(presentCells(*axes[axis], rows));
        extents[axis] = most > least ? Extent{least, most} : Extent{least - 0.5, most + 0.5};
    }
    const auto cornerOf = [&](const Group& setting) {
        Corner point{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            point[axis] =
                (setting.key[axis] - extents[axis].least) / (extents[axis].most - extents[axis].least);
        }
        return point;
    };

    const View view(builder.spec.azimuth, builder.spec.elevation);
    builder.colourByMetric();
    builder.split(rows, ChartBuilder::Apart::InPanels);
    builder.setDataColumns({axes[0]->name, axes[1]->name, axes[2]->name, "n", "value"});
    for (const Group& group : builder.panelGroups(rows)) {
        Panel& panel = builder.addPanel(group);
        panel.framed = false;
        panel.equalAspect = true;
        // Room for the cube from every side, so that it keeps its size as it turns.
        panel.x = {.min = -std::numbers::sqrt2 / 2, .max = std::numbers::sqrt2 / 2};
        panel.y = {.min = -std::numbers::sqrt3 / 2, .max = std::numbers::sqrt3 / 2};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            addAxis(panel, view, axis, builder.labelOf(*axes[axis]), extents[axis]);
        }

        std::vector<Group> settings = groupRows(builder.table, group.rows, builder.spec.x);
        std::ranges::stable_sort(settings, {},
                                 [&](const Group& setting) { return view.nearness(cornerOf(setting)); });
        Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Dots});
        for (const Group& setting : settings) {
            builder.addCell(layer, view.place(cornerOf(setting)), setting.rows, {},
                            {setting.key.begin(), setting.key.end()});
        }
    }
}

} // namespace tiltlab
