#include "core/rolling/search/archive.h"

#include <utility>

namespace tiltlab::rolling {
namespace {

std::uint64_t mixed(std::uint64_t key, std::int64_t part) {
    key = (key ^ static_cast<std::uint64_t>(part)) * 0x9e3779b97f4a7c15U;
    return key ^ (key >> 29U);
}

/// At rest, or one of eight headings at one of five speeds.
int classOfVelocity(const Vec3& velocity) {
    constexpr std::array speeds{0.6, 2.0, 3.8, 6.0, 9.0};
    const auto speed = static_cast<int>(std::ranges::lower_bound(speeds, velocity.norm()) - speeds.begin());
    const auto sign = [&](double along, double across) {
        return std::abs(along) < 0.414 * std::abs(across) ? 1 : 2 * int{along > 0};
    };
    return speed == 0 ? 0
                      : 9 * speed + 3 * sign(velocity.x(), velocity.y()) + sign(velocity.y(), velocity.x());
}

} // namespace

Archive::Archive(SearchTree& tree, const NavData& navData)
    : tree_(tree), navData_(navData), cellSize_(3 * navData.grid().heightfield().radius()) {}

std::uint64_t Archive::keyOf(const Vec3& position) const {
    std::uint64_t key = 0;
    for (const double coordinate : position) {
        key = mixed(key + 1, static_cast<std::int64_t>(std::floor(coordinate / cellSize_)));
    }
    return key;
}

int Archive::addGroup(Ranking ranking, double handicap) {
    groups_.push_back({.handicap = handicap});
    const int number = static_cast<int>(groups_.size()) - 1;
    queues_[ranking].emplace(groups_.back().rank(), number);
    return number;
}

const Archive::Cell& Archive::cellAt(const Vec3& position, double distance) {
    constexpr double near = 2; // m, from all that a body sweeps
    const auto [known, isNew] = cellNumbers_.try_emplace(keyOf(position), cells_.size());
    if (isNew) {
        std::vector<std::pair<double, int>> movers;
        for (const NavLayer& layer : navData_.layers()) {
            if (layer.body >= 0 && !layer.swept.isEmpty() && layer.swept.exteriorDistance(position) < near) {
                movers.emplace_back((layer.swept.center() - position).norm(), layer.body);
            }
        }
        std::ranges::sort(movers);
        movers.resize(2, {0, -1});
        const double depth = tree_.now().frame() + 100;
        cells_.push_back({toPoint(position),
                          {movers[0].second, movers[1].second},
                          {addGroup(ByCell, 1), addGroup(ByGoal, (3 + distance) * (3 + distance)),
                           addGroup(ByDepth, 1 / (depth * depth * depth * depth))}});
    }
    return cells_[known->second];
}

std::uint64_t Archive::classOf(const Cell& cell) const {
    constexpr double phaseSeconds = 0.7;
    const StageState& stageState = tree_.now().stageState();
    std::uint64_t key = classOfVelocity(tree_.now().ball().velocity);
    for (const int body : cell.movers) {
        if (body >= 0) {
            const auto [keyframe, clock] = stageState.phaseOf(body);
            key = mixed(mixed(key, keyframe), static_cast<int>(clock / phaseSeconds));
        }
    }
    double longest = 0;
    for (std::size_t toggle = 0; toggle < tree_.now().simulation().assets().layout.switches.size();
         ++toggle) {
        longest = std::max(longest, stageState.secondsLeft(toggle));
    }
    return mixed(key, static_cast<int>(2 * std::sqrt(longest)));
}

bool Archive::file() {
    constexpr double passing = 0.3; // of a visit, for an outing that only comes by
    constexpr int coinTiers = 6;
    const Rehearsal& now = tree_.now();
    const double distance = now.simulation().travel().distance().value_or(0);
    const Cell& cell = cellAt(now.ball().position, distance);
    const std::int64_t tier =
        coinTiers * now.coins() / std::max<std::int64_t>(now.simulation().requiredCoins(), 1);
    const std::uint64_t setup =
        mixed(mixed(keyOf(now.ball().position), static_cast<std::int64_t>(now.setup())), tier);
    const auto [ofSetup, isNewSetup] = setupGroups_.try_emplace(setup);
    if (isNewSetup) {
        ofSetup->second = addGroup(BySetup, 1.0 / static_cast<double>(1U << static_cast<unsigned>(2 * tier)));
    }
    const auto [known, isNew] =
        entryNumbers_.try_emplace(mixed(setup, static_cast<std::int64_t>(classOf(cell))), entries_.size());
    for (const int number : {cell.groups[0], cell.groups[1], cell.groups[2], ofSetup->second}) {
        Group& group = groups_[number];
        group.visits += std::exchange(group.lastOuting, outing_) == outing_ ? 0 : passing;
        group.entries.insert(group.entries.end(), isNew ? 1 : 0, known->second);
    }
    const auto coins = static_cast<int>(now.coins());
    if (isNew) {
        entries_.push_back({tree_.keep(), now.frame(), coins, 0, static_cast<float>(distance)});
    } else if (Entry& entry = entries_[known->second];
               std::pair(-coins, now.frame()) < std::pair(-entry.coins, entry.frame)) {
        groups_[ofSetup->second].visits *= coins > entry.coins ? 0 : 1;
        entry = {tree_.keep(), now.frame(), coins, entry.chosen / 2, static_cast<float>(distance)};
    }
    return isNewSetup;
}

SearchTree::State Archive::choose(RandomStream& random, int lastFrame) {
    constexpr int rivals = 3;
    constexpr std::array turns{ByCell, BySetup, ByDepth, BySetup, ByGoal, ByDepth};
    Queue& queue = queues_[turns.at(++outing_ % turns.size())];
    for (;;) {
        const auto [rank, number] = queue.top();
        queue.pop();
        Group& group = groups_[number];
        const bool isDue = group.rank() <= rank;
        group.visits += isDue ? 1 : 0;
        queue.emplace(group.rank(), number);
        if (!isDue) {
            continue;
        }
        const auto merit = [lastFrame](const Entry& entry) {
            return std::tuple(entry.frame < lastFrame, entry.coins, -entry.chosen);
        };
        Entry* best = nullptr;
        for (int rival = 0; rival < rivals; ++rival) {
            Entry& drawn = entries_[group.entries[random.below(group.entries.size())]];
            best = best == nullptr || merit(drawn) > merit(*best) ? &drawn : best;
        }
        ++best->chosen;
        if (best->frame < lastFrame) {
            return best->state;
        }
    }
}

std::vector<Point> Archive::reached() const {
    std::vector<Point> points;
    std::ranges::transform(cells_, std::back_inserter(points), &Cell::position);
    return points;
}

SearchTree::State Archive::closest(int lastFrame) const {
    return std::ranges::min(entries_, {},
                            [lastFrame](const Entry& entry) {
                                return std::tuple(entry.frame >= lastFrame, -entry.coins, entry.distance);
                            })
        .state;
}

} // namespace tiltlab::rolling
