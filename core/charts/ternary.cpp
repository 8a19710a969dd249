// The ternary heatmap: a hexagon for each blend of three weights.
#include "core/charts/chart_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace tiltlab {
namespace {

using Weights = std::array<double, 3>;
using Steps = std::array<int, 3>;

/// Where each weight is 1: the first at the top, then counter-clockwise.
constexpr std::array<XY, 3> corners{{{0.5, std::numbers::sqrt3 / 2}, {0, 0}, {1, 0}}};
constexpr int finestGrid = 2000;
constexpr int mostUsualBins = 20; // for weights that lie on no grid

XY placeOf(const Weights& weights) {
    return corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2];
}

/// The weights in which number `own` is `value`, the next is `next`, and the last makes up the sum.
Weights cyclic(std::size_t own, double value, double next) {
    Weights weights{};
    weights.at(own) = value;
    weights.at((own + 1) % 3) = next;
    weights.at((own + 2) % 3) = 1 - value - next;
    return weights;
}

bool isWhole(double number) {
    return std::abs(number - std::rint(number)) < 1e-6;
}

/// The coarsest grid on which all the blends lie, or 0.
int gridOf(const std::set<Weights>& blends) {
    for (int steps = 1; steps <= finestGrid; ++steps) {
        const auto fits = [&](const Weights& blend) {
            return isWhole(blend[0] * steps) && isWhole(blend[1] * steps);
        };
        if (std::ranges::all_of(blends, fits)) {
            return steps;
        }
    }
    return 0;
}

/// The nearest point of the grid: round each weight, and let the one that moved most make up the sum.
Steps nearestSteps(const Weights& weights, int grid) {
    Steps steps{};
    Weights moved{};
    for (std::size_t i = 0; i < 3; ++i) {
        steps[i] = static_cast<int>(std::lrint(weights[i] * grid));
        moved[i] = std::abs(steps[i] - weights[i] * grid);
    }
    steps.at(std::ranges::max_element(moved) - moved.begin()) += grid - steps[0] - steps[1] - steps[2];
    return steps;
}

/// The grid of blends that were rounded to two or more decimals, as thirds must be; or 0. It must keep them
/// apart, and they must fill half of it.
int roundedGridOf(const std::set<Weights>& blends, double lastDecimal) {
    constexpr double mostError = 0.1; // of a step
    for (int grid = 2;
         grid * lastDecimal <= mostError && std::cmp_less_equal((grid + 1) * (grid + 2), 4 * blends.size());
         ++grid) {
        std::set<Steps> taken;
        const auto fits = [&](const Weights& blend) {
            const Steps steps = nearestSteps(blend, grid);
            const auto near = [&](std::size_t i) {
                return std::abs(blend.at(i) - static_cast<double>(steps.at(i)) / grid) <= lastDecimal;
            };
            return near(0) && near(1) && near(2) && taken.insert(steps).second;
        };
        if (std::ranges::all_of(blends, fits)) {
            return grid;
        }
    }
    return 0;
}

/// The unit of the last decimal that any of the weights has, down to a millionth.
double lastDecimalOf(const std::vector<const ColumnData*>& axes, Row rows) {
    double scale = 1;
    for (const ColumnData* weights : axes) {
        for (Row row = 0; row < rows; ++row) {
            while (scale < 1e6 && std::isfinite((*weights)[row]) && !isWhole((*weights)[row] * scale)) {
                scale *= 10;
            }
        }
    }
    return 1 / scale;
}

std::array<XY, 6> hexagon(XY centre, int grid) {
    std::array<XY, 6> points{};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double angle = (static_cast<double>(i) + 0.5) * std::numbers::pi / 3;
        points[i] = centre + XY{std::cos(angle), std::sin(angle)} * (1 / std::numbers::sqrt3 / grid);
    }
    return points;
}

