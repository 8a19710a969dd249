#include "core/rolling/navigation/link_generator.h"

#include "core/base/cancellation.h"

#include <cmath>

namespace tiltlab::rolling {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// A tilted stage pulls down less, so these bounds on flight are generous.
constexpr double leastGravity = 0.87; // of the whole, at half tilt
constexpr double apexGravities = 1.7; // a throw rises by its speed squared over this many gravities

constexpr double longestRunwayMetres = 30;
constexpr double longestRunwayRadii = 60; // if that is longer
constexpr double longestLinkMetres = 16;  // and twice that for a flyer
constexpr double longestLinkRadii = 40;   // if that is longer

// The terms of a link's cost, in metres of plain rolling.
constexpr double deviceCost = 10; // radii
constexpr double edgeCost = 30;   // radii
constexpr double crampedTakeOffCost =
    6; // radii, at a clearance of one radius, and in inverse proportion to it
constexpr double crampedLandingCost = 12; // radii, likewise

double liftHeightOf(const BallParams& params) {
    if (params.kind == BallClass::Roller || params.gravity <= 0) {
        return 0;
    }
    const double rise = std::max(0.0, params.thrust - params.gravity);
    return params.kind == BallClass::Jumper
               ? params.hopSpeed * params.hopSpeed / (apexGravities * params.gravity)
               : rise * params.thrustSeconds * params.thrustSeconds / 2;
}

} // namespace

/// A scan along a line. It follows the ground while there is any, and then stays at the height that it has.
struct LinkGenerator::Scan {
    Vec3 at = Vec3::Zero();
    Vec2 heading = Vec2::Zero();
    double fastest = 0;   ///< the highest speed that the run-up allows, in m/s
    double slope = 0;     ///< the sine of the last ground's rise
    double launch = 0;    ///< a jump pad's upward speed, in m/s
    double drift = 0;     ///< a jump pad's speed along the line, in m/s
    double travelled = 0; ///< metres along the line
    double inAir = 0;     ///< metres without ground
    double wall = 0;      ///< the highest wall that the line has had to rise over, in metres
    double crest = 0;     ///< the greatest height on the line
    bool stopped = false;
};

std::vector<Node> runway(const WalkableGrid& grid, Node from, const Vec2& heading) {
    const Heightfield& heightfield = grid.heightfield();
    const double longest = std::max(longestRunwayMetres, longestRunwayRadii * heightfield.radius());
    std::vector<Node> nodes{from};
    for (int step = 1; step * heightfield.cellSize() < longest; ++step) {
        const Vec2 place = grid.position(from).head<2>() - step * heightfield.cellSize() * heading;
        const Node next = grid.walk(nodes.back(), place);
        if (heightfield[next].cell != heightfield.cellAt(place)) {
            break;
        }
        nodes.push_back(next);
    }
    return nodes;
}

double speedGathered(const WalkableGrid& grid, const BallParams& params, Node from, Node to) {
    const Vec3 path = grid.position(to) - grid.position(from);
    const double length = path.head<2>().norm();
    const double free = std::max(
        0.0, 2 * (params.groundPull() * length - params.rollingFraction * params.gravity * path.z()));
    constexpr double thirds = 3; // to first order, drag takes two thirds of its rate times the length
    return std::max(0.0, std::sqrt(free) - 2 * params.drag * length / thirds);
}

LinkGenerator::LinkGenerator(const WalkableGrid& grid, const StageLayout& layout, const BallParams& params,
                             std::vector<Vec3> aloft)
    : grid_(grid),
      params_(params),
      aloft_(std::move(aloft)),
      reach_(std::max(longestLinkMetres, longestLinkRadii * params.radius) *
             (params.kind == BallClass::Flyer ? 2 : 1)),
      liftHeight_(liftHeightOf(params)) {
    std::ranges::for_each(layout.jumpPads,
                          [this](const Launcher& pad) { addGates(pad, OffMeshLink::Means::JumpPad); });
    std::ranges::for_each(layout.teleporters, [this](const Launcher& teleporter) {
        addGates(teleporter, OffMeshLink::Means::Teleporter);
    });
    std::ranges::stable_sort(gates_, {}, &Gate::node);
}

void LinkGenerator::addGates(const Launcher& device, OffMeshLink::Means means) {
    constexpr double gateReach = 4; // radii, from a device's boundary to ground
    const Vec3 centre =
        toVector(device.zone.position) + Vec3(0, 0, device.zone.standing ? params_.radius : 0);
    for (const Vec2& heading : compass(1)) {
        const Vec3 outside = centre - (device.zone.radius + params_.radius) * level(heading);
        if (const Node node = grid_.nearest(outside, gateReach * params_.radius); node != noNode) {
            gates_.push_back({node, (centre - grid_.position(node)).head<2>().normalized(), &device, means});
        }
    }
}

