#include "core/rolling/navigation/legs.h"

namespace tiltlab::rolling {
namespace {

/// A* over the cells of all decks. An exit is a node too, numbered after them, so that a leap is tried only
/// when no cheaper way is left.
class Search {
public:
    Search(const LegSearch& terms, const Goals& goals)
        : terms_(terms), atlas_(terms.atlas), scout_(atlas_.terrain(), terms.layout, terms.can, goals.aloft) {
        for (const Deck& deck : atlas_.decks()) {
            firsts_.push_back(firsts_.back() + deck.terrain.field().size());
        }
        for (const Spot goal : goals.spots) {
            goals_.insert(numberOf(goal));
            beacons_.push_back(atlas_.terrain(goal.deck).position(goal.node));
        }
        std::ranges::copy(goals.aloft, std::back_inserter(beacons_));
        if (beacons_.size() > 8 || !terms.layout.teleporters.empty() || !atlas_.crossings().empty()) {
            beacons_.clear(); // distances would take too long, or be no bound
        }
        goals_.insert(sky());
    }

    std::vector<Leg> from(Spot start) {
        const auto way = paths::aStar(
            numberOf(start), [this](Node node) { return goals_.contains(node); },
            [this](Node node, auto offer) {
                node < sky() ? spread(spotOf(node), offer) : take(exits_[node - sky() - 1], offer);
            },
            [this](Node node) { return estimate(node); });
        std::vector<Leg> legs;
        for (const Node node : way.value_or(paths::Way()).nodes) {
            if (node > sky()) {
                const Exit& exit = exits_[node - sky() - 1];
                legs.back().exit = exit.proven;
                if (const auto* leap = std::get_if<Leap>(&exit.proven)) {
                    legs.back().way.back() = leap->start;
                }
            } else if (node < sky() && (legs.empty() || legs.back().exit.index() != 0)) {
                legs.push_back({spotOf(node).deck, {spotOf(node).node, spotOf(node).node}});
            } else if (node < sky()) {
                legs.back().way.back() = spotOf(node).node;
            }
        }
        return legs;
    }

private:
    struct Exit {
        Spot to;
        std::optional<Prospect> prospect;
        decltype(Leg::exit) proven;
    };

    /// It stands for every goal in the air.
    Node sky() const { return firsts_.back(); }
    Node numberOf(Spot spot) const { return spot.node == noNode ? sky() : firsts_[spot.deck] + spot.node; }
    Spot spotOf(Node number) const {
        const auto deck = static_cast<int>(std::ranges::upper_bound(firsts_, number) - firsts_.begin()) - 1;
        return {deck, number - firsts_[deck]};
    }

    double estimate(Node node) const {
        node = node > sky() ? numberOf(exits_[node - sky() - 1].to) : node;
        if (node >= firsts_[1] || beacons_.empty()) { // a deck that moves, or the sky
            return 0;
        }
        const Vec3 position = atlas_.terrain().position(node);
        const auto away = [&](const Vec3& beacon) { return (beacon - position).head<2>().norm(); };
        return away(std::ranges::min(beacons_, {}, away));
    }

    template <class Offer>
    void spread(Spot spot, Offer offer) {
        if (spot.deck == 0) {
            entered_.insert(atlas_.islandOf(spot));
        }
        offerNeighbours(atlas_.terrain(spot.deck), terms_.tolls, spot.node,
                        [&](Node next, double cost) { offer(firsts_[spot.deck] + next, cost); });
        const auto add = [&](const Exit& exit, double cost) {
            if (!terms_.failedExits.contains(exit.to)) {
                exits_.push_back(exit);
                offer(sky() + static_cast<Node>(exits_.size()), cost);
            }
        };
        for (const Crossing& crossing :
             std::ranges::equal_range(atlas_.crossings(), spot, {}, &Crossing::from)) {
            add({crossing.to, {}, crossing}, crossing.cost);
        }
        for (const Prospect& prospect : spot.deck == 0 ? scout_.from(spot.node) : std::vector<Prospect>()) {
            if (isWorthTrying(prospect)) {
                add({{0, prospect.leap.landing}, prospect}, prospect.cost);
            }
        }
    }

    /// Trials are dear, so an island that has been entered gets no more, and the others have a budget.
    bool isWorthTrying(const Prospect& prospect) {
        constexpr int mostBetweenTwoIslands = 300;
        constexpr int mostInAll = 6000;
        const Terrain& terrain = atlas_.terrain();
        const int island = terrain.islandOf(prospect.leap.landing);
        return prospect.leap.means == Leap::Means::Teleporter ||
               (!entered_.contains(island) && tried_ < mostInAll &&
                tries_[{terrain.islandOf(prospect.from), island}] < mostBetweenTwoIslands);
    }

    template <class Offer>
    void take(Exit& exit, Offer offer) {
        if (!exit.prospect) {
            offer(numberOf(exit.to), 0);
        } else if (isWorthTrying(*exit.prospect)) {
            const Terrain& terrain = atlas_.terrain();
            ++tried_;
            ++tries_[{terrain.islandOf(exit.prospect->from), terrain.islandOf(exit.to.node)}];
            if (const std::optional<Leap> leap = terms_.leaps.prove(terrain, *exit.prospect)) {
                exit.proven = *leap;
                offer(numberOf(exit.to), leap->speed * terms_.can.radius);
            }
        }
    }

    const LegSearch& terms_;
    const Atlas& atlas_;
    LeapScout scout_;
    std::vector<Node> firsts_{0}; ///< the number of each deck's first node, and one past the last
    std::set<Node> goals_;
    std::vector<Vec3> beacons_;
    std::deque<Exit> exits_;
    std::set<int> entered_;
    std::map<std::pair<int, int>, int> tries_;
    int tried_ = 0;
};

} // namespace

Goals goalsIn(const Terrain& terrain, std::span<const Zone> zones) {
    const Field& field = terrain.field();
    Goals goals;
    for (const Zone& zone : zones) {
        const Vec3 middle = toVector(zone.position);
        const auto aside = [&](Node node) { return (terrain.position(node) - middle).head<2>().norm(); };
        std::map<int, Node> byIsland;
        for (const Node node : field.nodesAbout(middle.head<2>(), zone.radius)) {
            if (terrain.islandOf(node) != Terrain::noIsland &&
                zone.holds(terrain.position(node), field.radius())) {
                Node& best = byIsland.try_emplace(terrain.islandOf(node), node).first->second;
                best = aside(node) < aside(best) ? node : best;
            }
        }
        std::ranges::for_each(byIsland, [&](const auto& entry) { goals.spots.push_back({0, entry.second}); });
        if (byIsland.empty()) {
            goals.aloft.emplace_back(middle + Vec3(0, 0, zone.standing ? zone.height.value_or(0) / 3 : 0));
        }
    }
    return goals;
}

std::vector<Leg> LegSearch::legs(Spot start, const Goals& goals) const {
    if (goals.spots.size() == 1 && layout.teleporters.empty() && goals.spots.front().deck == start.deck &&
        atlas.islandOf(goals.spots.front()) == atlas.islandOf(start)) {
        return {{start.deck, {start.node, goals.spots.front().node}}};
    }
    return Search(*this, goals).from(start);
}

} // namespace tiltlab::rolling
