#include "core/rolling/navigation/waypoint_planner.h"

namespace tiltlab::rolling {
namespace {

class WaypointPlanner {
public:
    WaypointPlanner(const LegSearch& search, std::string ballClass)
        : search_(search), posts_(search.layout.signposts), ballClass_(std::move(ballClass)) {
        double reach = 5 * search.can.radius; // one may lie in the middle of a device
        for (const auto* devices : {&search.layout.jumpPads, &search.layout.teleporters}) {
            std::ranges::for_each(*devices, [&](const Launcher& device) {
                reach = std::max(reach, device.zone.radius + 3 * search.can.radius);
            });
        }
        const Machinery atTheStart(search.layout, nullptr);
        for (const Signpost& post : posts_) {
            spots_.push_back(search.atlas.locate(toVector(post.position), atTheStart, reach));
        }
    }

    std::vector<Leg> legs(Spot start, const Goals& goals) {
        const Node first = nearestPost(positionOf(start));
        std::map<Node, Goals> lasts;
        std::ranges::for_each(goals.spots,
                              [&](Spot goal) { lasts[nearestPost(positionOf(goal))].spots.push_back(goal); });
        std::ranges::for_each(goals.aloft,
                              [&](const Vec3& goal) { lasts[nearestPost(goal)].aloft.push_back(goal); });
        if (first == noNode) {
            return {};
        }
        std::vector<Node> posts =
            paths::aStar(
                first, [&](Node post) { return lasts.contains(post); },
                [this](Node post, auto offer) { expand(post, offer); }, [](Node /*post*/) { return 0.0; })
                .value_or(paths::Way())
                .nodes;
        if (posts.size() > 1 && sees(start, spots_[posts[1]]) &&
            between(start, spots_[posts[1]]) < between(spots_[first], spots_[posts[1]])) {
            posts.erase(posts.begin()); // it is past the first already
        }
        std::vector<Leg> all;
        for (const Node post : posts) {
            if (!extend(all, search_.legs(start, {{spots_[post]}}))) {
                return {};
            }
            start = spots_[post];
        }
        return !posts.empty() && extend(all, search_.legs(start, lasts.at(posts.back())))
                   ? all
                   : std::vector<Leg>();
    }

private:
    Vec3 positionOf(Spot spot) const { return search_.atlas.terrain(spot.deck).position(spot.node); }
    double between(Spot a, Spot b) const { return (positionOf(a) - positionOf(b)).norm(); }
    bool sees(Spot a, Spot b) const {
        return a.deck == b.deck && search_.atlas.terrain(a.deck).sees(a.node, b.node);
    }

    /// One that is in sight counts as nearer than any that is not.
    Node nearestPost(const Vec3& position) const {
        const Spot here{0, search_.atlas.terrain().nearest(position, search_.can.radius)};
        Node best = noNode;
        std::pair least{true, HUGE_VAL};
        for (Node post = 0; post < spots_.size(); ++post) {
            if (spots_[post].node == noNode) {
                continue;
            }
            const std::pair rank{here.node == noNode || !sees(here, spots_[post]),
                                 (positionOf(spots_[post]) - position).norm()};
            best = rank < least ? post : best;
            least = std::min(least, rank);
        }
        return best;
    }

    bool isPassable(Spot from, Spot to) const {
        if (to.node == noNode || sees(from, to)) {
            return to.node != noNode;
        }
        const std::vector<Leg> legs = search_.legs(from, {{to}});
        if (legs.size() != 1) {
            return !legs.empty();
        }
        const Terrain& terrain = search_.atlas.terrain(from.deck);
        const std::vector<Node> way = gridWay(terrain, from.node, to.node, {});
        const Eigen::ParametrizedLine<double, 2> line =
            Eigen::ParametrizedLine<double, 2>::Through(positionOf(from).head<2>(), positionOf(to).head<2>());
        return std::ranges::all_of(way, [&](Node node) {
            return line.distance(terrain.position(node).head<2>()) < 4 * search_.can.radius;
        });
    }

    template <class Offer>
    void expand(Node post, Offer offer) const {
        for (const auto& [to, classes] : posts_[post].edges) {
            if ((classes.empty() || contains(classes, ballClass_)) && isPassable(spots_[post], spots_[to])) {
                offer(static_cast<Node>(to), between(spots_[post], spots_[to]));
            }
        }
    }

    static bool extend(std::vector<Leg>& legs, std::vector<Leg> more) {
        if (more.empty()) {
            return false;
        }
        if (!legs.empty()) {
            more.front().way.insert(more.front().way.begin(), legs.back().way.begin(), legs.back().way.end());
            legs.pop_back();
        }
        std::ranges::move(more, std::back_inserter(legs));
        return true;
    }

    const LegSearch& search_;
    const std::vector<Signpost>& posts_;
    std::string ballClass_;
    std::vector<Spot> spots_; ///< of each waypoint
};

} // namespace

std::vector<Leg> legsByWaypoints(const LegSearch& search, Spot start, const Goals& goals,
                                 const std::string& ballClass) {
    return WaypointPlanner(search, ballClass).legs(start, goals);
}

} // namespace tiltlab::rolling
