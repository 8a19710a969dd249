#include "core/rolling/agents/behaviours.h"

#include "core/rolling/navigation/handling.h"

namespace tiltlab::rolling {
namespace {

constexpr double response = 0.3; // s

/// The two speeds are summed, or a fast ball that comes head on would be foreseen behind a slow one.
Vec2 foreseen(const Mover& self, const Mover& other, double speed) {
    const double closing = speed + other.velocity.norm();
    return other.position +
           (closing > 0 ? (other.position - self.position).norm() / closing : 0) * other.velocity;
}

double brakingDistance(const Abilities& can, double speed) {
    return speed * response + speed * speed / (2 * std::max(can.groundPull(), 0.1));
}

Vec2 anyDirection(RandomStream& random) {
    const double x = random.normal();
    return Vec2(x, random.normal()).normalized();
}

} // namespace

std::optional<Mover> moverNamed(const Observation& seen, std::string_view name) {
    if (name == "goal") {
        const std::vector<const Neighbour*> there = seen.crowd.near(seen.goal, 0, seen.self);
        return there.empty() ? Mover{seen.goal.head<2>()} : moverOf(*there.front());
    }
    const Neighbour* other = seen.crowd.nearest(seen.position, name, seen.self);
    return other != nullptr ? std::optional(moverOf(*other)) : std::nullopt;
}

Vec2 seek(const Mover& self, const Vec2& target, double speed) {
    return speed * (target - self.position).normalized() - self.velocity;
}

Vec2 flee(const Mover& self, const Vec2& threat, double speed) {
    return seek(self, threat, -speed);
}

Vec2 pursue(const Mover& self, const Mover& other, double speed) {
    return seek(self, foreseen(self, other, speed), speed);
}

Vec2 evade(const Mover& self, const Mover& other, double speed) {
    return flee(self, foreseen(self, other, speed), speed);
}

Vec2 arrive(const Mover& self, const Vec2& target, double speed, double braking) {
    const double distance = (target - self.position).norm();
    return seek(self, target, std::min({speed, std::sqrt(braking * distance), distance / (3 * response)}));
}

Vec2 avoidEdges(const Observation& seen, const Abilities& can, double speed, double room) {
    constexpr LayerStyle layer{"Edge probes", "A dot met ground; a ring met air", 1, false};
    static const std::vector<Vec2> headings = compass(2);
    Vec2 push = Vec2::Zero();
    for (const Vec2& heading : headings) {
        const double toward = std::max(0.0, seen.velocity.head<2>().dot(heading));
        const double reach = room + brakingDistance(can, toward);
        for (const double distance : {reach / 2, reach}) {
            const bool ground = seen.hasGroundAt(distance * heading, distance, can.radius);
            if (seen.recording != nullptr) {
                seen.recording->draw(layer, ground ? Figure::Dot : Figure::Ring,
                                     beside(seen.position, distance * heading));
            }
            if (!ground) {
                push -= (toward + speed / 2) * reach / (3 * distance) * heading;
                break;
            }
        }
    }
    return push;
}

Vec2 separate(const Observation& seen, const Abilities& can, Falloff falloff, double radius,
              double strength) {
    Vec2 push = Vec2::Zero();
    for (const Neighbour* other : seen.crowd.near(seen.position, radius, seen.self)) {
        const Vec3 away = seen.position - other->position;
        const double touching = can.radius + other->radius;
        const double share = falloff == Falloff::Linear
                                 ? 1 - away.norm() / radius
                                 : touching * touching / std::max(away.squaredNorm(), touching * touching);
        push += strength * share * away.head<2>().normalized();
    }
    return push;
}

Vec2 stickForChange(const Abilities& can, const BallState& ball, const Vec2& change) {
    return stickFor(can, ball, change / response, ball.groundNormal.head<2>());
}

double largestChange(const Abilities& can) {
    return response * can.groundPull();
}

Wanderer::Wanderer(std::uint64_t seed)
    : random_(seed, "wander"), onCircle_(anyDirection(random_)), heading_(anyDirection(random_)) {}

Vec2 Wanderer::steer(const Mover& self, double speed, double jitter, double stepSeconds) {
    constexpr double ahead = 3; // radii of the circle
    onCircle_ =
        (onCircle_ + jitter * std::sqrt(stepSeconds) * random_.normal() * leftOf(onCircle_)).normalized();
    if (self.velocity.norm() > speed / 10) {
        heading_ = self.velocity.normalized();
    }
    return seek(self, self.position + (ahead + onCircle_.x()) * heading_ + onCircle_.y() * leftOf(heading_),
                speed);
}

/// In a corner each wall sends the ball at the other. After a few such swings it leaves along one of them,
/// and each time for longer.
void WallAvoider::watchForCorner(const Wall& wall, const Observation& seen, const Abilities& can) {
    const Vec2 position = seen.position.head<2>();
    if ((position - trappedAt_).norm() > 2 * (length_ + can.radius)) {
        trappedAt_ = position;
        swings_ = 0;
    }
    const bool facing = lastWall_ && lastWall_->normal.dot(wall.normal) < 0.5 &&
                        (lastWall_->point - wall.point).dot(wall.normal) > 0;
    if (facing && ++swings_ >= 4) {
        const Vec2 along = leftOf(wall.normal);
        wayOut_ = along.dot(lastWall_->normal) > 0 ? along : Vec2(-along);
        escapingUntil_ = seen.frame + static_cast<int>((2 + ++escapesMade_) / can.stepSeconds);
        swings_ = 0;
        if (seen.recording != nullptr) {
            seen.recording->note("Escapes from a corner");
        }
    }
    lastWall_ = wall;
}

Vec2 WallAvoider::steer(const Observation& seen, const Abilities& can, double speed) {
    constexpr LayerStyle layer{"Whiskers", "The rays that feel for walls", 6, true};
    const Mover self = moverOf(seen);
    // A ball that has all but stopped goes on facing what has stopped it.
    if (const Vec2 course = seen.frame == 1 ? seen.previousControl : self.velocity;
        course.norm() > speed / 8) {
        heading_ = course.normalized();
    }
    std::optional<Wall> nearest;
    for (const double aside : {0.0, 0.7, -0.7}) {
        const double reach =
            can.radius + length_ + (aside == 0 ? 1.5 : 0.75) * brakingDistance(can, self.velocity.norm());
        const Vec3 end = seen.position + reach * level((heading_ + aside * leftOf(heading_)).normalized());
        const std::optional<RayHit> hit = seen.ground.cast(seen.position, end);
        if (hit && hit->isWall() && (!nearest || hit->share * reach < nearest->distance)) {
            nearest = {toVector(hit->position).head<2>(), toVector(hit->normal).head<2>().normalized(),
                       hit->share * reach};
        }
        if (seen.recording != nullptr) {
            seen.recording->draw(layer, Figure::Line, toPoint(seen.position),
                                 hit ? hit->position : toPoint(end));
        }
    }
    if (seen.frame < escapingUntil_) {
        return 2 * seek(self, self.position + wayOut_, speed);
    }
    if (!nearest) {
        return Vec2::Zero();
    }
    if (escapes_) {
        watchForCorner(*nearest, seen, can);
    }
    // A ball cannot stop at once, so the point lies further out the faster it comes.
    const double toward = std::max(0.0, -self.velocity.dot(nearest->normal));
    const double room = can.radius + 1.5 * length_ + 2 * brakingDistance(can, toward);
    return seek(self, nearest->point + room * nearest->normal, speed);
}

} // namespace tiltlab::rolling
