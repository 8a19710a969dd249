#include "core/rolling/navigation/field.h"

#include <cmath>

namespace tiltlab::rolling {
namespace {

using Rest = Field::Rest;

/// All centres at which a ball touches one triangle.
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
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3& from = corners_[i];
            const Vec3& to = corners_[(i + 1) % 3];
            if (std::min(from.y(), to.y()) > y + radius_ || std::max(from.y(), to.y()) < y - radius_) {
                continue;
            }
            for (const double side : {-1.0, 1.0}) {
                const double rise = to.y() - from.y();
                const double share = rise == 0 ? (side + 1) / 2 : (y + side * radius_ - from.y()) / rise;
                const double x = std::lerp(from.x(), to.x(), std::clamp(share, 0.0, 1.0));
                reach = {std::min(reach.first, x - radius_), std::max(reach.second, x + radius_)};
            }
        }
        return reach;
    }

    /// It is convex, so a vertical crosses it in one stretch at most.
    std::optional<Rest> pierce(const Vec2& at) const {
        Rest rest{-HUGE_VALF, HUGE_VALF};
        const bool top = meetFace(at, 1, rest);
        const bool bottom = meetFace(at, -1, rest);
        for (std::size_t i = 0; i < 3 && !(top && bottom); ++i) {
            meetEdge(at, corners_[i], corners_[(i + 1) % 3], rest);
            const Vec2 offset = at - corners_[i].head<2>();
            if (const double left = radius_ * radius_ - offset.squaredNorm(); left > 0) {
                include(rest, corners_[i].z() + std::sqrt(left), offset);
                include(rest, corners_[i].z() - std::sqrt(left), offset);
            }
        }
        return rest.top > rest.bottom ? std::optional(rest) : std::nullopt;
    }

private:
    /// `offset` is the level part of the way from the point of contact to the centre.
    void include(Rest& rest, double z, const Vec2& offset) const {
        const auto height = static_cast<float>(z);
        if (height > rest.top) {
            rest.top = height;
            rest.lean = (offset / radius_).cast<float>();
        }
        rest.bottom = std::min(rest.bottom, height);
    }

    bool meetFace(const Vec2& at, double side, Rest& rest) const {
        if (normal_.z() < 1e-4) {
            return false;
        }
        const Vec2 offset = side * radius_ * normal_.head<2>();
        for (std::size_t i = 0; i < 3; ++i) {
            if (cross((corners_[(i + 1) % 3] - corners_[i]).head<2>(), at - offset - corners_[i].head<2>()) <
                0) {
                return false;
            }
        }
        const double above =
            (side * radius_ - normal_.head<2>().dot(at - corners_[0].head<2>())) / normal_.z();
        include(rest, corners_[0].z() + above, offset);
        return true;
    }

    /// The heights at which the vertical is a radius from the edge's line are the roots of a quadratic.
    void meetEdge(const Vec2& at, const Vec3& from, const Vec3& to, Rest& rest) const {
        const double length = (to - from).norm();
        const Vec3 along = (to - from) / length;
        const Vec2 offset = at - from.head<2>();
        const double level = offset.dot(along.head<2>());
        const double a = 1 - along.z() * along.z();
        const double b = -level * along.z();
        const double discriminant = b * b - a * (offset.squaredNorm() - level * level - radius_ * radius_);
        if (a > 1e-9 && discriminant > 0) {
            for (const double side : {-1.0, 1.0}) {
                const double z = (side * std::sqrt(discriminant) - b) / a;
                if (const double foot = level + z * along.z(); foot >= 0 && foot <= length) {
                    include(rest, from.z() + z, offset - foot * along.head<2>());
                }
            }
        }
    }

    std::array<Vec3, 3> corners_;
    Vec3 normal_;
    double radius_;
};

/// Keeps a vertical's stretches apart and in order.
void unite(std::vector<Rest>& column, Rest rest) {
    const auto first = std::ranges::lower_bound(column, rest.bottom, {}, &Rest::top);
    auto last = first;
    for (; last != column.end() && last->bottom <= rest.top; ++last) {
        const float bottom = std::min(rest.bottom, last->bottom);
        rest = last->top >= rest.top ? *last : rest;
        rest.bottom = bottom;
    }
    column.insert(column.erase(first, last), rest);
}

double lowestY(const Triangle& triangle) {
    return std::min({triangle[0].y, triangle[1].y, triangle[2].y});
}

} // namespace

void Field::layGrid(const Mesh& mesh, const Vec2& anchor) {
    constexpr double mostCells = 16e6;
    constexpr double mostCovered = 8e6; // by triangles, each of which counts
    const Bounds bounds = boundsOf(mesh);
    const Vec2 low = toVector(bounds.min).head<2>().array() - radius_;
    const Vec2 high = toVector(bounds.max).head<2>().array() + radius_;
    double covered = 0;
    for (const auto& [a, b, c] : mesh) {
        covered += std::abs(cross({b.x - a.x, b.y - a.y}, {c.x - a.x, c.y - a.y})) / 2;
    }
    cellSize_ = std::max({cellSize_, std::sqrt((high - low).prod() / mostCells),
                          std::sqrt(covered / mostCovered), (high - low).maxCoeff() / 50'000});
    origin_ = anchor + cellSize_ * ((low - anchor) / cellSize_).array().floor().matrix();
    cells_ = cellAt(high).array() + 1;
}

Field::Field(const Mesh& mesh, double radius, const Vec2& anchor) : radius_(radius), cellSize_(radius / 2) {
    if (mesh.empty()) {
        return;
    }
    layGrid(mesh, anchor);
    Mesh waiting = mesh;
    std::ranges::stable_sort(waiting, std::greater(), lowestY);
    std::vector<GrownTriangle> near;
    std::vector<std::vector<Rest>> columns(cells_.x());
    for (int row = 0; row < cells_.y(); ++row) {
        const double y = centreOf({0, row}).y();
        for (; !waiting.empty() && lowestY(waiting.back()) - radius <= y; waiting.pop_back()) {
            near.emplace_back(waiting.back(), radius);
        }
        std::erase_if(near, [y](const GrownTriangle& triangle) { return triangle.highestY() < y; });
        for (const GrownTriangle& triangle : near) {
            const auto [left, right] = triangle.reachAt(y);
            const int last = std::min(cellAt({right, y}).x(), cells_.x() - 1);
            for (int column = std::max(cellAt({left, y}).x(), 0); column <= last; ++column) {
                if (std::optional<Rest> rest = triangle.pierce(centreOf({column, row}))) {
                    rest->cell = {column, row};
                    unite(columns[column], *rest);
                }
            }
        }
        for (std::vector<Rest>& column : columns) {
            rests_.insert(rests_.end(), column.begin(), column.end());
            first_.push_back(size());
            column.clear();
        }
    }
}

std::vector<Node> Field::nodesAbout(const Vec2& centre, double radius) const {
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

Node Field::obstacleAt(const Vec3& centre) const {
    for (const Node node : nodesIn(cellAt(centre.head<2>()))) {
        if (rests_[node].bottom < centre.z() && centre.z() < rests_[node].top) {
            return node;
        }
    }
    return noNode;
}

} // namespace tiltlab::rolling
