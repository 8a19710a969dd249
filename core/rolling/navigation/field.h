// Where the centre of a ball can rest on a mesh. The mesh is grown by the ball's radius and pierced by a grid
// of verticals, so that the ball is a point, and floors may lie above floors.
#pragma once

#include "core/paths/search.h"
#include "core/rolling/vectors.h"

#include <ranges>

namespace tiltlab::rolling {

using paths::Node;
using paths::noNode;

class Field {
public:
    /// A stretch of a vertical within which the ball would be in the mesh. It can rest at the top.
    struct Rest {
        float top = 0;
        float bottom = 0;
        Eigen::Vector2f lean = Eigen::Vector2f::Zero(); ///< the level part of the unit normal at the top
        Eigen::Vector2i cell = Eigen::Vector2i::Zero();
    };

    /// One vertical passes through `anchor`.
    Field(const Mesh& mesh, double radius, const Vec2& anchor);

    double radius() const { return radius_; }
    /// Half the radius, but more on a stage that would have millions of cells.
    double cellSize() const { return cellSize_; }
    const Eigen::Vector2i& cells() const { return cells_; }
    Node size() const { return static_cast<Node>(rests_.size()); }
    const Rest& operator[](Node node) const { return rests_[node]; }

    Vec2 centreOf(const Eigen::Vector2i& cell) const { return origin_ + cellSize_ * cell.cast<double>(); }
    Eigen::Vector2i cellAt(const Vec2& point) const {
        return ((point - origin_) / cellSize_).array().round().max(-1e6).min(1e9).cast<int>();
    }
    Vec3 position(Node node) const {
        const Vec2 centre = centreOf(rests_[node].cell);
        return {centre.x(), centre.y(), rests_[node].top};
    }

    /// From the lowest up. A cell outside the grid has none.
    auto nodesIn(const Eigen::Vector2i& cell) const {
        const bool inside = (cell.array() >= 0).all() && (cell.array() < cells_.array()).all();
        const std::size_t column = inside ? static_cast<std::size_t>(cell.y()) * cells_.x() + cell.x() : 0;
        return std::views::iota(first_[column], first_[inside ? column + 1 : 0]);
    }

    /// Those of the cells in the square about a circle, in the order of their numbers.
    std::vector<Node> nodesAbout(const Vec2& centre, double radius) const;

    /// The stretch in which a ball with this centre would be, if any.
    Node obstacleAt(const Vec3& centre) const;

private:
    void layGrid(const Mesh& mesh, const Vec2& anchor);

    double radius_;
    double cellSize_;
    Vec2 origin_ = Vec2::Zero();
    Eigen::Vector2i cells_ = Eigen::Vector2i::Zero();
    std::vector<Node> first_{0}; ///< for each cell, and one past the last
    std::vector<Rest> rests_;
};

} // namespace tiltlab::rolling
