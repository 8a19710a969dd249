// Where the centre of a ball can rest on a mesh: a layered heightfield, as in Recast. The mesh is grown by
// the ball's radius and pierced by a grid of verticals, so that the ball is a point, and floors may lie above
// floors.
#pragma once

#include "core/paths/search.h"
#include "core/rolling/geometry/vectors.h"

#include <ranges>

namespace tiltlab::rolling {

using paths::Node;
using paths::noNode;

/// Its spans are numbered, and those numbers are the nodes of every search on it.
class Heightfield {
public:
    /// A stretch of a vertical within which the ball would be in the mesh. The ball can rest at its top.
    struct Span {
        float top = 0;
        float bottom = 0;
        Eigen::Vector2f downhill = Eigen::Vector2f::Zero(); ///< the level part of the unit normal at the top
        Eigen::Vector2i cell = Eigen::Vector2i::Zero();
    };

    /// One vertical passes through `anchor`.
    Heightfield(const Mesh& mesh, double radius, const Vec2& anchor);

    /// The ball's radius, in metres.
    double radius() const { return radius_; }
    /// A cell's side: half the radius, but more on a stage that would have millions of cells.
    double cellSize() const { return cellSize_; }
    /// The number of cells along x and y.
    const Eigen::Vector2i& cells() const { return cells_; }
    Node size() const { return static_cast<Node>(spans_.size()); }
    std::size_t bytes() const { return first_.capacity() * sizeof(Node) + spans_.capacity() * sizeof(Span); }
    const Span& operator[](Node node) const { return spans_[node]; }

    Vec2 centreOf(const Eigen::Vector2i& cell) const { return origin_ + cellSize_ * cell.cast<double>(); }
    /// The cell that a point is in, which may lie outside the grid.
    Eigen::Vector2i cellAt(const Vec2& point) const {
        constexpr double lowest = -1e6; // these keep a far point's cell within an int
        constexpr double highest = 1e9;
        constexpr double nearlyHalf =
            0.49999999999999994; // with which truncating gives what std::round does, without its call
        const Eigen::Array2d cell = ((point - origin_) / cellSize_).array().max(lowest).min(highest);
        return {static_cast<int>(cell.x() + std::copysign(nearlyHalf, cell.x())),
                static_cast<int>(cell.y() + std::copysign(nearlyHalf, cell.y()))};
    }
    /// The ball's centre when it rests on a span.
    Vec3 position(Node node) const {
        const Vec2 centre = centreOf(spans_[node].cell);
        return {centre.x(), centre.y(), spans_[node].top};
    }

    /// A cell's place in the grid, row by row.
    std::ptrdiff_t indexOf(const Eigen::Vector2i& cell) const {
        return std::ptrdiff_t{cell.y()} * cells_.x() + cell.x();
    }
    /// The spans of a cell, from the lowest up. A cell outside the grid has none.
    auto nodesIn(const Eigen::Vector2i& cell) const {
        const bool inside = (cell.array() >= 0).all() && (cell.array() < cells_.array()).all();
        const std::ptrdiff_t column = inside ? indexOf(cell) : 0;
        return std::views::iota(first_[column], first_[inside ? column + 1 : 0]);
    }

    /// The highest span of the cell with this index, which must have one.
    Node highestIn(std::ptrdiff_t index) const { return first_[index + 1] - 1; }
    bool isHighest(Node node) const {
        return node != noNode && node == highestIn(indexOf(spans_[node].cell));
    }

    /// The spans of the cells in the square about a circle, in the order of their numbers.
    std::vector<Node> nodesAbout(const Vec2& centre, double radius) const;

    /// The span in which a ball with this centre would be, or noNode if it is free.
    Node obstacleAt(const Vec3& centre) const;

private:
    void layGrid(const Mesh& mesh, const Vec2& anchor);

    double radius_;
    double cellSize_;
    Vec2 origin_ = Vec2::Zero();
    Eigen::Vector2i cells_ = Eigen::Vector2i::Zero();
    std::vector<Node> first_{0}; ///< each cell's first span, and one past the last
    std::vector<Span> spans_;
};

} // namespace tiltlab::rolling
