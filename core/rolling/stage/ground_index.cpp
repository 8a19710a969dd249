#include "core/rolling/stage/ground_index.h"

#include "core/base/system.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

namespace tiltlab::rolling {
namespace {

/// In cells. Spans are widened by this, so that rounding never hides a facet from a cell that it touches.
constexpr double slack = 1.0 / 256;
/// In cells. Within this, single precision rounds by far less than the slack.
constexpr double widestFastRing = 2000;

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

/// The x and y of one end, and of the other.
using Edge = std::array<float, 4>;

/// The edges that, seen from above, have triangles on one side only.
std::vector<Edge> rimsOf(const Mesh& mesh) {
    std::array<std::vector<Edge>, 2> sides; // with a triangle on their left, and on their right
    for (const Triangle& corners : mesh) {
        const double turn = side(corners[0], corners[1], corners[2].x, corners[2].y);
        for (std::size_t i = 0; i < 3 && turn != 0; ++i) {
            const Point from = corners[i];
            const Point to = corners[(i + 1) % 3];
            const Edge forth{from.x, from.y, to.x, to.y};
            const Edge back{to.x, to.y, from.x, from.y};
            sides[(forth < back) == (turn > 0) ? 0 : 1].push_back(std::min(forth, back));
        }
    }
    for (std::vector<Edge>& edges : sides) {
        std::ranges::stable_sort(edges);
        edges.erase(std::ranges::unique(edges).begin(), edges.end());
    }
    std::vector<Edge> rims;
    std::ranges::set_symmetric_difference(sides[0], sides[1], std::back_inserter(rims));
    return rims;
}

} // namespace

bool GroundIndex::Facet::contains(double x, double y) const {
    const auto& [a, b, c] = corners;
    return side(a, b, x, y) >= 0 && side(b, c, x, y) >= 0 && side(c, a, x, y) >= 0;
}

double GroundIndex::Facet::heightAt(double x, double y) const {
    const auto& [a, b, c] = corners;
    const double weightA = side(b, c, x, y);
    const double weightB = side(c, a, x, y);
    const double weightC = side(a, b, x, y);
    return (weightA * a.z + weightB * b.z + weightC * c.z) / (weightA + weightB + weightC);
}

bool GroundIndex::Facet::crosses(double x, double y, double bottom, double top) const {
    if (high < bottom || low > top || !contains(x, y)) {
        return false;
    }
    if (low >= bottom && high <= top) {
        return true;
    }
    const double z = heightAt(x, y);
    return z >= bottom && z <= top;
}

int GroundIndex::levelOf(double z) const {
    return static_cast<int>(std::clamp((z - originZ_) * levelsPerMetre_ + 1, 0.0, topLevel + 2.0)) - 1;
}

WITH_WIDEST_VECTORS bool GroundIndex::probeRingFast(const Vec2& centre, const Vec2& along,
                                                    std::span<const ProbeBatch> batches, double low,
                                                    double high, std::uint8_t* found) const {
    const Vec2 middle = (centre - Vec2(originX_, originY_)) * cellsPerMetre_;
    const Vec2 ahead = along * cellsPerMetre_;
    const bool isInRange = ahead.lpNorm<1>() < widestFastRing && middle.lpNorm<1>() < 1e9; // false for NaN
    const int bottom = levelOf(low);
    const int top = levelOf(high);
    if (top < 0 || !isInRange) { // the first is a ball that has fallen off
        std::fill_n(found, batches.size() * ProbeBatch::size, top < 0 ? 0 : unsure);
        return top < 0;
    }
    // Counted from a cell beyond the circle, so that numbers are small and positive.
    const Eigen::Vector2i base = (middle.array() - ahead.lpNorm<1>() - 2).cast<int>();
    const Eigen::Vector2f offset = (middle - base.cast<double>()).cast<float>();
    const Eigen::Vector2f step = ahead.cast<float>();
    int all = 0;
    for (const ProbeBatch& batch : batches) { // the compiler makes vector instructions of each inner loop
        std::array<int, ProbeBatch::size> cells{};
        for (std::size_t i = 0; i < ProbeBatch::size; ++i) {
            const float x = offset.x() + batch.cosines[i] * step.x() - batch.sines[i] * step.y();
            const float y = offset.y() + batch.cosines[i] * step.y() + batch.sines[i] * step.x();
            const int column = std::min(std::max(static_cast<int>(x) + base.x(), -1), columns_);
            const int row = std::min(std::max(static_cast<int>(y) + base.y(), -1), rows_);
            cells[i] = (row + 1) * (columns_ + 2) + column + 1;
        }
        std::array<std::int32_t, ProbeBatch::size> seen{};
#pragma GCC unroll 8
        for (std::size_t i = 0; i < ProbeBatch::size; ++i) {
            seen[i] = summaries_[cells[i]];
        }
        // Narrowing to bytes in this loop would narrow its vectors too.
        for (std::size_t i = 0; i < ProbeBatch::size; ++i) {
            const int lowest = seen[i] >> 16;
            const int within =
                static_cast<int>(lowest > bottom) & static_cast<int>((seen[i] & 0xFFFF) <= top);
            const int overlaps =
                static_cast<int>(lowest <= top) & static_cast<int>((seen[i] & (open - 1)) >= bottom);
            seen[i] = unsure * overlaps - within;
        }
        std::array<std::uint8_t, ProbeBatch::size> answers{};
        for (std::size_t i = 0; i < ProbeBatch::size; ++i) {
            answers[i] = static_cast<std::uint8_t>(seen[i]);
        }
        std::memcpy(found, answers.data(), ProbeBatch::size);
        found += ProbeBatch::size;
        all |= static_cast<int>((std::bit_cast<std::uint64_t>(answers) & 0x0202020202020202U) != 0);
    }
    return all == 0;
}

GroundIndex::GroundIndex(const Mesh& mesh) {
    Bounds bounds;
    float widest = 0;
    for (const Triangle& triangle : mesh) {
        if (const double turn = side(triangle[0], triangle[1], triangle[2].x, triangle[2].y); turn != 0) {
            const auto [a, b, c] = asRaysSeeIt(triangle);
            std::ranges::for_each(std::array{a, b, c}, [&](Point corner) { bounds.include(corner); });
            widest = std::max({widest, std::max({a.x, b.x, c.x}) - std::min({a.x, b.x, c.x}),
                               std::max({a.y, b.y, c.y}) - std::min({a.y, b.y, c.y})});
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
    originZ_ = bounds.min.z - 1.0;
    levelsPerMetre_ = topLevel / (bounds.max.z + 1.0 - originZ_);
    double cellSize = std::max(std::sqrt(width * depth / cells), std::max(width, depth) / cells);
    layGrid(bounds, cellSize);
    while (!fitsIn(1'000'000 + 16 * facets_.size())) {
        cellSize *= 2;
        layGrid(bounds, cellSize);
    }
    fillCells();
    if (widest * cellsPerMetre_ <= 1000) { // cells must be far wider than the rays' tolerance
        closeSeams(mesh);
    }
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
            if (bottom > top) {
                continue;
            }
            for (const double y : {bottom, top}) {
                // Of a level edge this takes one end, and the other is the next edge's.
                const double x = ys[from] == ys[to]
                                     ? xs[from]
                                     : std::lerp(xs[from], xs[to], (y - ys[from]) / (ys[to] - ys[from]));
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

bool GroundIndex::summarize(const Facet& facet, int column, int row) {
    bool fills = true;
    double low = Bounds::far;
    double high = -Bounds::far;
    for (const double across : {column - slack, column + 1 + slack}) {
        for (const double along : {row - slack, row + 1 + slack}) {
            const double x = originX_ + across / cellsPerMetre_;
            const double y = originY_ + along / cellsPerMetre_;
            fills = fills && facet.contains(x, y);
            const double z = facet.low < facet.high ? facet.heightAt(x, y) : facet.low;
            low = std::min(low, std::fmin(std::fmax(z, facet.low), facet.high));
            high = std::max(high, std::fmax(std::fmin(z, facet.high), facet.low));
        }
    }
    constexpr double rounding = 1e-4; // m
    std::int32_t& cell = summaryOf(column, row);
    cell = std::min(cell >> 16, std::max(levelOf(low - rounding), 0)) << 16 | (fills ? 0 : cell & open) |
           std::max(cell & (open - 1), levelOf(high + rounding) + 1);
    return fills;
}

/// A cell that no one facet fills is filled all the same if it has ground at its middle and no rim runs
/// through it.
void GroundIndex::closeSeams(const Mesh& mesh) {
    std::vector<bool> onRim(firstEntry_.size());
    for (const auto& [x0, y0, x1, y1] : rimsOf(mesh)) {
        for (const Span& span : spansOf({{Point{x0, y0}, Point{x1, y1}, Point{x1, y1}}})) {
            std::fill_n(onRim.begin() + span.row * std::ptrdiff_t{columns_} + span.first,
                        span.last - span.first + 1, true);
        }
    }
    for (int row = 0; row < rows_; ++row) {
        for (int column = 0; column < columns_; ++column) {
            if (std::int32_t& cell = summaryOf(column, row);
                (cell & open) != 0 && !onRim[row * columns_ + column] &&
                hits(originX_ + (column + 0.5) / cellsPerMetre_, originY_ + (row + 0.5) / cellsPerMetre_,
                     -Bounds::far, Bounds::far)) {
                cell &= ~open;
            }
        }
    }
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
    summaries_.assign(static_cast<std::size_t>(columns_ + 2) * (rows_ + 2), emptyCell);

    // A counting sort: first each cell's end, which moves down to its start as its entries are placed.
    firstEntry_.assign(static_cast<std::size_t>(columns_) * rows_ + 1, 0);
    forEachTouchedCell([&](std::uint32_t, int column, int row) { ++firstEntry_[row * columns_ + column]; });
    std::partial_sum(firstEntry_.begin(), firstEntry_.end(), firstEntry_.begin());
    entries_.resize(firstEntry_.back());
    forEachTouchedCell([&](std::uint32_t facet, int column, int row) {
        entries_[--firstEntry_[row * columns_ + column]] = {facet, summarize(facets_[facet], column, row)};
    });
}

} // namespace tiltlab::rolling
