#include "core/rolling/navigation/leap_scout.h"

#include <cmath>

namespace tiltlab::rolling {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

double liftHeightOf(const Abilities& can) {
    if (can.kind == BallClass::Roller || can.gravity <= 0) {
        return 0;
    }
    const double rise = std::max(0.0, can.thrust - can.gravity);
    return can.kind == BallClass::Jumper ? can.hopSpeed * can.hopSpeed / (1.7 * can.gravity)
                                         : rise * can.thrustSeconds * can.thrustSeconds / 2;
}

} // namespace

/// A look along a line. It follows the ground while there is any, and then stays at the height that it has.
struct LeapScout::Flight {
    Vec3 at = Vec3::Zero();
    Vec2 heading = Vec2::Zero();
    double fastest = 0; ///< that the run-up allows
    double slope = 0;   ///< the sine of the last ground's rise
    double launch = 0;  ///< a jump pad's upward speed
    double drift = 0;   ///< its speed along the line
    double travelled = 0;
    double inAir = 0;
    double wall = 0; ///< the highest that it has had to rise over
    double crest = 0;
    bool stopped = false;
};

std::vector<Node> runway(const Terrain& terrain, Node from, const Vec2& heading) {
    const Field& field = terrain.field();
    const double longest = std::max(30.0, 60 * field.radius());
    std::vector<Node> nodes{from};
    for (int step = 1; step * field.cellSize() < longest; ++step) {
        const Vec2 place = terrain.position(from).head<2>() - step * field.cellSize() * heading;
        const Node next = terrain.walk(nodes.back(), place);
        if (field[next].cell != field.cellAt(place)) {
            break;
        }
        nodes.push_back(next);
    }
    return nodes;
}

double speedGathered(const Terrain& terrain, const Abilities& can, Node from, Node to) {
    const Vec3 way = terrain.position(to) - terrain.position(from);
    const double length = way.head<2>().norm();
    const double free =
        std::max(0.0, 2 * (can.groundPull() * length - Abilities::rollingShare * can.gravity * way.z()));
    return std::max(0.0, std::sqrt(free) - 2 * can.drag * length / 3);
}

LeapScout::LeapScout(const Terrain& terrain, const StageLayout& layout, const Abilities& can,
                     std::vector<Vec3> aloft)
    : terrain_(terrain),
      can_(can),
      aloft_(std::move(aloft)),
      reach_(std::max(16.0, 40 * can.radius) * (can.kind == BallClass::Flyer ? 2 : 1)),
      liftHeight_(liftHeightOf(can)) {
    std::ranges::for_each(layout.jumpPads,
                          [this](const Launcher& pad) { addGates(pad, Leap::Means::JumpPad); });
    std::ranges::for_each(layout.teleporters, [this](const Launcher& teleporter) {
        addGates(teleporter, Leap::Means::Teleporter);
    });
    std::ranges::stable_sort(gates_, {}, &Gate::node);
}

void LeapScout::addGates(const Launcher& device, Leap::Means means) {
    const Vec3 centre = toVector(device.zone.position) + Vec3(0, 0, device.zone.standing ? can_.radius : 0);
    for (const Vec2& heading : compass(1)) {
        const Vec3 outside = centre - (device.zone.radius + can_.radius) * level(heading);
        if (const Node node = terrain_.nearest(outside, 4 * can_.radius); node != noNode) {
            gates_.push_back(
                {node, (centre - terrain_.position(node)).head<2>().normalized(), &device, means});
        }
    }
}

