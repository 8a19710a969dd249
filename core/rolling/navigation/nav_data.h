// A stage's navigation data for one radius, clearance and tilt: a walkable grid for all that stands still,
// one for each body that moves, and the places where those meet.
#pragma once

#include "core/base/lru_cache.h"
#include "core/rolling/navigation/corner_graph.h"
#include "core/rolling/simulation/ball.h"
#include "core/rolling/simulation/stage_assets.h"
#include "core/rolling/simulation/stage_state.h"

#include <deque>

namespace tiltlab::rolling {

/// The walkable grid of one moving body, or of all still ones, in the coordinates of the stage's start.
struct NavLayer {
    /// A body is in a ball's way only if it would still be so with the ball this many radii higher.
    static constexpr double floorAllowance = 0.3;

    WalkableGrid grid;
    int body = -1; ///< its number in the layout; none for the first layer, which stands still
    Eigen::Isometry3d fromFirstPose = Eigen::Isometry3d::Identity();
    Eigen::AlignedBox3d box;              ///< the bounds of its heightfield
    std::vector<Eigen::Isometry3d> cycle; ///< samples of its placement, as it goes round with every switch on
    Eigen::AlignedBox3d swept;            ///< the bounds of all that it passes through

    /// From the layer's coordinates to the stage's, some time from now.
    Eigen::Isometry3d placement(const StageState& stageState, double seconds = 0) const;
    /// Whether the body, so placed, is in the way of a ball with this centre. A floor under the ball is not.
    bool blocks(const Eigen::Isometry3d& placed, const Vec3& centre) const;
};

/// A node of one layer's grid.
struct NavNode {
    int layer = 0;
    Node node = noNode;

    auto operator<=>(const NavNode&) const = default;
};

/// A place where two layers come together from time to time, so that a ball can roll over.
struct Crossing {
    NavNode from; ///< where to wait
    NavNode to;
    double span = 0; ///< metres between the two nodes, at those times
    double cost = 0; ///< in metres of plain rolling
};

class NavData {
public:
    /// From the stage's cache, where it is made at the first call.
    static std::shared_ptr<const NavData> of(const StageAssets& assets, const BallParams& params,
                                             double minClearance);

    const std::deque<NavLayer>& layers() const { return layers_; }
    const WalkableGrid& grid(int layer = 0) const { return layers_[layer].grid; }
    int islandOf(NavNode spot) const { return grid(spot.layer).islandOf(spot.node); }
    /// In the order of their `from`.
    const std::vector<Crossing>& crossings() const { return crossings_; }

    /// The nearest node of any layer within `reach`; its node is noNode if there is none.
    NavNode locate(const Vec3& point, const StageState& stageState, double reach) const;

    /// The navigation mesh of a node's island, which is made at the first call.
    std::shared_ptr<const Navmesh> navmesh(NavNode onIsland) const;
    /// The visibility graph of a node's island, which is made at the first call.
    std::shared_ptr<const CornerGraph> cornerGraph(NavNode onIsland) const;

private:
    static constexpr std::size_t mostIslandsKept = 1024;

    NavData(const StageLayout& layout, std::shared_ptr<const std::vector<Heightfield>> heightfields,
            double tilt, double minClearance);

    std::shared_ptr<const std::vector<Heightfield>> heightfields_;
    std::deque<NavLayer> layers_;
    std::vector<Crossing> crossings_;
    LruCache<std::pair<int, int>, Navmesh> navmeshes_{mostIslandsKept};
    LruCache<std::pair<int, int>, CornerGraph> cornerGraphs_{mostIslandsKept};
};

} // namespace tiltlab::rolling
