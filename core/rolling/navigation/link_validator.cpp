#include "core/rolling/navigation/link_validator.h"

#include "core/rolling/navigation/platform_frame.h"
#include "core/rolling/simulation/physics_scene.h"

namespace tiltlab::rolling {
namespace {

/// The nearest place on a runway from which a speed is reached, or else the best that it has.
Node runUpFor(const WalkableGrid& grid, const BallParams& params, const std::vector<Node>& runway,
              double speed, double early) {
    constexpr double startClearance = 1.5; // radii
    constexpr double ofTheWidest = 0.9;    // the clearance that will do on a narrower runway
    constexpr double speedReserve = 1.1;
    constexpr double earlyLiftReserve = 1.5; // m/s for each metre by which the lift begins early
    const auto clearanceOf = [&](Node node) { return grid.clearance(node); };
    const double wanted = std::min(startClearance * params.radius,
                                   ofTheWidest * clearanceOf(std::ranges::max(runway, {}, clearanceOf)));
    Node best = runway.front();
    for (const Node node : runway) {
        const double gathered = speedGathered(grid, params, node, runway.front());
        if (clearanceOf(node) >= wanted && gathered >= speedGathered(grid, params, best, runway.front())) {
            best = node;
            if (gathered > speedReserve * speed + earlyLiftReserve * early) {
                break;
            }
        }
    }
    return best;
}

} // namespace

bool LinkValidator::lands(const WalkableGrid& grid, const OffMeshLink& link, const Vec2& offset) const {
    constexpr double longest = 30; // s
    // A ball that has rolled off is lost this far under both ends, at this speed.
    constexpr double lostDepth = 4; // radii
    constexpr double lostSpeed = 6; // m/s downward
    const Vec2 place = grid.position(link.start).head<2>() + offset;
    PhysicsScene scene(assets_, settings_, toPoint(grid.position(grid.walk(link.start, place))),
                       PhysicsScene::Bodies::Still);
    LinkFollower follower(link, grid, params_);
    const double lost = std::min(link.target.z(), grid.position(link.start).z()) - lostDepth * params_.radius;
    for (int frame = 0; frame * params_.stepSeconds < longest && !follower.failed(); ++frame) {
        cancellationPoint();
        scene.steer(0, follower.control(scene.ball()));
        scene.step();
        const Vec3& position = scene.ball().position;
        if (follower.landed() || std::ranges::any_of(assets_.layout.goals, [&](const Zone& goal) {
                return goal.holds(link.target, 0) && goal.holds(position, params_.radius);
            })) {
            return true;
        }
        if (position.z() < assets_.layout.fallOutZ ||
            (position.z() < lost && follower.tookOff() && !scene.ball().onGround &&
             link.means == OffMeshLink::Means::Roll && scene.ball().velocity.z() < -lostSpeed)) {
            break;
        }
    }
    return false;
}

bool LinkValidator::holds(const WalkableGrid& grid, const OffMeshLink& link) const {
    constexpr double clearanceOverError = 3;
    const double error =
        std::min(grid.heightfield().cellSize(), grid.clearance(link.start) / clearanceOverError);
    const Vec2 left = leftOf(link.heading);
    return lands(grid, link, Vec2::Zero()) && lands(grid, link, error * (left + link.heading)) &&
           lands(grid, link, -error * (left + link.heading));
}

std::optional<OffMeshLink> LinkValidator::search(const WalkableGrid& grid,
                                                 const LinkCandidate& candidate) const {
    constexpr std::array speeds{1.5, 3.0, 4.5, 6.5, 9.0, 13.0, 20.0}; // m/s
    constexpr double fastestIntoDevice = 3;                           // m/s
    constexpr double wallLead = 0.8;                                  // of the time to the top of a hop
    const std::vector<Node> back = runway(grid, candidate.from, candidate.link.heading);
    const bool fromEdge = candidate.link.means == OffMeshLink::Means::Roll;
    for (const bool lifting : {false, true}) {
        OffMeshLink link = candidate.link;
        link.means = lifting && fromEdge ? OffMeshLink::Means::Lift : link.means;
        const double needed = lifting ? candidate.liftSpeed : candidate.rollSpeed;
        for (const double speed : speeds) {
            if (speed < needed || (!fromEdge && (lifting || speed > fastestIntoDevice))) {
                continue;
            }
            link.speed = speed;
            if (lifting) { // a wall is cleared at the top of a hop, and a gap from its very edge
                link.early = candidate.overWall ? wallLead * speed * params_.hopSpeed / params_.gravity
                                                : params_.radius + 2 * speed * params_.stepSeconds;
            }
            link.start = runUpFor(grid, params_, back, speed, link.early);
            if (holds(grid, link)) {
                return link;
            }
            if (speedGathered(grid, params_, link.start, candidate.from) < speed) {
                break; // a higher speed would not be reached either
            }
        }
    }
    return std::nullopt;
}

std::optional<OffMeshLink> LinkValidator::validate(const WalkableGrid& grid,
                                                   const LinkCandidate& candidate) const {
    const OffMeshLink& link = candidate.link;
    const Key key{candidate.from,  link.means,      link.heading.x(), link.heading.y(),
                  link.target.x(), link.target.y(), link.target.z()};
    return *results_.get(key, [&] { return search(grid, candidate); });
}

bool crossingIsOpen(const StageAssets& assets, const Settings& settings, const NavData& navData,
                    const Crossing& crossing, const StageState& stageState, const BallState& ball) {
    constexpr double longest = 3;                 // s
    constexpr std::array arrivals{0.4, 0.8, 1.2}; // s from now, at one of which the layers must be alongside
    constexpr double alongsideGap = 3;            // radii
    constexpr double lateStart = 0.1; // s; the crossing must also hold if the ball sets off so much later
    const BallParams params(settings);
    const auto alongside = [&](double seconds) {
        const auto at = [&](NavNode spot) -> Vec3 {
            return navData.layers()[spot.layer].placement(stageState, seconds) *
                   navData.grid(spot.layer).position(spot.node);
        };
        return (at(crossing.to) - at(crossing.from)).norm() < crossing.span + alongsideGap * params.radius;
    };
    const auto getsOver = [&](double headStart) {
        StageState then = stageState;
        then.advance(headStart);
        const NavLayer& layer = navData.layers()[crossing.from.layer];
        BallState start = ball;
        start.position = layer.placement(then) * (layer.placement(stageState).inverse() * ball.position);
        PhysicsScene scene(assets, settings, start, then);
        for (int frame = 0; frame * params.stepSeconds < longest; ++frame) {
            cancellationPoint();
            scene.steer(0, {stickToward(navData, crossing.to, scene.stageState(), params, scene.ball())});
            scene.step();
            if (hasCrossed(navData, crossing, scene.stageState(), params, scene.ball())) {
                return true;
            }
        }
        return false;
    };
    return std::ranges::any_of(arrivals, alongside) && getsOver(0) && getsOver(lateStart);
}

} // namespace tiltlab::rolling
