#include "core/rolling/search/archive.h"

#include "core/base/cancellation.h"

#include <utility>

namespace tiltlab::rolling {
namespace {

std::uint64_t mixed(std::uint64_t key, std::int64_t part) {
    for (const std::uint64_t added :
         {std::uint64_t{1}, static_cast<std::uint64_t>(part)}) { // a small key must not cancel a small part
        key = (key + added) * 0x9e3779b97f4a7c15U;
        key ^= key >> 29U;
    }
    return key;
}

int classOfSpeed(const Vec3& velocity) {
    constexpr std::array speeds{0.6, 2.0, 3.8, 5.6, 7.5, 9.5, 11.5, 14.0, 17.0, 20.0, 24.0, 29.0, 35.0};
    return static_cast<int>(std::ranges::lower_bound(speeds, velocity.norm()) - speeds.begin());
}

/// At rest, or a class of speed with one of eight headings.
int classOfVelocity(const Vec3& velocity) {
    const int speed = classOfSpeed(velocity);
    const auto sign = [&](double along, double across) {
        return std::abs(along) < 0.414 * std::abs(across) ? 1 : 2 * int{along > 0};
    };
    return speed == 0 ? 0
                      : 9 * speed + 3 * sign(velocity.x(), velocity.y()) + sign(velocity.y(), velocity.x());
}

} // namespace

Archive::Archive(SearchTree& tree, const NavData& navData)
    : tree_(tree), navData_(navData), cellSize_(3 * navData.grid().heightfield().radius()) {
    const StageLayout& layout = tree.now().simulation().assets().layout;
    for (const std::size_t body : tree.now().stageState().movers()) {
        std::vector<std::size_t> switches;
        for (std::size_t toggle = 0; toggle < layout.switches.size(); ++toggle) {
            cancellationPoint();
            if (works(layout, layout.switches[toggle], layout.bodies[body])) {
                switches.push_back(toggle);
            }
        }
        if (!switches.empty()) {
            switched_.emplace_back(body, std::move(switches));
        }
    }
}

std::uint64_t Archive::keyOf(const Vec3& position) const {
    std::uint64_t key = 0;
    for (const double coordinate : position) {
        key = mixed(key, static_cast<std::int64_t>(std::floor(coordinate / cellSize_)));
    }
    return key;
}

int Archive::addGroup(Ranking ranking, double handicap) {
    groups_.push_back({.handicap = handicap});
    const int number = static_cast<int>(groups_.size()) - 1;
    queues_[ranking].emplace(groups_.back().rank(), number);
    return number;
}

int Archive::groupOf(Ranking ranking, std::uint64_t key, double handicap) {
    const auto [known, isNew] = groupNumbers_.try_emplace(mixed(key, ranking));
    return known->second = isNew ? addGroup(ranking, handicap) : known->second;
}

/// A switch that has sprung back may have left its bodies elsewhere.
std::uint64_t Archive::setup() const {
    const StageState& stageState = tree_.now().stageState();
    std::uint64_t key = tree_.now().setup();
    for (const auto& [body, switches] : switched_) {
        if (std::ranges::none_of(switches, [&](std::size_t toggle) { return stageState.isOn(toggle); })) {
            const auto [keyframe, clock] = stageState.phaseOf(body);
            key = mixed(mixed(key, keyframe), std::lround(clock));
        }
    }
    return key;
}

float Archive::secondsLeft() const {
    double longest = 0;
    for (std::size_t toggle = 0; toggle < tree_.now().simulation().assets().layout.switches.size();
         ++toggle) {
        longest = std::max(longest, tree_.now().stageState().secondsLeft(toggle));
    }
    return static_cast<float>(longest);
}

const Archive::Cell& Archive::cellAt(std::uint64_t key, const Vec3& position, double distance) {
    constexpr double near = 2; // m, from all that a body sweeps
    const auto [known, isNew] = cellNumbers_.try_emplace(key, cells_.size());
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
    return key;
}

bool Archive::file() {
    constexpr double passing = 0.3; // of a visit, for an outing that only comes by
    constexpr int coinTiers = 6;
    constexpr int fast = 3;             // the least class of speed
    constexpr float timeGained = 0.15F; // s
    const Rehearsal& now = tree_.now();
    const double distance = now.simulation().travel().distance().value_or(0);
    const std::uint64_t key = keyOf(now.ball().position);
    const Cell& cell = cellAt(key, now.ball().position, distance);
    const std::int64_t tier =
        coinTiers * now.coins() / std::max<std::int64_t>(now.simulation().requiredCoins(), 1);
    const std::uint64_t where = mixed(mixed(key, static_cast<std::int64_t>(setup())), tier);
    const int ofSetup =
        groupOf(BySetup, where, 1.0 / static_cast<double>(1U << static_cast<unsigned>(2 * tier)));
    const bool isNewSetup = groups_[ofSetup].entries.empty();
    const int speed = classOfSpeed(now.ball().velocity);
    const int ofSpeed =
        speed < fast ? -1 : groupOf(BySpeed, mixed(key, speed), 1.0 / (speed * speed * speed));
    const auto [known, isNew] =
        entryNumbers_.try_emplace(mixed(where, static_cast<std::int64_t>(classOf(cell))), entries_.size());
    for (const int number : {cell.groups[0], cell.groups[1], cell.groups[2], ofSetup, ofSpeed}) {
        if (number >= 0) {
            Group& group = groups_[number];
            group.visits += std::exchange(group.lastOuting, outing_) == outing_ ? 0 : passing;
            if (isNew || group.entries.empty()) {
                group.entries.push_back(known->second);
            }
        }
    }
    Entry offered{{}, now.frame(),   static_cast<int>(now.coins()),
                  0,  secondsLeft(), static_cast<float>(distance)};
    const auto merit = [](const Entry& entry) {
        return std::tuple(entry.coins, entry.secondsLeft, -entry.frame);
    };
    if (isNew) {
        entries_.emplace_back();
    }
    Entry& entry = entries_[known->second];
    if (!isNew && merit(offered) <= merit(entry)) {
        return false;
    }
    // More coins, or more time on a switch, make the place as good as new.
    if (Group& group = groups_[ofSetup]; std::pair(offered.coins, offered.secondsLeft - timeGained) >
                                         std::pair(group.coins, group.secondsLeft)) {
        group.coins = offered.coins;
        group.secondsLeft = offered.secondsLeft;
        if (std::exchange(group.visits, 0) >= 1) {
            queues_[BySetup].emplace(group.rank(), ofSetup);
        }
    }
    offered.state = tree_.keep();
    offered.chosen = entry.chosen / 2;
    entry = offered;
    return isNewSetup;
}

SearchTree::State Archive::choose(RandomStream& random, int lastFrame) {
    constexpr int rivals = 3;
    constexpr std::array turns{ByCell, BySetup, ByDepth, BySetup, ByGoal, BySpeed};
    const Ranking turn = turns.at(++outing_ % turns.size());
    Queue* queue = &queues_[queues_[turn].empty() ? ByCell : turn];
    for (;;) {
        const auto [rank, number] = queue->top();
        queue->pop();
        Group& group = groups_[number];
        const bool isDue = group.rank() <= rank;
        group.visits += isDue ? 1 : 0;
        queue->emplace(group.rank(), number);
        if (!isDue) {
            continue;
        }
        const auto merit = [lastFrame](const Entry& entry) {
            return std::tuple(entry.frame < lastFrame, entry.coins,
                              entry.secondsLeft - static_cast<float>(entry.chosen) / 2);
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
        queue = &queues_[ByCell]; // which has the root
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
