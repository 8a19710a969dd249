#include "core/rolling/search/moves.h"

#include "core/rolling/navigation/platform_frame.h"

#include <ranges>

namespace tiltlab::rolling {
namespace {

constexpr double gain = 6; // 1/s, on errors of velocity

Node nodeUnder(const WalkableGrid& grid, const Vec3& centre) {
    const Heightfield& heightfield = grid.heightfield();
    const Eigen::Vector2i cell = heightfield.cellAt(centre.head<2>());
    for (int side = -1; side < WalkableGrid::sides; ++side) {
        for (const Node node : heightfield.nodesIn(side < 0 ? cell : cell + WalkableGrid::stepOf(side))) {
            if (std::abs(heightfield[node].top - centre.z()) < heightfield.radius() &&
                grid.islandOf(node) != WalkableGrid::noIsland) {
                return node;
            }
        }
    }
    return noNode;
}

/// The neighbour that best keeps both a heading and some room from edges; noNode where the way ends.
Node nextOnRidge(const WalkableGrid& grid, Node from, const Vec2& heading, double room) {
    constexpr double leastAhead = 0.25; // the cosine of the sharpest turn
    const double cell = grid.heightfield().cellSize();
    Node best = noNode;
    double bestScore = -HUGE_VAL;
    const auto offer = [&](Node node) {
        if (node == noNode) {
            return;
        }
        const double ahead = (grid.position(node) - grid.position(from)).head<2>().normalized().dot(heading);
        const double clearance =
            std::min({double{grid[node].edgeClearance}, grid[node].wallClearance + room / 2, room});
        if (const double score = ahead + 0.7 * clearance / cell; ahead > leastAhead && score > bestScore) {
            best = node;
            bestScore = score;
        }
    };
    for (int side = 0; side < WalkableGrid::sides; ++side) {
        if (const Node next = grid.neighbour(from, side); next != noNode) {
            offer(next);
            offer(grid.neighbour(next, (side + 1) % WalkableGrid::sides));
            offer(grid.neighbour(next, (side + 3) % WalkableGrid::sides));
        }
    }
    return best;
}

} // namespace

Vec2 randomHeading(RandomStream& random) {
    for (;;) {
        const double x = random.uniform(-1, 1);
        if (const Vec2 point(x, random.uniform(-1, 1)); point.squaredNorm() <= 1 && !point.isZero()) {
            return point.normalized();
        }
    }
}

NavNode footingOf(const NavData& navData, const BallState& ball, const StageState& stageState) {
    for (int index = 0; const NavLayer& layer : navData.layers()) {
        if (index == 0 || layer.swept.contains(ball.position)) {
            if (const Node node =
                    nodeUnder(layer.grid, layer.placement(stageState).inverse() * ball.position);
                node != noNode) {
                return {index, node};
            }
        }
        ++index;
    }
    return {};
}

Move::Move(const Context& context)
    : context_(context),
      params_(context.now.simulation().scene().params()),
      secondsLeft_(context.random.uniform(0.25, 1.5)),
      liftAt_(params_.kind == BallClass::Roller ? -HUGE_VAL : context.random.uniform(-1.5, 1.5)),
      heading_(randomHeading(context.random)),
      speed_(context.random.uniform(0.7, 3.2)),
      footing_(footingOf(context.navData, context.now.ball(), context.now.stageState())),
      isRushed_(context.random.uniform(0, 12) < 2 + std::min(context.now.ball().velocity.norm(), 7.0)),
      stops_(!isRushed_ && context.random.below(3) > 0) {
    RandomStream& random = context.random;
    const BallState& ball = context.now.ball();
    speed_ *= speed_;
    if (isRushed_) {
        speed_ = ball.velocity.norm() + speed_ / 2;
        secondsLeft_ *= random.uniform(1, 2.5);
        heading_ = (heading_ + atMost(ball.velocity.head<2>(), random.uniform(2, 20))).normalized();
    } else if (random.below(2) == 0) { // rather on than back
        heading_ = (heading_ + atMost(ball.velocity.head<2>(), random.uniform(1, 5))).normalized();
    }
    const auto isNear = [&](const NavLayer& layer) {
        return layer.body >= 0 && !layer.swept.isEmpty() && layer.swept.exteriorDistance(ball.position) < 3;
    };
    const std::uint32_t waiting = std::ranges::any_of(context.navData.layers(), isNear) ? 20 : 3;
    const std::uint32_t draw = random.below(100 + waiting);
    if (draw >= 100) {
        kind_ = Kind::Wait;
        secondsLeft_ *= random.uniform(1, 3);
        if (footing_.node != noNode) {
            const WalkableGrid& grid = context.navData.grid(footing_.layer);
            layer_ = footing_.layer;
            target_ = grid.position(grid.inland(footing_.node, 2 * params_.radius));
        }
    } else if (draw < 25 && layPath()) {
        kind_ = Kind::Roam;
    } else if (draw < 55 && chooseTarget()) {
        kind_ = Kind::Aim;
    } else if (draw < 65) {
        kind_ = Kind::Pump;
        heading_ *= random.uniform(0, 0.7);
        secondsLeft_ *= 2;
    } else if (draw < 82) {
        kind_ = Kind::Cruise;
    } else {
        speed_ = std::min(random.uniform(0, 3), 1.0);
    }
}

std::optional<Vec3> Move::unvisitedGround() const {
    constexpr int tries = 12;
    const WalkableGrid& grid = context_.navData.grid();
    const BallState& ball = context_.now.ball();
    const double highest =
        ball.position.z() + 1.5 + ball.velocity.squaredNorm() / (2 * std::max(params_.gravity, 1.0));
    for (int attempt = 0; attempt < tries; ++attempt) {
        const double distance = context_.random.uniform(1, 3.5);
        const Vec2 at = (ball.position + ball.velocity / 2).head<2>() +
                        distance * distance * randomHeading(context_.random);
        for (const Node node :
             grid.heightfield().nodesIn(grid.heightfield().cellAt(at)) | std::views::reverse) {
            if (grid.position(node).z() < highest && grid.islandOf(node) != WalkableGrid::noIsland) {
                if (Vec3 inland = grid.position(grid.inland(node, 2 * params_.radius));
                    context_.isUnvisited(inland)) {
                    return inland;
                }
                break;
            }
        }
    }
    return std::nullopt;
}

/// Of the things about the ball, a near one is the likelier.
bool Move::chooseTarget() {
    const Rehearsal& now = context_.now;
    const StageLayout& layout = now.simulation().assets().layout;
    double least = HUGE_VAL;
    const auto offer = [&](const Vec3& place, double range, int layer = 0) {
        const Vec3 offset =
            context_.navData.layers()[layer].placement(now.stageState()) * place - now.ball().position;
        const double distance = offset.norm() + 2 * std::max(offset.z(), 0.0);
        if (distance >= range) {
            return;
        }
        if (const double drawn = (1 + distance) / range * context_.random.uniform(0, 1); drawn < least) {
            least = drawn;
            target_ = place;
            layer_ = layer;
        }
    };
    if (now.coins() < now.simulation().requiredCoins()) {
        for (std::size_t coin = 0; coin < layout.coins.size(); ++coin) {
            offer(toVector(layout.coins[coin].position), now.stageState().isCollected(coin) ? 0 : 10);
        }
    } else if (const std::optional<Vec3> goal = now.simulation().goalOf(player)) {
        offer(*goal, 15);
    }
    const Vec3 up = params_.radius * Vec3::UnitZ();
    std::ranges::for_each(layout.switches,
                          [&](const Switch& toggle) { offer(toVector(toggle.zone.position) + up, 6); });
    for (const std::vector<Launcher>* launchers : {&layout.teleporters, &layout.jumpPads}) {
        std::ranges::for_each(
            *launchers, [&](const Launcher& launcher) { offer(toVector(launcher.zone.position) + up, 6); });
    }
    std::ranges::for_each(layout.sizeItems, [&](const SizeItem& item) {
        offer(toVector(item.position), params_.slides ? 6 : 0);
    });
    for (int index = 0; const NavLayer& layer : context_.navData.layers()) {
        if (const Node size = layer.grid.heightfield().size();
            index > 0 && size > 0 && layer.swept.exteriorDistance(now.ball().position) < 4) {
            const auto node = static_cast<Node>(context_.random.below(size));
            if (layer.grid.islandOf(node) != WalkableGrid::noIsland) {
                offer(layer.grid.position(layer.grid.inland(node, 2 * params_.radius)), 5, index);
            }
        }
        ++index;
    }
    if (const std::optional<Vec3> ground = unvisitedGround();
        ground && (least == HUGE_VAL || context_.random.below(2) == 0)) {
        least = 0;
        target_ = *ground;
        layer_ = 0;
    }
    secondsLeft_ += least < HUGE_VAL ? 1 : 0;
    return least < HUGE_VAL;
}

bool Move::layPath() {
    if (footing_.node == noNode) {
        return false;
    }
    const NavLayer& layer = context_.navData.layers()[footing_.layer];
    const double room = params_.radius * context_.random.uniform(1, 4);
    const double speed = isRushed_ ? speed_ : context_.random.uniform(0.8, 4);
    const double seconds = secondsLeft_ + 1;
    Vec2 heading =
        (layer.placement(context_.now.stageState()).linear().transpose() * level(heading_)).head<2>();
    double length = 0;
    path_ = {layer.grid.position(footing_.node)};
    for (Node node = footing_.node;
         length < speed * seconds && (node = nextOnRidge(layer.grid, node, heading, room)) != noNode;) {
        const Vec2 step = (layer.grid.position(node) - path_.back()).head<2>();
        heading = ((isRushed_ ? 3 + speed : 3) * heading + step.normalized()).normalized();
        length += step.norm();
        path_.push_back(layer.grid.position(node));
    }
    if (path_.size() < 4) {
        return false;
    }
    layer_ = footing_.layer;
    speed_ = speed;
    secondsLeft_ = std::min(seconds, length / speed + 1);
    if (!stops_) {
        path_.emplace_back(path_.back() + 10 * level(heading));
    }
    return true;
}

Vec2 Move::fullStick(const Vec2& heading) const {
    return heading.isZero()
               ? heading
               : Vec2(heading / (params_.slides ? heading.cwiseAbs().maxCoeff() : heading.norm()));
}

/// The velocity is on the stage's axes.
Vec2 Move::stickForVelocity(const Vec2& velocity) const {
    const BallState& ball = context_.now.ball();
    const Vec2 stick = (gain * (velocity - ball.velocity.head<2>()) / params_.rollingFraction -
                        params_.gravity * ball.groundNormal.head<2>()) /
                       std::max(params_.airPull(), 1e-3);
    return stick.squaredNorm() > fullStick(stick).squaredNorm() ? fullStick(stick) : stick;
}

Vec2 Move::aim(bool stops) {
    constexpr double moment = 0.1; // s
    const BallState& ball = context_.now.ball();
    const NavLayer& layer = context_.navData.layers()[layer_];
    const StageState& stageState = context_.now.stageState();
    const Vec3 target = layer.placement(stageState) * target_;
    const Vec3 offset = target - ball.position;
    const double squared = ball.velocity.z() * ball.velocity.z() - 2 * params_.gravity * offset.z();
    const double flight = ball.onGround || squared < 0
                              ? 0
                              : (ball.velocity.z() + std::sqrt(squared)) / std::max(params_.gravity, 1e-3);
    if (flight > 2 * moment) {
        hasFlown_ = true;
        const Vec2 miss =
            (layer.placement(stageState, flight) * target_ - ball.position - flight * ball.velocity)
                .head<2>();
        return stickForVelocity(ball.velocity.head<2>() + 3 * miss / (flight * flight * gain));
    }
    const Vec2 carried = (layer.placement(stageState, moment) * target_ - target).head<2>() / moment;
    const double distance = offset.head<2>().norm();
    const double speed =
        stops || hasFlown_
            ? std::min({speed_, 3 * distance, std::sqrt(1.5 * params_.groundPull() * distance)})
            : speed_;
    if (kind_ == Kind::Aim && !stops && offset.norm() < params_.radius) {
        secondsLeft_ = 0;
    }
    return stickForVelocity(carried + speed * offset.head<2>().normalized());
}

Vec2 Move::roam() {
    const Vec3 at = context_.navData.layers()[layer_].placement(context_.now.stageState()).inverse() *
                    context_.now.ball().position;
    const double lead = params_.radius + 0.2 * context_.now.ball().velocity.norm();
    while (next_ + 1 < path_.size() && (path_[next_] - at).head<2>().norm() < lead) {
        ++next_;
    }
    target_ = path_[next_];
    return aim(stops_ && next_ + 1 == path_.size());
}

Control Move::control() {
    const BallState& ball = context_.now.ball();
    secondsLeft_ -= params_.stepSeconds;
    const double lift = secondsLeft_ < liftAt_ ? 1 : 0;
    switch (kind_) {
    case Kind::Hold:
        return {speed_ * fullStick(heading_), lift};
    case Kind::Cruise:
        return {stickForVelocity(speed_ * heading_), lift};
    case Kind::Pump:
        return {fullStick(ball.velocity.head<2>().normalized() + heading_), lift};
    case Kind::Roam:
        return {roam()};
    case Kind::Aim:
        return {aim(stops_), lift};
    case Kind::Wait:
        break;
    }
    if (footing_.node == noNode) {
        return {stickForVelocity(Vec2::Zero())};
    }
    return {aim(true)};
}

} // namespace tiltlab::rolling
