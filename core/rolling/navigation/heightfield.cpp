#include "core/rolling/navigation/heightfield.h"

#include "core/base/cancellation.h"

#include <cmath>

namespace tiltlab::rolling {
namespace {

using Span = Heightfield::Span;

constexpr std::size_t sidesOfATriangle = 3;

/// The Minkowski sum of a triangle and the ball: all centres at which the two touch.
class GrownTriangle {
public:
    GrownTriangle(const Triangle& triangle, double radius)
        : corners_{toVector(triangle[0]), toVector(triangle[1]), toVector(triangle[2])},
          normal_((corners_[1] - corners_[0]).cross(corners_[2] - corners_[0]).normalized()),
          radius_(radius) {
        if (normal_.z() < 0) {
            std::swap(corners_[1], corners_[2]);
            normal_ = -normal_;
        }
    }

    double highestY() const {
        return std::max({corners_[0].y(), corners_[1].y(), corners_[2].y()}) + radius_;
    }

    /// The least and the greatest x at which it may be met along this y.
    std::pair<double, double> reachAt(double y) const {
        std::pair reach{HUGE_VAL, -HUGE_VAL};
        for (std::size_t i = 0; i < sidesOfATriangle; ++i) {
            const Vec3& from = corners_[i];
            const Vec3& to = after(i);
            if (std::min(from.y(), to.y()) > y + radius_ || std::max(from.y(), to.y()) < y - radius_) {
                continue;
            }
            for (const double side : {-1.0, 1.0}) {
                const double rise = to.y() - from.y();
                const double fraction = rise == 0 ? (side + 1) / 2 : (y + side * radius_ - from.y()) / rise;
                const double x = std::lerp(from.x(), to.x(), std::clamp(fraction, 0.0, 1.0));
                reach = {std::min(reach.first, x - radius_), std::max(reach.second, x + radius_)};
            }
        }
        return reach;
    }

    /// It is convex, so a vertical crosses it in one stretch at most.
    std::optional<Span> pierce(const Vec2& at) const {
        Span span{-HUGE_VALF, HUGE_VALF};
        const bool top = meetFace(at, 1, span);
        const bool bottom = meetFace(at, -1, span);
        for (std::size_t i = 0; i < sidesOfATriangle && !(top && bottom); ++i) {
            meetEdge(at, corners_[i], after(i), span);
            const Vec2 offset = at - corners_[i].head<2>();
            if (const double left = radius_ * radius_ - offset.squaredNorm(); left > 0) {
                include(span, corners_[i].z() + std::sqrt(left), offset);
                include(span, corners_[i].z() - std::sqrt(left), offset);
            }
        }
        return span.top > span.bottom ? std::optional(span) : std::nullopt;
    }

private:
    const Vec3& after(std::size_t corner) const { return corners_[(corner + 1) % sidesOfATriangle]; }

    /// `offset` is the level part of the way from the point of contact to the centre.
    void include(Span& span, double z, const Vec2& offset) const {
        const auto height = static_cast<float>(z);
        if (height > span.top) {
            span.top = height;
            span.downhill = (offset / radius_).cast<float>();
        }
        span.bottom = std::min(span.bottom, height);
    }

    bool meetFace(const Vec2& at, double side, Span& span) const {
        constexpr double upright = 1e-4; // the z of a normal, under which a face is met only at its edges
        if (normal_.z() < upright) {
            return false;
        }
        const Vec2 offset = side * radius_ * normal_.head<2>();
        for (std::size_t i = 0; i < sidesOfATriangle; ++i) {
            if (cross((after(i) - corners_[i]).head<2>(), at - offset - corners_[i].head<2>()) < 0) {
                return false;
            }
        }
        const double above =
            (side * radius_ - normal_.head<2>().dot(at - corners_[0].head<2>())) / normal_.z();
        include(span, corners_[0].z() + above, offset);
        return true;
    }

    /// The heights at which the vertical is a radius from the edge's line are the roots of a quadratic.
    void meetEdge(const Vec2& at, const Vec3& from, const Vec3& to, Span& span) const {
        const double length = (to - from).norm();
        const Vec3 along = (to - from) / length;
        const Vec2 offset = at - from.head<2>();
        const double level = offset.dot(along.head<2>());
        const double a = 1 - along.z() * along.z();
        const double b = -level * along.z();
        const double discriminant = b * b - a * (offset.squaredNorm() - level * level - radius_ * radius_);
        constexpr double upright = 1e-9; // an edge whose level part squares to less is met only at its ends
        if (a > upright && discriminant > 0) {
            for (const double side : {-1.0, 1.0}) {
                const double z = (side * std::sqrt(discriminant) - b) / a;
                if (const double foot = level + z * along.z(); foot >= 0 && foot <= length) {
                    include(span, from.z() + z, offset - foot * along.head<2>());
                }
            }
        }
    }

