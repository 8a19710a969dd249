#include "core/rolling/navigation/nav_data.h"

#include "core/rolling/navigation/crossings.h"
#include "core/rolling/navigation/nav_cache.h"

#include <functional>
#include <numeric>

namespace tiltlab::rolling {
namespace {

/// The heightfield of all that stands still, and then one for each body that moves.
std::vector<Heightfield> heightfieldsOf(const StageLayout& layout, double radius) {
    const Vec2 anchor = toVector(layout.start).head<2>();
    std::vector<Heightfield> heightfields;
    heightfields.emplace_back(layout.triangles(&Body::solid, false), radius, anchor);
    for (const Body& body : layout.bodies) {
        if (body.moves()) {
            Mesh mesh;
            append(mesh, *body.solid, layout.firstPose(body));
            heightfields.emplace_back(mesh, radius, anchor);
        }
    }
    return heightfields;
}

} // namespace

Eigen::Isometry3d NavLayer::placement(const StageState& stageState, double seconds) const {
    return body < 0 ? fromFirstPose : stageState.poseAfter(body, seconds) * fromFirstPose;
}

bool NavLayer::blocks(const Eigen::Isometry3d& placed, const Vec3& centre) const {
    const Vec3 local = placed.inverse() * (centre + Vec3(0, 0, floorAllowance * grid.heightfield().radius()));
    return box.contains(local) && grid.heightfield().obstacleAt(local) != noNode;
}

std::shared_ptr<const NavData> NavData::of(const StageAssets& assets, const BallParams& params,
                                           double minClearance) {
    const auto& cache = assets.cache<NavCache>();
    const auto heightfields = cache.heightfields.get(
        params.radius, [&] { return heightfieldsOf(assets.layout, params.radius); },
        [](const std::vector<Heightfield>& all) {
            return std::transform_reduce(all.begin(), all.end(), std::size_t{0}, std::plus(),
                                         std::mem_fn(&Heightfield::bytes));
        });
    return cache.navData.get(
        {params.radius, minClearance, params.tilt},
        [&] { return NavData(assets.layout, heightfields, params.tilt, minClearance); },
        [](const NavData& made) {
            std::size_t bytes = 0;
            for (const NavLayer& layer : made.layers()) {
                bytes += sizeof layer + layer.grid.bytes() + layer.cycle.size() * sizeof(Eigen::Isometry3d);
            }
            return bytes;
        });
}

NavData::NavData(const StageLayout& layout, std::shared_ptr<const std::vector<Heightfield>> heightfields,
                 double tilt, double minClearance)
    : heightfields_(std::move(heightfields)) {
    std::vector<Zone> devices;
    std::ranges::transform(layout.jumpPads, std::back_inserter(devices), &Launcher::zone);
    std::ranges::transform(layout.teleporters, std::back_inserter(devices), &Launcher::zone);
    layers_.push_back({{heightfields_->front(), tilt, minClearance, devices}});

    StageState stageState(layout);
    stageState.startAll();
    double longestCycle = 0;
    for (const std::size_t body : stageState.movers()) {
        longestCycle = std::max(longestCycle, cycleSeconds(layout, layout.bodies[body]));
        const Heightfield& heightfield = (*heightfields_)[layers_.size()];
        layers_.push_back({{heightfield, tilt, minClearance, {}},
                           static_cast<int>(body),
                           layout.firstPose(layout.bodies[body]).inverse()});
        for (Node node = 0; node < heightfield.size(); ++node) {
            cancellationPoint();
            layers_.back().box.extend(heightfield.position(node) + Vec3::Constant(heightfield.cellSize()));
            layers_.back().box.extend(heightfield.position(node) -
                                      Vec3(heightfield.cellSize(), heightfield.cellSize(),
                                           heightfield[node].top - heightfield[node].bottom));
        }
    }
    constexpr int samplesPerSecond = 10; // of the longest cycle of a moving body
    constexpr int fewestSamples = 40;
    constexpr int mostSamples = 400;
    const int moments =
        std::clamp(static_cast<int>(samplesPerSecond * longestCycle), fewestSamples, mostSamples);
    for (int moment = 0; moment <= moments && layers_.size() > 1; ++moment) {
        for (NavLayer& layer : layers_) {
            layer.cycle.push_back(layer.placement(stageState));
            if (!layer.box.isEmpty()) {
                layer.swept.extend(layer.box.transformed(layer.cycle.back()));
            }
        }
        stageState.advance(longestCycle / moments);
    }
    crossings_ = findCrossings(layers_);
}

NavNode NavData::locate(const Vec3& point, const StageState& stageState, double reach) const {
    NavNode best;
    for (int index = 0; const NavLayer& layer : layers_) {
        if (index == 0 || (!layer.swept.isEmpty() && layer.swept.exteriorDistance(point) < reach)) {
            const Vec3 local = layer.placement(stageState).inverse() * point;
            if (const Node node = layer.grid.nearest(local, reach); node != noNode) {
                reach = (layer.grid.position(node) - local).norm();
                best = {index, node};
            }
        }
        ++index;
    }
    return best;
}

std::shared_ptr<const Navmesh> NavData::navmesh(NavNode onIsland) const {
    const int island = islandOf(onIsland);
    return navmeshes_.get({onIsland.layer, island}, [&] { return Navmesh(grid(onIsland.layer), island); });
}

std::shared_ptr<const CornerGraph> NavData::cornerGraph(NavNode onIsland) const {
    const int island = islandOf(onIsland);
    return cornerGraphs_.get({onIsland.layer, island},
                             [&] { return CornerGraph(grid(onIsland.layer), island, *navmesh(onIsland)); });
}

} // namespace tiltlab::rolling