/// Moves on by a cell, and returns the surface that is then next under the line, if any.
Node LeapScout::surfaceUnder(Flight& flight) const {
    const Field& field = terrain_.field();
    const double cell = field.cellSize();
    flight.at += cell * level(flight.heading);
    flight.travelled += cell;
    const double upward = flight.launch + flight.fastest * std::max(flight.slope, 0.0);
    const double thrown =
        flight.launch > 0 ? never : std::max(flight.slope, 0.0) * flight.inAir / (1.01 - flight.slope);
    const double step = flight.inAir > 0 ? 0.6 * can_.radius : 2.5 * cell;
    const double allowed = step + std::min(thrown, upward * upward / (1.7 * can_.gravity));
    Node under = noNode;
    for (const Node node : field.nodesIn(field.cellAt(flight.at.head<2>()))) {
        const double rise = field[node].top - flight.at.z();
        const bool inTheWay = field[node].bottom < flight.at.z();
        if (rise <= allowed + liftHeight_ &&
            (inTheWay || under == noNode || field[under].top < flight.at.z() - step)) {
            under = node;
        } else if (inTheWay) {
            flight.stopped = true;
            return noNode;
        }
    }
    const double rise = under == noNode ? -never : field[under].top - flight.at.z();
    if (flight.inAir == 0 && std::abs(rise) <= step) {
        flight.slope = -field[under].lean.cast<double>().dot(flight.heading);
        flight.slope = rise < 0 && flight.slope < -0.3 ? 0 : flight.slope;
        flight.at.z() += rise;
    } else {
        flight.inAir += cell;
    }
    if (under != noNode && field[under].bottom < flight.at.z()) {
        flight.wall = std::max(flight.wall, rise - allowed);
    }
    flight.crest = std::max(flight.crest, flight.at.z() + std::max(rise, 0.0));
    return under;
}

/// The least speed at the brink with which a ball, tilted forward all the while, might get as far as this.
double LeapScout::speedNeeded(const Flight& flight, double height, bool lifting) const {
    if (lifting ? liftHeight_ == 0 : flight.wall > 0) {
        return never;
    }
    if (flight.inAir <= 2 * can_.radius || (lifting && can_.kind == BallClass::Flyer)) {
        return 0;
    }
    const double down = 0.87 * can_.gravity;
    for (int halves = 0; halves <= 2 * flight.fastest + 1; ++halves) {
        const double speed = halves / 2.0;
        const double upward =
            flight.launch + speed * std::max(flight.slope, 0.0) + (lifting ? can_.hopSpeed : 0);
        const double spare = upward * upward + 2 * down * (flight.at.z() - height + can_.radius / 2);
        const double seconds = (upward + std::sqrt(std::max(spare, 0.0))) / down;
        if (spare >= 0 &&
            (speed + flight.drift + can_.airPull() * seconds / 2) * seconds + can_.radius >= flight.inAir) {
            return speed;
        }
    }
    return never;
}

/// Aims some way into the island that the line has met at `first`, where there is room.
Prospect LeapScout::toward(Prospect prospect, const Flight& flight, Node first) const {
    const double fall = std::max(0.0, flight.at.z() - terrain_.position(first).z());
    const double seconds =
        (flight.launch + std::sqrt(flight.launch * flight.launch + 2 * can_.gravity * fall)) / can_.gravity;
    const double natural =
        std::max(3 * can_.radius + flight.inAir / 4, flight.drift * seconds - flight.inAir);
    const auto worth = [&](Node node) {
        const double beyond = (terrain_.position(node) - terrain_.position(first)).norm();
        return std::min(terrain_.room(node), 4 * can_.radius) - 0.05 * std::abs(beyond - natural);
    };
    const Node landing = std::ranges::max(runway(terrain_, first, -flight.heading), {}, worth);
    prospect.leap.landing = landing;
    prospect.leap.target = terrain_.position(landing);
    prospect.leap.crest = flight.crest;
    prospect.overWall = flight.wall > 0;
    prospect.rollSpeed = speedNeeded(flight, terrain_.position(first).z(), false);
    prospect.liftSpeed = speedNeeded(flight, terrain_.position(first).z(), true);
    prospect.cost += (prospect.leap.target - prospect.leap.brink).norm() *
                         (prospect.leap.means == Leap::Means::Teleporter ? 0 : 1) +
                     flight.inAir + 12 * can_.radius * can_.radius / terrain_.room(landing);
    return prospect;
}

