#include "core/rolling/navigation/trials.h"

#include "core/rolling/arena.h"
#include "core/rolling/navigation/riding.h"

namespace tiltlab::rolling {
namespace {

/// The nearest place on a runway from which a speed is reached, or else the best that it has.
Node runUpFor(const Terrain& terrain, const Abilities& can, const std::vector<Node>& runway, double speed,
              double early) {
    const auto roomOf = [&](Node node) { return terrain.room(node); };
    const double wanted = std::min(1.5 * can.radius, 0.9 * roomOf(std::ranges::max(runway, {}, roomOf)));
    Node best = runway.front();
    for (const Node node : runway) {
        const double gathered = speedGathered(terrain, can, node, runway.front());
        if (roomOf(node) >= wanted && gathered >= speedGathered(terrain, can, best, runway.front())) {
            best = node;
            if (gathered > 1.1 * speed + 1.5 * early) {
                break;
            }
        }
    }
    return best;
}

} // namespace

bool LeapBook::lands(const Terrain& terrain, const Leap& leap, const Vec2& offset) const {
    constexpr double longest = 30; // s
    const Vec2 place = terrain.position(leap.start).head<2>() + offset;
    Arena arena(course_, settings_, toPoint(terrain.position(terrain.walk(leap.start, place))), nullptr,
                Arena::Bodies::Still);
    Leaper leaper(leap, terrain, can_);
    const double lost = std::min(leap.target.z(), terrain.position(leap.start).z()) - 4 * can_.radius;
    for (int frame = 0; frame * can_.stepSeconds < longest && !leaper.failed(); ++frame) {
        arena.steer(0, leaper.control(arena.ball()));
        arena.step();
        const Vec3& position = arena.ball().position;
        if (leaper.landed() || std::ranges::any_of(course_.layout.goals, [&](const Zone& goal) {
                return goal.holds(leap.target, 0) && goal.holds(position, can_.radius);
            })) {
            return true;
        }
        if (position.z() < course_.layout.fallOutZ ||
            (position.z() < lost && leaper.tookOff() && !arena.ball().onGround &&
             leap.means == Leap::Means::Roll && arena.ball().velocity.z() < -6)) {
            break;
        }
    }
    return false;
}

bool LeapBook::holds(const Terrain& terrain, const Leap& leap) const {
    const double error = std::min(terrain.field().cellSize(), terrain.room(leap.start) / 3);
    const Vec2 left = leftOf(leap.heading);
    return lands(terrain, leap, Vec2::Zero()) && lands(terrain, leap, error * (left + leap.heading)) &&
           lands(terrain, leap, -error * (left + leap.heading));
}

std::optional<Leap> LeapBook::search(const Terrain& terrain, const Prospect& prospect) const {
    const std::vector<Node> back = runway(terrain, prospect.from, prospect.leap.heading);
    const bool fromShore = prospect.leap.means == Leap::Means::Roll;
    for (const bool lifting : {false, true}) {
        Leap leap = prospect.leap;
        leap.means = lifting && fromShore ? Leap::Means::Lift : leap.means;
        const double needed = lifting ? prospect.liftSpeed : prospect.rollSpeed;
        for (const double speed : {1.5, 3.0, 4.5, 6.5, 9.0, 13.0, 20.0}) { // m/s
            if (speed < needed || (!fromShore && (lifting || speed > 3))) {
                continue;
            }
            leap.speed = speed;
            if (lifting) { // a wall is cleared at the top of a hop, and a gap from its very edge
                leap.early = prospect.overWall ? 0.8 * speed * can_.hopSpeed / can_.gravity
                                               : can_.radius + 2 * speed * can_.stepSeconds;
            }
            leap.start = runUpFor(terrain, can_, back, speed, leap.early);
            if (holds(terrain, leap)) {
                return leap;
            }
            if (speedGathered(terrain, can_, leap.start, prospect.from) < speed) {
                break; // a higher speed would not be reached either
            }
        }
    }
    return std::nullopt;
}

std::optional<Leap> LeapBook::prove(const Terrain& terrain, const Prospect& prospect) const {
    const Leap& leap = prospect.leap;
    const std::array key{static_cast<double>(prospect.from),
                         static_cast<double>(leap.means),
                         leap.heading.x(),
                         leap.heading.y(),
                         leap.target.x(),
                         leap.target.y(),
                         leap.target.z()};
    const std::scoped_lock turn(mutex_);
    const auto known = verdicts_.find(key);
    return known != verdicts_.end() ? known->second : verdicts_[key] = search(terrain, prospect);
}

bool crossingIsOpen(const Course& course, const Settings& settings, const Atlas& atlas,
                    const Crossing& crossing, const Machinery& machinery, const BallState& ball) {
    constexpr double longest = 3; // s
    const Abilities can(settings);
    const auto alongside = [&](double seconds) {
        const auto at = [&](Spot spot) -> Vec3 {
            return atlas.decks()[spot.deck].placement(machinery, seconds) *
                   atlas.terrain(spot.deck).position(spot.node);
        };
        return (at(crossing.to) - at(crossing.from)).norm() < crossing.span + 3 * can.radius;
    };
    const auto getsOver = [&](double headStart) {
        Machinery then = machinery.copy();
        then.advance(headStart);
        const Deck& deck = atlas.decks()[crossing.from.deck];
        BallState start = ball;
        start.position = deck.placement(then) * (deck.placement(machinery).inverse() * ball.position);
        Arena arena(course, settings, start, then);
        for (int frame = 0; frame * can.stepSeconds < longest; ++frame) {
            arena.steer(0, {stickToward(atlas, crossing.to, arena.machinery(), can, arena.ball())});
            arena.step();
            if (hasCrossed(atlas, crossing, arena.machinery(), can, arena.ball())) {
                return true;
            }
        }
        return false;
    };
    return std::ranges::any_of(std::array{0.4, 0.8, 1.2}, alongside) && getsOver(0) && getsOver(0.1);
}

} // namespace tiltlab::rolling