/// Moves on by a cell, and returns the surface that is then next under the line, if any.
Node LinkGenerator::surfaceUnder(Scan& scan) const {
    constexpr double pastUpright = 1.01; // keeps the throw of an upright ramp finite
    constexpr double highestLedge = 0.6; // radii, that a ball in the air gets onto
    constexpr double steepestStep = 2.5; // cells of height in one of ground
    constexpr double roundedEdge =
        -0.3; // the sine of a descent that is only the ball's own curve over an edge
    const Heightfield& heightfield = grid_.heightfield();
    const double cell = heightfield.cellSize();
    scan.at += cell * level(scan.heading);
    scan.travelled += cell;
    const double upward = scan.launch + scan.fastest * std::max(scan.slope, 0.0);
    const double thrown =
        scan.launch > 0 ? never : std::max(scan.slope, 0.0) * scan.inAir / (pastUpright - scan.slope);
    const double step = scan.inAir > 0 ? highestLedge * params_.radius : steepestStep * cell;
    const double allowed = step + std::min(thrown, upward * upward / (apexGravities * params_.gravity));
    Node under = noNode;
    for (const Node node : heightfield.nodesIn(heightfield.cellAt(scan.at.head<2>()))) {
        const double rise = heightfield[node].top - scan.at.z();
        const bool inTheWay = heightfield[node].bottom < scan.at.z();
        if (rise <= allowed + liftHeight_ &&
            (inTheWay || under == noNode || heightfield[under].top < scan.at.z() - step)) {
            under = node;
        } else if (inTheWay) {
            scan.stopped = true;
            return noNode;
        }
    }
    const double rise = under == noNode ? -never : heightfield[under].top - scan.at.z();
    if (scan.inAir == 0 && std::abs(rise) <= step) {
        scan.slope = -heightfield[under].downhill.cast<double>().dot(scan.heading);
        scan.slope = rise < 0 && scan.slope < roundedEdge ? 0 : scan.slope;
        scan.at.z() += rise;
    } else {
        scan.inAir += cell;
    }
    if (under != noNode && heightfield[under].bottom < scan.at.z()) {
        scan.wall = std::max(scan.wall, rise - allowed);
    }
    scan.crest = std::max(scan.crest, scan.at.z() + std::max(rise, 0.0));
    return under;
}

/// The least speed at the brink with which a ball, tilted forward all the while, might get as far as this.
double LinkGenerator::speedNeeded(const Scan& scan, double height, bool lifting) const {
    if (lifting ? liftHeight_ == 0 : scan.wall > 0) {
        return never;
    }
    if (scan.inAir <= 2 * params_.radius || (lifting && params_.kind == BallClass::Flyer)) {
        return 0;
    }
    const double down = leastGravity * params_.gravity;
    for (int halves = 0; halves <= 2 * scan.fastest + 1; ++halves) {
        const double speed = halves / 2.0;
        const double upward =
            scan.launch + speed * std::max(scan.slope, 0.0) + (lifting ? params_.hopSpeed : 0);
        const double spare = upward * upward + 2 * down * (scan.at.z() - height + params_.radius / 2);
        const double seconds = (upward + std::sqrt(std::max(spare, 0.0))) / down;
        if (spare >= 0 &&
            (speed + scan.drift + params_.airPull() * seconds / 2) * seconds + params_.radius >= scan.inAir) {
            return speed;
        }
    }
    return never;
}

/// Aims some way into the island that the line has met at `first`, where there is clearance.
LinkCandidate LinkGenerator::toward(LinkCandidate candidate, const Scan& scan, Node first) const {
    constexpr double aimBeyond = 3;       // radii past the first ground
    constexpr double aimBeyondGap = 0.25; // and this fraction of the gap
    constexpr double ampleClearance = 4;  // radii
    constexpr double offAimCost = 0.05;   // metres of clearance for each metre from that aim
    const double fall = std::max(0.0, scan.at.z() - grid_.position(first).z());
    const double seconds =
        (scan.launch + std::sqrt(scan.launch * scan.launch + 2 * params_.gravity * fall)) / params_.gravity;
    const double natural =
        std::max(aimBeyond * params_.radius + aimBeyondGap * scan.inAir, scan.drift * seconds - scan.inAir);
    const auto worth = [&](Node node) {
        const double beyond = (grid_.position(node) - grid_.position(first)).norm();
        return std::min(grid_.clearance(node), ampleClearance * params_.radius) -
               offAimCost * std::abs(beyond - natural);
    };
    const Node landing = std::ranges::max(runway(grid_, first, -scan.heading), {}, worth);
    candidate.link.landing = landing;
    candidate.link.target = grid_.position(landing);
    candidate.link.crest = scan.crest;
    candidate.overWall = scan.wall > 0;
    candidate.rollSpeed = speedNeeded(scan, grid_.position(first).z(), false);
    candidate.liftSpeed = speedNeeded(scan, grid_.position(first).z(), true);
    candidate.cost += (candidate.link.target - candidate.link.brink).norm() *
                          (candidate.link.means == OffMeshLink::Means::Teleporter ? 0 : 1) +
                      scan.inAir +
                      crampedLandingCost * params_.radius * params_.radius / grid_.clearance(landing);
    return candidate;
}