    std::array<Vec3, sidesOfATriangle> corners_;
    Vec3 normal_;
    double radius_;
};

/// Keeps a vertical's stretches apart and in order.
void unite(std::vector<Span>& column, Span span) {
    const auto first = std::ranges::lower_bound(column, span.bottom, {}, &Span::top);
    auto last = first;
    for (; last != column.end() && last->bottom <= span.top; ++last) {
        const float bottom = std::min(span.bottom, last->bottom);
        span = last->top >= span.top ? *last : span;
        span.bottom = bottom;
    }
    column.insert(column.erase(first, last), span);
}

double lowestY(const Triangle& triangle) {
    return std::min({triangle[0].y, triangle[1].y, triangle[2].y});
}

} // namespace

void Heightfield::layGrid(const Mesh& mesh, const Vec2& anchor) {
    constexpr double mostCells = 16e6;
    constexpr double mostCovered = 8e6;    // cells under triangles, each of which counts
    constexpr double longestSide = 50'000; // cells
    const Bounds bounds = boundsOf(mesh);
    const Vec2 low = toVector(bounds.min).head<2>().array() - radius_;
    const Vec2 high = toVector(bounds.max).head<2>().array() + radius_;
    double covered = 0;
    for (const auto& [a, b, c] : mesh) {
        covered += std::abs(cross({b.x - a.x, b.y - a.y}, {c.x - a.x, c.y - a.y})) / 2;
    }
    cellSize_ = std::max({cellSize_, std::sqrt((high - low).prod() / mostCells),
                          std::sqrt(covered / mostCovered), (high - low).maxCoeff() / longestSide});
    origin_ = anchor + cellSize_ * ((low - anchor) / cellSize_).array().floor().matrix();
    cells_ = cellAt(high).array() + 1;
}

Heightfield::Heightfield(const Mesh& mesh, double radius, const Vec2& anchor)
    : radius_(radius), cellSize_(radius / 2) {
    if (mesh.empty()) {
        return;
    }
    layGrid(mesh, anchor);
    Mesh waiting = mesh;
    std::ranges::stable_sort(waiting, std::greater(), lowestY);
    std::vector<GrownTriangle> near;
    std::vector<std::vector<Span>> columns(cells_.x());
    for (int row = 0; row < cells_.y(); ++row) {
        const double y = centreOf({0, row}).y();
        for (; !waiting.empty() && lowestY(waiting.back()) - radius <= y; waiting.pop_back()) {
            near.emplace_back(waiting.back(), radius);
        }
        std::erase_if(near, [y](const GrownTriangle& triangle) { return triangle.highestY() < y; });
        for (const GrownTriangle& triangle : near) {
            cancellationPoint();
            const auto [left, right] = triangle.reachAt(y);
            const int last = std::min(cellAt({right, y}).x(), cells_.x() - 1);
            for (int column = std::max(cellAt({left, y}).x(), 0); column <= last; ++column) {
                if (std::optional<Span> span = triangle.pierce(centreOf({column, row}))) {
                    span->cell = {column, row};
                    unite(columns[column], *span);
                }
            }
        }
        for (std::vector<Span>& column : columns) {
            spans_.insert(spans_.end(), column.begin(), column.end());
            first_.push_back(size());
            column.clear();
        }
    }
}

std::vector<Node> Heightfield::nodesAbout(const Vec2& centre, double radius) const {
    const Eigen::Vector2i low = cellAt(centre.array() - radius).cwiseMax(0);
    const Eigen::Vector2i high = cellAt(centre.array() + radius).cwiseMin(cells_);
    std::vector<Node> nodes;
    for (int y = low.y(); y <= high.y(); ++y) {
        for (int x = low.x(); x <= high.x(); ++x) {
            std::ranges::copy(nodesIn({x, y}), std::back_inserter(nodes));
        }
    }
    return nodes;
}

Node Heightfield::obstacleAt(const Vec3& centre) const {
    for (const Node node : nodesIn(cellAt(centre.head<2>()))) {
        if (spans_[node].bottom < centre.z() && centre.z() < spans_[node].top) {
            return node;
        }
    }
    return noNode;
}

} // namespace tiltlab::rolling
