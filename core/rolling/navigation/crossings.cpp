#include "core/rolling/navigation/crossings.h"

#include <cmath>
#include <map>

namespace tiltlab::rolling {
namespace {

/// The least z of a platform's up axis, about 22 degrees of lean. Its grid holds only while it is level.
constexpr double leastUpright = 0.93;
constexpr double longestStep = 6;      // radii, up or down between two layers
constexpr double highestStepUp = 0.25; // radii
constexpr double waitingClearance = 3; // radii, of the places at both ends of a crossing

// The terms of a crossing's cost, in metres of plain rolling.
constexpr double crampedCost = 8;  // radii, at a clearance of one radius, and in inverse proportion to it
constexpr double misfitCost = 4;   // for each metre of difference in height
constexpr double waitingCost = 20; // radii
constexpr double rarityCost = 30;  // radii, over the square root of the samples in which the two layers meet

class CrossingFinder {
public:
    explicit CrossingFinder(const std::deque<NavLayer>& layers)
        : layers_(layers), radius_(layers.front().grid.heightfield().radius()) {}

    void watch(std::size_t moment) {
        std::vector<Eigen::AlignedBox3d> boxes;
        for (const NavLayer& layer : layers_) {
            const bool level = layer.cycle[moment].linear()(2, 2) > leastUpright;
            boxes.push_back(level && !layer.grid.boundaries().empty() && layer.body >= 0
                                ? layer.box.transformed(layer.cycle[moment])
                                : Eigen::AlignedBox3d());
        }
        for (int mover = 1; mover < std::ssize(layers_); ++mover) {
            for (int other = 0; other < mover && !boxes[mover].isEmpty(); ++other) {
                if (other == 0 ||
                    (!boxes[other].isEmpty() && boxes[mover].exteriorDistance(boxes[other]) < 2 * radius_)) {
                    watchPair(mover, other,
                              layers_[other].cycle[moment].inverse() * layers_[mover].cycle[moment]);
                }
            }
        }
    }

    std::vector<Crossing> crossings() const {
        std::vector<Crossing> all;
        for (const auto& [key, sighting] : sightings_) {
            const double cramped =
                crampedCost * radius_ * radius_ /
                std::min(clearanceAt(sighting.crossing.from), clearanceAt(sighting.crossing.to));
            all.push_back(sighting.crossing);
            all.back().cost = sighting.crossing.span + cramped + misfitCost * sighting.misfit +
                              radius_ * (waitingCost + rarityCost / std::sqrt(sighting.sightings));
        }
        std::ranges::stable_sort(all, {}, &Crossing::from);
        return all;
    }

private:
    /// A square of cells: its layer, its island, its column and its row.
    using Block = std::tuple<int, int, int, int>;

    struct Sighting {
        Crossing crossing;
        double misfit = 0; ///< the least difference in height between the two layers, in metres
        int sightings = 0;
    };

    double clearanceAt(NavNode spot) const { return layers_[spot.layer].grid.clearance(spot.node); }

    void watchPair(int mover, int other, const Eigen::Isometry3d& toOther) {
        constexpr std::size_t mostBoundaries = 200;
        cancellationPoint();
        const WalkableGrid& own = layers_[mover].grid;
        const WalkableGrid& theirs = layers_[other].grid;
        for (std::size_t i = 0; i < own.boundaries().size();
             i += own.boundaries().size() / mostBoundaries + 1) {
            const auto [boundary, side] = own.boundaries()[i];
            const Vec3 beyond = toOther * (own.position(boundary) +
                                           radius_ * level(WalkableGrid::stepOf(side).cast<double>()));
            for (const Node node :
                 theirs.heightfield().nodesIn(theirs.heightfield().cellAt(beyond.head<2>()))) {
                const double rise = theirs.position(node).z() - beyond.z();
                if (theirs.islandOf(node) == WalkableGrid::noIsland ||
                    std::abs(rise) > longestStep * radius_) {
                    continue;
                }
                if (rise < highestStepUp * radius_) {
                    note({mover, boundary}, {other, node}, toOther, std::abs(rise));
                }
                if (rise > -highestStepUp * radius_) {
                    note({other, node}, {mover, boundary}, toOther.inverse(), std::abs(rise));
                }
            }
        }
    }

    /// Sightings that are near each other on both layers are of one crossing.
    void note(NavNode from, NavNode to, const Eigen::Isometry3d& onto, double misfit) {
        constexpr int block = 8; // cells
        const WalkableGrid& here = layers_[from.layer].grid;
        const WalkableGrid& there = layers_[to.layer].grid;
        const Eigen::Vector2i a = here.heightfield()[from.node].cell / block;
        const Eigen::Vector2i b = there.heightfield()[to.node].cell / block;
        Sighting& sighting = sightings_[{{from.layer, here.islandOf(from.node), a.x(), a.y()},
                                         {to.layer, there.islandOf(to.node), b.x(), b.y()}}];
        if (sighting.sightings++ == 0 || misfit < sighting.misfit) {
            from.node = here.inland(from.node, waitingClearance * radius_);
            to.node = there.inland(to.node, waitingClearance * radius_);
            sighting.crossing = {from, to,
                                 (onto * here.position(from.node) - there.position(to.node)).norm()};
            sighting.misfit = misfit;
        }
    }

    const std::deque<NavLayer>& layers_;
    double radius_;
    std::map<std::pair<Block, Block>, Sighting> sightings_;
};

} // namespace

std::vector<Crossing> findCrossings(const std::deque<NavLayer>& layers) {
    CrossingFinder finder(layers);
    for (std::size_t moment = 0; moment < layers.front().cycle.size(); ++moment) {
        finder.watch(moment);
    }
    return finder.crossings();
}

} // namespace tiltlab::rolling