void LinkGenerator::scanLine(const LinkCandidate& base, Scan scan, std::vector<LinkCandidate>& found) const {
    constexpr double longestDrift = 4;        // s in the air from a jump pad
    constexpr std::size_t mostIslands = 3;    // along one line
    constexpr std::size_t smallestIsland = 8; // cells
    const bool fromEdge = base.link.means == OffMeshLink::Means::Roll;
    const WalkableGrid::Cell& home = grid_[base.from];
    cancellationPoint();
    std::vector<int> met;
    scan.crest = scan.at.z();
    while (scan.travelled < reach_ + longestDrift * scan.drift && met.size() < mostIslands && !scan.stopped) {
        const Node under = surfaceUnder(scan);
        const int island = grid_.islandOf(under);
        if (fromEdge && island == home.island && scan.inAir == 0 && scan.travelled > 2 * params_.radius) {
            return;
        }
        if (island == WalkableGrid::noIsland ||
            (island == home.island && base.link.means != OffMeshLink::Means::Teleporter) ||
            std::ranges::count(met, island) > 0 || grid_.nodesOf(island).size() < smallestIsland) {
            continue;
        }
        if (fromEdge && grid_[under].component == home.component && scan.wall <= 0 &&
            grid_.position(under).z() > scan.at.z() - params_.radius) {
            return; // only the clearance parts the two, and a link must not get round that
        }
        met.push_back(island);
        if (const LinkCandidate candidate = toward(base, scan, under);
            std::min(candidate.rollSpeed, candidate.liftSpeed) < never) {
            found.push_back(candidate);
        }
    }
}

void LinkGenerator::scanThrough(const Gate& gate, std::vector<LinkCandidate>& found) const {
    const Vec3 centre = toVector(gate.device->zone.position);
    const Vec3 brink(centre.x(), centre.y(), grid_.position(gate.node).z());
    const LinkCandidate base{.link = {.means = gate.means, .brink = brink, .heading = gate.heading},
                             .from = gate.node,
                             .cost = deviceCost * params_.radius};
    const Vec3& target = gate.device->target;
    if (gate.means == OffMeshLink::Means::Teleporter) {
        scanLine(base, {.at = target + brink - centre, .heading = gate.heading, .fastest = 2}, found);
        return;
    }
    constexpr double airborne = 1e-3; // m/s and m: next to nothing, but a flight from its start
    for (const Vec2& heading : {Vec2(target.head<2>().normalized()), gate.heading}) {
        if (!heading.isZero()) {
            scanLine(base,
                     {.at = brink,
                      .heading = heading,
                      .launch = std::max(target.z(), airborne),
                      .drift = target.head<2>().dot(heading),
                      .inAir = airborne},
                     found);
        }
    }
    for (const Vec3& goal : aloft_) {
        found.push_back(base);
        found.back().link.target = goal;
    }
}

std::vector<LinkCandidate> LinkGenerator::from(Node node) const {
    constexpr int headingsPerEighth = 3;
    constexpr double leastOutward = 0.7;    // the cosine of about 45 degrees
    constexpr std::size_t takeOffCells = 4; // before the brink, where slope and clearance are judged
    static const std::vector<Vec2> headings = compass(headingsPerEighth);
    std::vector<LinkCandidate> found;
    for (const Gate& gate : std::ranges::equal_range(gates_, node, {}, &Gate::node)) {
        scanThrough(gate, found);
    }
    const Vec3 brink = grid_.position(node);
    for (const WalkableGrid::Boundary& boundary :
         std::ranges::equal_range(grid_.boundaries(), node, {}, &WalkableGrid::Boundary::node)) {
        const Vec2 outward = WalkableGrid::stepOf(boundary.side).cast<double>();
        for (const Vec2& heading : headings) {
            if (heading.dot(outward) < leastOutward) {
                continue;
            }
            const std::vector<Node> back = runway(grid_, node, heading);
            const Node near = back[std::min<std::size_t>(back.size() - 1, takeOffCells)];
            const double cramped =
                crampedTakeOffCost * params_.radius * params_.radius / grid_.clearance(near);
            scanLine({.link = {.brink = brink, .heading = heading},
                      .from = node,
                      .cost = edgeCost * params_.radius + cramped},
                     {.at = brink,
                      .heading = heading,
                      .fastest = speedGathered(grid_, params_, back.back(), node),
                      .slope = -grid_[near].downhill.cast<double>().dot(heading)},
                     found);
        }
        for (const Vec3& goal : aloft_) {
            if (const Vec2 path = (goal - brink).head<2>();
                path.norm() < reach_ && path.normalized().dot(outward) > leastOutward) {
                found.push_back({.link = {.brink = brink,
                                          .heading = path.normalized(),
                                          .crest = goal.z() - params_.radius,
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
