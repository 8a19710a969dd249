#include "core/rolling/navigation/legs.h"

namespace tiltlab::rolling {
namespace {

/// A* over the cells of all layers. An exit is a node too, numbered after them, so that a link is tried only
/// when no cheaper way is left.
class Search {
public:
    Search(const LegSearch& terms, const Goals& goals)
        : terms_(terms),
          navData_(terms.navData),
          generator_(navData_.grid(), terms.layout, terms.params, goals.aloft) {
        for (const NavLayer& layer : navData_.layers()) {
            firsts_.push_back(firsts_.back() + layer.grid.heightfield().size());
        }
        for (const NavNode goal : goals.spots) {
            goals_.insert(numberOf(goal));
            beacons_.push_back(navData_.grid(goal.layer).position(goal.node));
        }
        std::ranges::copy(goals.aloft, std::back_inserter(beacons_));
        constexpr std::size_t mostBeacons = 8; // goals to which the A* heuristic measures
        if (beacons_.size() > mostBeacons || !terms.layout.teleporters.empty() ||
            !navData_.crossings().empty()) {
            beacons_.clear(); // distances would take too long, or be no bound
        }
        goals_.insert(sky());
    }

    std::vector<Leg> from(NavNode start) {
        const auto path = paths::aStar(
            numberOf(start), [this](Node node) { return goals_.contains(node); },
            [this](Node node, auto offer) {
                node < sky() ? spread(spotOf(node), offer) : take(exits_[node - sky() - 1], offer);
            },
            [this](Node node) { return estimate(node); });
        std::vector<Leg> legs;
        for (const Node node : path.value_or(paths::GraphPath()).nodes) {
            if (node > sky()) {
                const Exit& exit = exits_[node - sky() - 1];
                legs.back().exit = exit.validated;
                if (const auto* link = std::get_if<OffMeshLink>(&exit.validated)) {
                    legs.back().path.back() = link->start;
                }
            } else if (node < sky() && (legs.empty() || legs.back().exit.index() != 0)) {
                legs.push_back({spotOf(node).layer, {spotOf(node).node, spotOf(node).node}});
            } else if (node < sky()) {
                legs.back().path.back() = spotOf(node).node;
            }
        }
        return legs;
    }

private:
    struct Exit {
        NavNode to;
        std::optional<LinkCandidate> candidate;
        decltype(Leg::exit) validated;
    };

    /// The node that stands for every goal in the air.
    Node sky() const { return firsts_.back(); }
    Node numberOf(NavNode spot) const {
        return spot.node == noNode ? sky() : firsts_[spot.layer] + spot.node;
    }
    NavNode spotOf(Node number) const {
        const auto layer = static_cast<int>(std::ranges::upper_bound(firsts_, number) - firsts_.begin()) - 1;
        return {layer, number - firsts_[layer]};
    }

    double estimate(Node node) const {
        node = node > sky() ? numberOf(exits_[node - sky() - 1].to) : node;
        if (node >= firsts_[1] || beacons_.empty()) { // a layer that moves, or the sky
            return 0;
        }
        const Vec3 position = navData_.grid().position(node);
        const auto away = [&](const Vec3& beacon) { return (beacon - position).head<2>().norm(); };
        return away(std::ranges::min(beacons_, {}, away));
    }

    template <class Offer>
    void spread(NavNode spot, Offer offer) {
        if (spot.layer == 0) {
            entered_.insert(navData_.islandOf(spot));
        }
        offerNeighbours(navData_.grid(spot.layer), terms_.penalties, spot.node,
                        [&](Node next, double cost) { offer(firsts_[spot.layer] + next, cost); });
        const auto add = [&](const Exit& exit, double cost) {
            if (!terms_.failedExits.contains(exit.to)) {
                exits_.push_back(exit);
                offer(sky() + static_cast<Node>(exits_.size()), cost);
            }
        };
        for (const Crossing& crossing :
             std::ranges::equal_range(navData_.crossings(), spot, {}, &Crossing::from)) {
            add({crossing.to, {}, crossing}, crossing.cost);
        }
        for (const LinkCandidate& candidate :
             spot.layer == 0 ? generator_.from(spot.node) : std::vector<LinkCandidate>()) {
            if (isWorthTrying(candidate)) {
                add({{0, candidate.link.landing}, candidate}, candidate.cost);
            }
        }
    }

    /// Trials are dear, so an island that has been entered gets no more, and the others have a budget.
    bool isWorthTrying(const LinkCandidate& candidate) {
        constexpr int mostBetweenTwoIslands = 300;
        constexpr int mostInAll = 6000;
        const WalkableGrid& grid = navData_.grid();
        const int island = grid.islandOf(candidate.link.landing);
        return candidate.link.means == OffMeshLink::Means::Teleporter ||
               (!entered_.contains(island) && tried_ < mostInAll &&
                tries_[{grid.islandOf(candidate.from), island}] < mostBetweenTwoIslands);
    }

    template <class Offer>
    void take(Exit& exit, Offer offer) {
        if (!exit.candidate) {
            offer(numberOf(exit.to), 0);
        } else if (isWorthTrying(*exit.candidate)) {
            const WalkableGrid& grid = navData_.grid();
            ++tried_;
            ++tries_[{grid.islandOf(exit.candidate->from), grid.islandOf(exit.to.node)}];
            if (const std::optional<OffMeshLink> link = terms_.links.validate(grid, *exit.candidate)) {
                exit.validated = *link;
                offer(numberOf(exit.to), link->speed * terms_.params.radius);
            }
        }
    }

    const LegSearch& terms_;
    const NavData& navData_;
    LinkGenerator generator_;
    std::vector<Node> firsts_{0}; ///< the number of each layer's first node, and one past the last
    std::set<Node> goals_;
    std::vector<Vec3> beacons_;
    std::deque<Exit> exits_;
    std::set<int> entered_;
    std::map<std::pair<int, int>, int> tries_;
    int tried_ = 0;
};

} // namespace

Goals goalsIn(const WalkableGrid& grid, std::span<const Zone> zones) {
    const Heightfield& heightfield = grid.heightfield();
    Goals goals;
    for (const Zone& zone : zones) {
        const Vec3 middle = toVector(zone.position);
        const auto aside = [&](Node node) { return (grid.position(node) - middle).head<2>().norm(); };
        std::map<int, Node> byIsland;
        for (const Node node : heightfield.nodesAbout(middle.head<2>(), zone.radius)) {
            if (grid.islandOf(node) != WalkableGrid::noIsland &&
                zone.holds(grid.position(node), heightfield.radius())) {
                Node& best = byIsland.try_emplace(grid.islandOf(node), node).first->second;
                best = aside(node) < aside(best) ? node : best;
            }
        }
        std::ranges::for_each(byIsland, [&](const auto& entry) { goals.spots.push_back({0, entry.second}); });
        if (byIsland.empty()) {
            constexpr double thirds = 3; // a standing goal is aimed at a third of the way up
            goals.aloft.emplace_back(middle +
                                     Vec3(0, 0, zone.standing ? zone.height.value_or(0) / thirds : 0));
        }
    }
    return goals;
}

std::vector<Leg> LegSearch::legs(NavNode start, const Goals& goals) const {
    if (goals.spots.size() == 1 && layout.teleporters.empty() && goals.spots.front().layer == start.layer &&
        navData.islandOf(goals.spots.front()) == navData.islandOf(start)) {
        return {{start.layer, {start.node, goals.spots.front().node}}};
    }
    return Search(*this, goals).from(start);
}

} // namespace tiltlab::rolling
