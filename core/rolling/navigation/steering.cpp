#include "core/rolling/navigation/steering.h"

#include "core/rolling/navigation/stick_control.h"

namespace tiltlab::rolling {
namespace {

constexpr double response = 0.3; // s, in which a wanted change of velocity is made

/// The two speeds are summed, or a fast ball that comes head on would be foreseen behind a slow one.
Vec2 foreseen(const Mover& self, const Mover& other, double speed) {
    const double closing = speed + other.velocity.norm();
    return other.position +
           (closing > 0 ? (other.position - self.position).norm() / closing : 0) * other.velocity;
}

double brakingDistance(const BallParams& params, double speed) {
    return speed * response + speed * speed / (2 * params.brakingPull());
}

Vec2 anyDirection(RandomStream& random) {
    const double x = random.normal();
    return Vec2(x, random.normal()).normalized();
}

} // namespace

std::optional<Mover> moverNamed(const Observation& obs, std::string_view name) {
    if (name == "goal") {
        const std::vector<const Neighbour*> there = obs.crowd.near(obs.goal, 0, obs.self);
        return there.empty() ? Mover{obs.goal.head<2>()} : moverOf(*there.front());
    }
    const Neighbour* other = obs.crowd.nearest(obs.position, name, obs.self);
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
    constexpr double arrivalResponses = 3; // the last stretch takes this many times the response
    const double distance = (target - self.position).norm();
    return seek(self, target,
                std::min({speed, std::sqrt(braking * distance), distance / (arrivalResponses * response)}));
}

Vec2 avoidEdges(const Observation& obs, const BallParams& params, double speed, double room) {
    constexpr LayerStyle layer{"Edge probes", "A dot met ground; a ring met air", 1, false};
    static const std::vector<Vec2> headings = compass(2);
    constexpr double probesAtAnEdge = 3; // about how many headings meet one edge
    Vec2 push = Vec2::Zero();
    for (const Vec2& heading : headings) {
        const double toward = std::max(0.0, obs.velocity.head<2>().dot(heading));
        const double reach = room + brakingDistance(params, toward);
        for (const double distance : {reach / 2, reach}) {
            const bool ground = obs.hasGroundAt(distance * heading, distance, params.radius);
            if (obs.recording != nullptr) {
                obs.recording->draw(layer, ground ? Primitive::Dot : Primitive::Ring,
                                    beside(obs.position, distance * heading));
            }
            if (!ground) {
                push -= (toward + speed / 2) * reach / (probesAtAnEdge * distance) * heading;
                break;
            }
        }
    }
    return push;
}

Vec2 separate(const Observation& obs, const BallParams& params, Falloff falloff, double radius,
              double strength) {
    Vec2 push = Vec2::Zero();
    for (const Neighbour* other : obs.crowd.near(obs.position, radius, obs.self)) {
        const Vec3 away = obs.position - other->position;
        const double touching = params.radius + other->radius;
        const double fraction = falloff == Falloff::Linear
                                    ? 1 - away.norm() / radius
                                    : touching * touching / std::max(away.squaredNorm(), touching * touching);
        push += strength * fraction * away.head<2>().normalized();
    }
    return push;
}

Vec2 stickForChange(const BallParams& params, const BallState& ball, const Vec2& change) {
    return stickFor(params, ball, change / response, ball.groundNormal.head<2>());
}

double largestChange(const BallParams& params) {
    return response * params.groundPull();
}

Wanderer::Wanderer(std::uint64_t seed)
    : random_(seed, "wander"), onCircle_(anyDirection(random_)), heading_(anyDirection(random_)) {}

Vec2 Wanderer::steer(const Mover& self, double speed, double jitter, double stepSeconds) {
    constexpr double ahead = 3; // radii of the circle
    onCircle_ =
        (onCircle_ + jitter * std::sqrt(stepSeconds) * random_.normal() * leftOf(onCircle_)).normalized();
    constexpr double slowerBy = 10; // a ball that much under its speed keeps its last heading
    if (self.velocity.norm() > speed / slowerBy) {
        heading_ = self.velocity.normalized();
    }
    return seek(self, self.position + (ahead + onCircle_.x()) * heading_ + onCircle_.y() * leftOf(heading_),
                speed);
}

/// In a corner each wall sends the ball at the other. After a few such swings it leaves along one of them,
/// and each time for longer.
void WallAvoider::watchForCorner(const Wall& wall, const Observation& obs, const BallParams& params) {
    constexpr double otherWall = 0.5; // the cosine of 60 degrees between two normals
    constexpr int mostSwings = 4;
    const Vec2 position = obs.position.head<2>();
    if ((position - trappedAt_).norm() > 2 * (length_ + params.radius)) {
        trappedAt_ = position;
        swings_ = 0;
    }
    const bool facing = lastWall_ && lastWall_->normal.dot(wall.normal) < otherWall &&
                        (lastWall_->point - wall.point).dot(wall.normal) > 0;
    if (facing && ++swings_ >= mostSwings) {
        const Vec2 along = leftOf(wall.normal);
        wayOut_ = along.dot(lastWall_->normal) > 0 ? along : Vec2(-along);
        escapingUntil_ = obs.frame + static_cast<int>((2 + ++escapesMade_) / params.stepSeconds);
        swings_ = 0;
        if (obs.recording != nullptr) {
            obs.recording->note("Escapes from a corner");
        }
    }
    lastWall_ = wall;
}

Vec2 WallAvoider::steer(const Observation& obs, const BallParams& params, double speed) {
    constexpr LayerStyle layer{"Whiskers", "The rays that feel for walls", 6, true};
    constexpr double slowerBy = 8;      // under its speed, at which a ball has all but stopped
    constexpr double spread = 0.7;      // the tangent of a whisker's angle, about 35 degrees
    constexpr double reachAhead = 1.5;  // braking distances
    constexpr double reachAside = 0.75; // braking distances
    constexpr double keptLengths = 1.5; // whiskers' lengths, between a wall and the point that is sought
    const Mover self = moverOf(obs);
    // A ball that has all but stopped goes on facing what has stopped it.
    if (const Vec2 course = obs.frame == 1 ? obs.previousControl : self.velocity;
        course.norm() > speed / slowerBy) {
        heading_ = course.normalized();
    }
    std::optional<Wall> nearest;
    for (const double aside : {0.0, spread, -spread}) {
        const double reach =
            params.radius + length_ +
            (aside == 0 ? reachAhead : reachAside) * brakingDistance(params, self.velocity.norm());
        const Vec3 end = obs.position + reach * level((heading_ + aside * leftOf(heading_)).normalized());
        const std::optional<RayHit> hit = obs.ground.cast(obs.position, end);
        if (hit && hit->isWall() && (!nearest || hit->fraction * reach < nearest->distance)) {
            nearest = {toVector(hit->position).head<2>(), toVector(hit->normal).head<2>().normalized(),
                       hit->fraction * reach};
        }
        if (obs.recording != nullptr) {
            obs.recording->draw(layer, Primitive::Line, toPoint(obs.position),
                                hit ? hit->position : toPoint(end));
        }
    }
    if (obs.frame < escapingUntil_) {
        return 2 * seek(self, self.position + wayOut_, speed);
    }
    if (!nearest) {
        return Vec2::Zero();
    }
    if (escapes_) {
        watchForCorner(*nearest, obs, params);
    }
    // A ball cannot stop at once, so the point lies further out the faster it comes.
    const double toward = std::max(0.0, -self.velocity.dot(nearest->normal));
    const double room = params.radius + keptLengths * length_ + 2 * brakingDistance(params, toward);
    return seek(self, nearest->point + room * nearest->normal, speed);
}

} // namespace tiltlab::rolling
