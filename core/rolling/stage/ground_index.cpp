#include "core/rolling/stage/ground_index.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tiltlab::rolling {
namespace {

/// In cells. Spans are widened by this, so that rounding never hides a facet from a cell that it touches.
constexpr double slack = 1e-6;

/// Twice the signed area of (a, b, p) from above. Swapping a and b negates it exactly, so that no point
/// slips between two triangles that share an edge.
double side(Point a, Point b, double x, double y) {
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

/// Bullet's rays, which the weight study's probes were, meet a triangle where no barycentric coordinate is
/// under -0.0001 (btTriangleRaycastCallback). That is this slightly larger triangle.
Triangle asRaysSeeIt(const Triangle& triangle) {
    constexpr double tolerance = 1e-4;
    Triangle grown = triangle;
    for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
        const double sum = double{triangle[0].*axis} + triangle[1].*axis + triangle[2].*axis;
        for (Point& corner : grown) {
            corner.*axis = static_cast<float>(corner.*axis + tolerance * (3.0 * corner.*axis - sum));
        }
    }
    return grown;
}

} // namespace

bool GroundIndex::Facet::contains(double x, double y) const {
    const auto& [a, b, c] = corners;
    return side(a, b, x, y) >= 0 && side(b, c, x, y) >= 0 && side(c, a, x, y) >= 0;
}

bool GroundIndex::Facet::crosses(double x, double y, double bottom, double top) const {
    if (high < bottom || low > top || !contains(x, y)) {
        return false;
    }
    if (low >= bottom && high <= top) {
        return true;
    }
    const auto& [a, b, c] = corners;
    const double weightA = side(b, c, x, y);
    const double weightB = side(c, a, x, y);
    const double weightC = side(a, b, x, y);
    const double z = (weightA * a.z + weightB * b.z + weightC * c.z) / (weightA + weightB + weightC);
    return z >= bottom && z <= top;
}

GroundIndex::GroundIndex(const Mesh& mesh) {
    Bounds bounds;
    for (const Triangle& triangle : mesh) {
        if (const double turn = side(triangle[0], triangle[1], triangle[2].x, triangle[2].y); turn != 0) {
            const auto [a, b, c] = asRaysSeeIt(triangle);
            std::ranges::for_each(std::array{a, b, c}, [&](Point corner) { bounds.include(corner); });
            facets_.push_back({turn > 0 ? Triangle{a, b, c} : Triangle{a, c, b}, std::min({a.z, b.z, c.z}),
                               std::max({a.z, b.z, c.z})});
        }
    }
    if (facets_.empty()) {
        return;
    }

    // Fine cells are mostly all ground or all air. Long thin triangles would each fill thousands of them,
    // so the grid is coarsened until its memory is in proportion to the mesh.

    const double width = double{bounds.max.x} - bounds.min.x;
    const double depth = double{bounds.max.y} - bounds.min.y;
    const double cells = 65536 + 2 * static_cast<double>(facets_.size());
    double cellSize = std::max(std::sqrt(width * depth / cells), std::max(width, depth) / cells);
    layGrid(bounds, cellSize);
    while (!fitsIn(1'000'000 + 16 * facets_.size())) {
        cellSize *= 2;
        layGrid(bounds, cellSize);
    }
    fillCells();
}

void GroundIndex::layGrid(const Bounds& bounds, double cellSize) {
    originX_ = bounds.min.x;
    originY_ = bounds.min.y;
    cellsPerMetre_ = 1 / cellSize;
    columns_ = static_cast<int>((bounds.max.x - originX_) * cellsPerMetre_) + 1;
    rows_ = static_cast<int>((bounds.max.y - originY_) * cellsPerMetre_) + 1;
}

std::vector<GroundIndex::Span> GroundIndex::spansOf(const Facet& facet) const {
    std::array<double, 3> xs{};
    std::array<double, 3> ys{};
    for (std::size_t i = 0; i < 3; ++i) {
        xs[i] = (facet.corners[i].x - originX_) * cellsPerMetre_;
        ys[i] = (facet.corners[i].y - originY_) * cellsPerMetre_;
    }
    const auto index = [](double at, int count) { return std::clamp(static_cast<int>(at), 0, count - 1); };
    const auto [south, north] = std::ranges::minmax(ys);

    std::vector<Span> spans;
    for (int row = index(south - slack, rows_); row <= index(north + slack, rows_); ++row) {
        double west = columns_;
        double east = 0;
        for (std::size_t from = 0; from < 3; ++from) { // each edge, cut to this row
            const std::size_t to = (from + 1) % 3;
            const double bottom = std::max(std::min(ys[from], ys[to]), row - 2 * slack);
            const double top = std::min(std::max(ys[from], ys[to]), row + 1 + 2 * slack);
            if (bottom > top || ys[from] == ys[to]) {
                continue; // a level edge's ends belong to the other two
            }
            for (const double y : {bottom, top}) {
                const double x = std::lerp(xs[from], xs[to], (y - ys[from]) / (ys[to] - ys[from]));
                west = std::min(west, x);
                east = std::max(east, x);
            }
        }
        if (west <= east) {
            spans.push_back({row, index(west - slack, columns_), index(east + slack, columns_)});
        }
    }
    return spans;
}

bool GroundIndex::fitsIn(std::size_t budget) const {
    std::size_t entries = 0;
    for (const Facet& facet : facets_) {
        for (const Span& span : spansOf(facet)) {
            entries += span.last - span.first + 1;
        }
        if (entries > budget) {
            return false;
        }
    }
    return true;
}

void GroundIndex::fillCells() {
    const auto forEachTouchedCell = [&](const auto& visit) {
        for (std::uint32_t facet = 0; facet < facets_.size(); ++facet) {
            for (const Span& span : spansOf(facets_[facet])) {
                for (int column = span.first; column <= span.last; ++column) {
                    visit(facet, column, span.row);
                }
            }
        }
    };
    const auto covers = [&](const Facet& facet, int column, int row) {
        const double west = originX_ + (column - slack) / cellsPerMetre_;
        const double east = originX_ + (column + 1 + slack) / cellsPerMetre_;
        const double south = originY_ + (row - slack) / cellsPerMetre_;
        const double north = originY_ + (row + 1 + slack) / cellsPerMetre_;
        return facet.contains(west, south) && facet.contains(east, south) && facet.contains(west, north) &&
               facet.contains(east, north);
    };

    // A counting sort: first each cell's end, which moves down to its start as its entries are placed.
    firstEntry_.assign(static_cast<std::size_t>(columns_) * rows_ + 1, 0);
    forEachTouchedCell([&](std::uint32_t, int column, int row) { ++firstEntry_[row * columns_ + column]; });
    std::partial_sum(firstEntry_.begin(), firstEntry_.end(), firstEntry_.begin());
    entries_.resize(firstEntry_.back());
    forEachTouchedCell([&](std::uint32_t facet, int column, int row) {
        entries_[--firstEntry_[row * columns_ + column]] = {facet, covers(facets_[facet], column, row)};
    });
}

} // namespace tiltlab::rolling