/// Each weight's ticks lie on the edge that leads to its corner, and each points along the line on which that
/// weight has the tick's value. The frame stands off far enough to leave the outermost cells whole.
void addFrame(const ChartBuilder& builder, Panel& panel, const std::vector<const ColumnData*>& axes,
              int grid) {
    const double out = 2.0 / 3 / grid + 0.006;
    for (std::size_t own = 0; own < 3; ++own) {
        const auto onFrame = [&](double value) { return placeOf(cyclic(own, value, -out)); };
        const XY along = corners.at((own + 2) % 3) - corners.at((own + 1) % 3);
        panel.guides.push_back({onFrame(-out), onFrame(1 + 2 * out)});
        for (int fifth = 0; fifth <= 5; ++fifth) {
            const double value = fifth / 5.0;
            const XY tip = onFrame(value) + along * 0.022;
            panel.guides.push_back({onFrame(value), tip});
            panel.guides.push_back({onFrame(value), placeOf(cyclic(own, value, 1 - value + out)), true});
            panel.captions.push_back({.at = tip, .text = toText(value), .away = along, .minor = true});
        }
        const XY middle = onFrame((1 + out) / 2);
        const XY outward = placeOf(cyclic(own, 0.5, 0)) - corners.at((own + 1) % 3);
        panel.captions.push_back({.at = middle,
                                  .text = builder.labelOf(*axes[own]).text,
                                  .away = outward * (2 / std::numbers::sqrt3),
                                  .distance = own == 2 ? 1.5 : 2.1,
                                  .degrees = std::array{60.0, -60.0, 0.0}.at(own),
                                  .room = 0.95,
                                  .subject = axes[own]->name});
    }
    panel.framed = false;
    panel.equalAspect = true;
    panel.x = {.min = placeOf(cyclic(1, 1 + 2 * out, -out)).x,
               .max = placeOf(cyclic(2, 1 + 2 * out, -out)).x};
    panel.y = {.min = placeOf(cyclic(0, -out, 0)).y, .max = placeOf(cyclic(0, 1 + 2 * out, -out)).y};
}

} // namespace

void buildTernary(ChartBuilder& builder) {
    const auto axes =
        builder.numericAxes(3, "a ternary heatmap needs three different weights, such as w1, w2 and w3");
    const auto sumOf = [&](Row row) { return (*axes[0])[row] + (*axes[1])[row] + (*axes[2])[row]; };
    const auto sharesOf = [&](Row row) {
        const double sum = sumOf(row);
        return Weights{(*axes[0])[row] / sum, (*axes[1])[row] / sum, (*axes[2])[row] / sum};
    };
    Rows rows = builder.usableRows(builder.spec.x);
    const auto outside = std::ranges::stable_partition(
        rows, [&](Row row) { return sumOf(row) > 0 && std::ranges::min(sharesOf(row)) >= 0; });
    builder.leaveOut(outside, "weights that are negative or all zero");
    rows.erase(outside.begin(), outside.end());
    // The grid is that of all runs, so that a filter never changes the cells' size.
    std::set<Weights> blends;
    for (Row row = 0; row < builder.table.size(); ++row) {
        if (sumOf(row) > 0 && (row == 0 || sharesOf(row) != sharesOf(row - 1))) {
            blends.insert(sharesOf(row));
        }
    }
    const double lastDecimal = lastDecimalOf(axes, builder.table.size());
    const int exact = gridOf(blends);
    const int rounded = builder.spec.bins > 0 ? 0 : roundedGridOf(blends, lastDecimal);
    const bool isRounded = rounded > 0 && rounded != exact;
    // Otherwise about two blends to a cell.
    const int usual = std::clamp(static_cast<int>(std::sqrt(blends.size())), 2, mostUsualBins);
    const std::array grids{builder.spec.bins, rounded, exact, usual};
    const int grid = *std::ranges::find_if(grids, [](int steps) { return steps > 0; });
    const double slack = isRounded ? 2 * lastDecimal : 1e-9;
    const bool asShares =
        std::ranges::any_of(rows, [&](Row row) { return std::abs(sumOf(row) - 1) > slack; });
    if (asShares) {
        builder.remark("The weights are shown as shares of their sum");
    }
    if (!isRounded && (exact == 0 || grid % exact != 0)) {
        builder.remark(fmt::format("Each run is in the nearest cell of a grid of 1/{}", grid));
    }

    builder.colourByMetric();
    builder.chart.takesNumbers = builder.chart.key.kind == KeyKind::Scale;
    builder.split(rows, ChartBuilder::Apart::InPanels);
    builder.setDataColumns({axes[0]->name, axes[1]->name, axes[2]->name, "n", "value"});
    for (const Group& group : builder.panelGroups(rows)) {
        std::map<Steps, Rows> cells;
        for (auto cell = cells.end(); const Row row : group.rows) { // repeats follow each other
            cell = cells.try_emplace(cell, nearestSteps(sharesOf(row), grid));
            cell->second.push_back(row);
        }
        Panel& panel = builder.addPanel(group);
        addFrame(builder, panel, axes, grid);
        Layer& layer = panel.layers.emplace_back();
        for (const auto& [steps, members] : cells) {
            const auto fraction = [grid](int count) { return static_cast<double>(count) / grid; };
            const Weights weights{fraction(steps[0]), fraction(steps[1]), fraction(steps[2])};
            const XY at = placeOf(weights);
            const auto stated = [&](std::size_t i) {
                return isRounded && !asShares ? (*axes[i])[members.front()] : weights.at(i);
            };
            builder.addCell(layer, at, members, hexagon(at, grid), {stated(0), stated(1), stated(2)});
        }
    }
}

} // namespace tiltlab