void LeapScout::look(const Prospect& base, Flight flight, std::vector<Prospect>& found) const {
    const bool fromShore = base.leap.means == Leap::Means::Roll;
    const Terrain::Cell& home = terrain_[base.from];
    std::vector<int> met;
    flight.crest = flight.at.z();
    while (flight.travelled < reach_ + 4 * flight.drift && met.size() < 3 && !flight.stopped) {
        const Node under = surfaceUnder(flight);
        const int island = terrain_.islandOf(under);
        if (fromShore && island == home.island && flight.inAir == 0 && flight.travelled > 2 * can_.radius) {
            return;
        }
        if (island == Terrain::noIsland ||
            (island == home.island && base.leap.means != Leap::Means::Teleporter) ||
            std::ranges::count(met, island) > 0 || terrain_.nodesOf(island).size() < 8) {
            continue;
        }
        if (fromShore && terrain_[under].mass == home.mass && flight.wall <= 0 &&
            terrain_.position(under).z() > flight.at.z() - can_.radius) {
            return; // only the clearance parts the two, and a leap must not get round that
        }
        met.push_back(island);
        if (const Prospect prospect = toward(base, flight, under);
            std::min(prospect.rollSpeed, prospect.liftSpeed) < never) {
            found.push_back(prospect);
        }
    }
}

void LeapScout::lookThrough(const Gate& gate, std::vector<Prospect>& found) const {
    const Vec3 centre = toVector(gate.device->zone.position);
    const Vec3 brink(centre.x(), centre.y(), terrain_.position(gate.node).z());
    const Prospect base{.leap = {.means = gate.means, .brink = brink, .heading = gate.heading},
                        .from = gate.node,
                        .cost = 10 * can_.radius};
    const Vec3& target = gate.device->target;
    if (gate.means == Leap::Means::Teleporter) {
        look(base, {.at = target + brink - centre, .heading = gate.heading, .fastest = 2}, found);
        return;
    }
    for (const Vec2& heading : {Vec2(target.head<2>().normalized()), gate.heading}) {
        if (!heading.isZero()) {
            look(base,
                 {.at = brink,
                  .heading = heading,
                  .launch = std::max(target.z(), 1e-3),
                  .drift = target.head<2>().dot(heading),
                  .inAir = 1e-3},
                 found);
        }
    }
    for (const Vec3& goal : aloft_) {
        found.push_back(base);
        found.back().leap.target = goal;
    }
}

std::vector<Prospect> LeapScout::from(Node node) const {
    static const std::vector<Vec2> headings = compass(3);
    std::vector<Prospect> found;
    for (const Gate& gate : std::ranges::equal_range(gates_, node, {}, &Gate::node)) {
        lookThrough(gate, found);
    }
    const Vec3 brink = terrain_.position(node);
    for (const Terrain::Shore& shore :
         std::ranges::equal_range(terrain_.shores(), node, {}, &Terrain::Shore::node)) {
        const Vec2 outward = Terrain::stepOf(shore.side).cast<double>();
        for (const Vec2& heading : headings) {
            if (heading.dot(outward) < 0.7) {
                continue;
            }
            const std::vector<Node> back = runway(terrain_, node, heading);
            const Node near = back[std::min<std::size_t>(back.size() - 1, 4)];
            const double cramped = 6 * can_.radius * can_.radius / terrain_.room(near);
            look({.leap = {.brink = brink, .heading = heading},
                  .from = node,
                  .cost = 30 * can_.radius + cramped},
                 {.at = brink,
                  .heading = heading,
                  .fastest = speedGathered(terrain_, can_, back.back(), node),
                  .slope = -terrain_[near].lean.cast<double>().dot(heading)},
                 found);
        }
        for (const Vec3& goal : aloft_) {
            if (const Vec2 way = (goal - brink).head<2>();
                way.norm() < reach_ && way.normalized().dot(outward) > 0.7) {
                found.push_back({.leap = {.brink = brink,
                                          .heading = way.normalized(),
                                          .crest = goal.z() - can_.radius,
                                          .target = goal},
                                 .from = node,
                                 .liftSpeed = liftHeight_ > 0 ? 0 : never,
                                 .cost = 2 * (goal - brink).norm()});
            }
        }
    }
    return found;
}

} // namespace tiltlab::rolling
