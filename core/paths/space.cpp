#include "core/paths/space.h"

#include <ranges>

namespace tiltlab::paths {
namespace {

double distanceToLine(const Vec2& point, const Vec2& from, const Vec2& to) {
    const Vec2 line = to - from;
    const double share =
        line.isZero(0) ? 0 : std::clamp((point - from).dot(line) / line.squaredNorm(), 0.0, 1.0);
    return (from + share * line - point).norm();
}

/// Whether two points lie on opposite sides of a line.
bool parts(const Vec2& from, const Vec2& to, const Vec2& a, const Vec2& b) {
    const Vec2 across(from.y() - to.y(), to.x() - from.x());
    return across.dot(a - from) * across.dot(b - from) < 0;
}

double squaredGap(const Site& a, const Site& b) {
    return (a.at - b.at).squaredNorm() + (a.height - b.height) * (a.height - b.height);
}

} // namespace

double Hindrance::distanceTo(const Vec2& point) const {
    return distanceToLine(point, from, to);
}

bool Hindrance::isEntered(const Site& start, const Site& end) const {
    const auto apart = [this](const Site& a, const Site& b, int axis) {
        return std::min(a.at[axis], b.at[axis]) > std::max(from[axis], to[axis]) + radius ||
               std::max(a.at[axis], b.at[axis]) < std::min(from[axis], to[axis]) - radius;
    };
    if (apart(start, end, 0) || apart(start, end, 1) ||
        std::abs(start.height - height) > radius + (end.at - start.at).norm() / 2) {
        return false;
    }
    const bool crosses = parts(from, to, start.at, end.at) && parts(start.at, end.at, from, to);
    const double nearest = crosses ? 0
                                   : std::min({distanceTo(end.at), distanceToLine(from, start.at, end.at),
                                               distanceToLine(to, start.at, end.at)});
    return nearest < std::min(radius, distanceTo(start.at) - 1e-9);
}

double costOf(const Site& from, const Site& to, std::span<const Hindrance> hindrances) {
    double cost = (to.at - from.at).norm();
    for (const Hindrance& hindrance : hindrances) {
        cost += hindrance.isEntered(from, to) ? hindrance.toll : 0;
    }
    return cost;
}

SiteGrid::SiteGrid(const Eigen::AlignedBox2d& bounds, double cellSize)
    : origin_(bounds.min()),
      cellSize_(std::max(cellSize, bounds.sizes().maxCoeff() / 128)),
      cells_((bounds.sizes() / cellSize_).array().cast<int>() + 1),
      members_(cells_.prod()) {}

Eigen::Array2i SiteGrid::cellOf(const Vec2& at) const {
    return ((at - origin_) / cellSize_).array().max(0).min((cells_ - 1).cast<double>()).cast<int>();
}

Node SiteGrid::add(const Site& site) {
    const Eigen::Array2i cell = cellOf(site.at);
    members_[cell.y() * cells_.x() + cell.x()].push_back(size());
    sites_.push_back(site);
    return size() - 1;
}

Node SiteGrid::nearest(const Site& site) const {
    Node best = 0;
    double least = squaredGap(sites_[0], site);
    const auto offer = [&](Node node) {
        if (const double gap = squaredGap(sites_[node], site); gap < least) {
            least = gap;
            best = node;
        }
    };
    const Eigen::Array2i middle = cellOf(site.at);
    for (int ring = 0; (ring - 1) * cellSize_ < std::sqrt(least); ++ring) {
        if (4L * ring * ring > std::ssize(sites_)) { // there are fewer sites than cells to look at
            std::ranges::for_each(std::views::iota(Node(0), size()), offer);
            break;
        }
        for (int y = std::max(middle.y() - ring, 0); y <= std::min(middle.y() + ring, cells_.y() - 1); ++y) {
            for (int x = middle.x() - ring; x <= middle.x() + ring;
                 x += std::abs(y - middle.y()) == ring ? 1 : 2 * ring) {
                if (x >= 0 && x < cells_.x()) {
                    std::ranges::for_each(members_[y * cells_.x() + x], offer);
                }
            }
        }
    }
    return best;
}

void SiteGrid::near(const Site& site, double radius, std::vector<Node>& found) const {
    found.clear();
    const Eigen::Array2i low = cellOf(site.at.array() - radius);
    const Eigen::Array2i high = cellOf(site.at.array() + radius);
    for (int y = low.y(); y <= high.y(); ++y) {
        for (int x = low.x(); x <= high.x(); ++x) {
            for (const Node node : members_[y * cells_.x() + x]) {
                if (squaredGap(sites_[node], site) <= radius * radius) {
                    found.push_back(node);
                }
            }
        }
    }
}

} // namespace tiltlab::paths
