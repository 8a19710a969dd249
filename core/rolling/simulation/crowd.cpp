#include "core/rolling/simulation/crowd.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace tiltlab::rolling {

Crowd::Cell Crowd::cellOf(const Vec3& position) const {
    return {std::llround(position.x() / cellSize_), std::llround(position.y() / cellSize_)};
}

std::size_t Crowd::bucketOf(Cell cell) const {
    const auto mixed = static_cast<std::uint64_t>(cell[0]) * 0x9e3779b97f4a7c15U +
                       static_cast<std::uint64_t>(cell[1]) * 0xc2b2ae3d27d4eb4fU;
    return (mixed >> 32U) & (first_.size() - 1);
}

void Crowd::gather(std::vector<Neighbour> balls) {
    const bool same = std::ranges::equal(balls, balls_, {}, &Neighbour::ball, &Neighbour::ball);
    balls_ = std::move(balls);
    first_.assign(std::bit_ceil(2 * balls_.size() + 1), -1);
    next_.resize(balls_.size());
    for (int i = static_cast<int>(balls_.size()) - 1; i >= 0; --i) {
        next_[i] = std::exchange(first_[bucketOf(cellOf(balls_[i].position))], i);
    }
    if (!same) {
        byName_.clear();
        std::ranges::for_each(
            balls_, [this](const Neighbour& ball) { byName_.emplace_back(ball.name, byName_.size()); });
        std::ranges::sort(byName_);
    }
}

std::vector<const Neighbour*> Crowd::near(const Vec3& position, double radius, std::size_t self) const {
    std::vector<const Neighbour*> found;
    const auto offer = [&](const Neighbour& ball) {
        if (ball.ball != self && (ball.position - position).squaredNorm() <= radius * radius) {
            found.push_back(&ball);
        }
    };
    if (const double side = 2 * radius / cellSize_ + 1; side * side > static_cast<double>(balls_.size())) {
        std::ranges::for_each(balls_, offer);
        return found;
    }
    const Cell low = cellOf(position - Vec3::Constant(radius));
    const Cell high = cellOf(position + Vec3::Constant(radius));
    for (Cell cell = low; cell[1] <= high[1]; ++cell[1]) {
        for (cell[0] = low[0]; cell[0] <= high[0]; ++cell[0]) {
            for (int i = first_[bucketOf(cell)]; i >= 0; i = next_[i]) {
                if (cellOf(balls_[i].position) == cell) { // several cells share a bucket
                    offer(balls_[i]);
                }
            }
        }
    }
    return found;
}

const Neighbour* Crowd::nearest(const Vec3& position, std::string_view name, std::size_t self) const {
    constexpr std::size_t few = 16;
    const Neighbour* best = nullptr;
    const auto offer = [&](const Neighbour* ball) {
        if (ball->ball != self && ball->name == name &&
            (best == nullptr ||
             (ball->position - position).squaredNorm() < (best->position - position).squaredNorm())) {
            best = ball;
        }
    };
    const auto [from, to] =
        std::ranges::equal_range(byName_, name, {}, [](const auto& entry) { return entry.first; });
    if (static_cast<std::size_t>(to - from) > few) {
        std::ranges::for_each(near(position, 2 * cellSize_, self), offer);
    }
    if (best == nullptr) {
        std::for_each(from, to, [&](const auto& entry) { offer(&balls_[entry.second]); });
    }
    return best;
}

} // namespace tiltlab::rolling
