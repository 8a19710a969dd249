#include "core/paths/space.h"

#include <ranges>

namespace tiltlab::paths {
namespace {

double distanceToLine(const Vec2& point, const Vec2& from, const Vec2& to) {
    const Vec2 line = to - from;
    const double fraction =
        line.isZero(0) ? 0 : std::clamp((point - from).dot(line) / line.squaredNorm(), 0.0, 1.0);
    return (from + fraction * line - point).norm();
}

/// Whether two points lie on opposite sides of a line.
bool parts(const Vec2& from, const Vec2& to, const Vec2& a, const Vec2& b) {
    const Vec2 across(from.y() - to.y(), to.x() - from.x());
    return across.dot(a - from) * across.dot(b - from) < 0;
}

template <class Place>
double squaredGap(const Place& a, const State& b) {
    return (a.at - b.at).squaredNorm() + (a.height - b.height) * (a.height - b.height);
}

} // namespace

double DynamicObstacle::distanceTo(const Vec2& point) const {
    return distanceToLine(point, from, to);
}

bool DynamicObstacle::meets(const State& start, const State& end) const {
    constexpr double rounding = 1e-9;
    const double length = (end.at - start.at).norm();
    if (std::abs(start.height - height) > radius + length / 2) {
        return false;
    }
    const double before = distanceTo(start.at);
    const double after = distanceTo(end.at);
    const double limit = std::min(radius, before - rounding);
    if (after < limit) {
        return true;
    }
    if (before + after - length > 2 * limit + rounding) { // too short a move to get there and away again
        return false;
    }
    const bool crosses = parts(from, to, start.at, end.at) && parts(start.at, end.at, from, to);
    const double nearest =
        crosses ? 0 : std::min(distanceToLine(from, start.at, end.at), distanceToLine(to, start.at, end.at));
    return nearest < limit;
}

[[gnu::flatten]] double costOf(const State& from, const State& to,
                               std::span<const DynamicObstacle> obstacles) {
    double cost = (to.at - from.at).norm();
    for (const DynamicObstacle& obstacle : obstacles) {
        cost += obstacle.isEntered(from, to) ? obstacle.penalty : 0;
    }
    return cost;
}

NearestNeighbours::NearestNeighbours(const Eigen::AlignedBox2d& bounds, double cellSize)
    : origin_(bounds.min()),
      cellSize_(std::max(cellSize, bounds.sizes().maxCoeff() / 128)),
      cells_((bounds.sizes() / cellSize_).array().cast<int>() + 1),
      rows_(cells_.y(), {.starts = std::vector<Node>(cells_.x() + 1)}) {}

Eigen::Array2i NearestNeighbours::cellOf(const Vec2& at) const {
    return ((at - origin_) / cellSize_).array().max(0).min((cells_ - 1).cast<double>()).cast<int>();
}

Node NearestNeighbours::add(const State& state) {
    const Eigen::Array2i cell = cellOf(state.at);
    Row& row = rows_[cell.y()];
    row.members.insert(row.members.begin() + row.starts[cell.x() + 1], {state.at, state.height, size()});
    for (Node& start : row.starts | std::views::drop(cell.x() + 1)) {
        ++start;
    }
    states_.push_back(state);
    return size() - 1;
}

Node NearestNeighbours::nearest(const State& state) const {
    Node best = 0;
    double least = squaredGap(states_[0], state);
    const auto offer = [&](const auto& place, Node node) {
        const double gap = squaredGap(place, state);
        best = gap < least ? node : best;
        least = std::min(least, gap);
    };
    const Eigen::Array2i middle = cellOf(state.at);
    // A nearer node lies within `reach`, and so in the cells from `low` to `high`.
    double reach = std::sqrt(least);
    Eigen::Array2i low = Eigen::Array2i::Zero();
    Eigen::Array2i high = cells_ - 1;
    for (int ring = 0; (ring - 1) * cellSize_ < reach; ++ring) {
        if (4L * ring * ring > std::ssize(states_)) { // there are fewer states than cells to look at
            for (Node node = 0; node < size(); ++node) {
                offer(states_[node], node);
            }
            break;
        }
        for (int y = std::max(middle.y() - ring, low.y()); y <= std::min(middle.y() + ring, high.y()); ++y) {
            const auto offerCells = [&](int first, int last) {
                if (last >= low.x() && first <= high.x()) {
                    for (const Member& member :
                         rows_[y].in(std::max(first, low.x()), std::min(last, high.x()))) {
                        offer(member, member.node);
                    }
                }
            };
            if (std::abs(y - middle.y()) == ring) {
                offerCells(middle.x() - ring, middle.x() + ring);
            } else {
                offerCells(middle.x() - ring, middle.x() - ring);
                offerCells(middle.x() + ring, middle.x() + ring);
            }
        }
        constexpr double rounding = 1e-12;
        reach = std::sqrt(least);
        low = cellOf(state.at.array() - (1 + rounding) * reach);
        high = cellOf(state.at.array() + (1 + rounding) * reach);
    }
    return best;
}

void NearestNeighbours::near(const State& state, double radius, std::vector<Node>& found) const {
    const Eigen::Array2i low = cellOf(state.at.array() - radius);
    const Eigen::Array2i high = cellOf(state.at.array() + radius);
    std::size_t count = 0;
    for (int y = low.y(); y <= high.y(); ++y) {
        const std::span<const Member> members = rows_[y].in(low.x(), high.x());
        if (found.size() < count + members.size()) {
            found.resize(count + members.size());
        }
        for (const Member& member : members) { // without a branch, which no processor could foresee
            found[count] = member.node;
            count += squaredGap(member, state) <= radius * radius ? 1 : 0;
        }
    }
    found.resize(count);
}

bool NearestNeighbours::hasNear(const State& state, double radius, int count) const {
    const Eigen::Array2i low = cellOf(state.at.array() - radius);
    const Eigen::Array2i high = cellOf(state.at.array() + radius);
    const auto countIn = [&](int y) {
        count -= std::ranges::count_if(rows_[y].in(low.x(), high.x()), [&](const Member& member) {
            return squaredGap(member, state) <= radius * radius;
        });
    };
    const int middle = (low.y() + high.y()) / 2; // its row often has enough
    for (int y = middle; y <= high.y() && count > 0; ++y) {
        countIn(y);
    }
    for (int y = middle - 1; y >= low.y() && count > 0; --y) {
        countIn(y);
    }
    return count <= 0;
}

} // namespace tiltlab::paths
