#include "core/rolling/navigation/route.h"

#include "core/base/cancellation.h"
#include "core/rolling/navigation/grid_search.h"
#include "core/rolling/navigation/soft_bounds.h"

#include <cmath>

namespace tiltlab::rolling {
namespace {

RoutePoint pointAt(const WalkableGrid& grid, Node near, const Vec2& place) {
    const Node node = grid.walk(near, place);
    const Vec3 span = grid.position(node);
    return {{place.x(), place.y(), span.z()}, node};
}

void measure(Route& route) {
    for (std::size_t i = 1; i < route.size(); ++i) {
        route[i].along = route[i - 1].along + (route[i].position - route[i - 1].position).head<2>().norm();
    }
}

/// Gives each point the heading of the chord over `span` points to either side.
void findHeadings(Route& route, std::size_t span) {
    for (std::size_t i = 0; i < route.size(); ++i) {
        const Vec2 chord =
            (route[std::min(i + span, route.size() - 1)].position - route[i - std::min(i, span)].position)
                .head<2>();
        route[i].heading = chord.isZero() ? Vec2::UnitY() : chord.normalized();
    }
}

/// The same route with its points evenly apart, by a radius or a little less.
Route resampled(const WalkableGrid& grid, Route route) {
    measure(route);
    const double length = route.back().along;
    const int parts = std::max(1, static_cast<int>(std::ceil(length / (2 * grid.heightfield().cellSize()))));
    Route even{route.front()};
    std::size_t next = 1;
    for (int part = 1; part < parts; ++part) {
        const double along = length * part / parts;
        Node near = even.back().node;
        for (; route[next].along < along; ++next) {
            near = route[next].node;
        }
        const RoutePoint& from = route[next - 1];
        const double fraction = (along - from.along) / (route[next].along - from.along);
        even.push_back(pointAt(
            grid, near, (from.position + fraction * (route[next].position - from.position)).head<2>()));
    }
    even.push_back(route.back());
    measure(even);
    return even;
}

/// How far to its right, as a negative number, and to its left a point may go.
std::pair<double, double> leeway(const WalkableGrid& grid, const RoutePoint& point, double margin,
                                 double reach) {
    constexpr int steps = 12;         // to either side
    constexpr double tolerance = 0.3; // cells of clearance, under the best that there is
    const double step = reach / steps;
    std::array<double, 2 * steps + 1> clearances{};
    clearances.fill(-1);
    clearances[steps] = grid.clearance(point.node);
    int best = steps;
    for (const int side : {-1, 1}) {
        Node node = point.node;
        bool widens = true; // it does not cross a neck to get at more clearance
        for (int i = steps + side; i >= 0 && i <= 2 * steps; i += side) {
            const Vec2 place = point.position.head<2>() + (i - steps) * step * leftOf(point.heading);
            node = grid.reach(node, place);
            if (node == noNode) {
                break;
            }
            clearances[i] = grid.clearance(node);
            widens = widens && clearances[i] >= clearances[i - side] &&
                     std::abs(i - steps) * step <= 2 * clearances[i];
            best = widens && clearances[best] < margin && clearances[i] > clearances[best] ? i : best;
        }
    }
    const double wanted = std::min(margin, clearances[best] - tolerance * grid.heightfield().cellSize());
    int low = best;
    int high = best;
    for (; low > 0 && clearances[low - 1] >= wanted; --low) {
    }
    for (; high < 2 * steps && clearances[high + 1] >= wanted; ++high) {
    }
    return {(low - steps) * step, (high - steps) * step};
}

/// Moves each point sideways so that the squares of the bends, and a little those of the lengths, sum to the
/// least. A point that would leave its leeway is tied to that limit by a spring.
void ease(const WalkableGrid& grid, Route& route, double margin, double reach) {
    // Weights, against 1 for the square of a bend.
    constexpr double tension = 0.0002;     // of the square of a length
    constexpr double spring = 3;           // of the square of an excess over a limit
    constexpr double anchor = 1e6;         // of the square of an end's move
    constexpr std::size_t headingSpan = 3; // points to either side
    constexpr double endSlope = 0.3;       // metres aside for each metre from an end
    constexpr double mostExcess = 0.25;    // cells
    const auto count = static_cast<int>(route.size());
    findHeadings(route, headingSpan);
    Bands bends = Bands::Zero(count, Bands::ColsAtCompileTime);
    Eigen::ArrayXd pull = Eigen::ArrayXd::Zero(count);
    const auto addSquare = [&](int first, std::initializer_list<double> factors, double weight) {
        Vec2 now = Vec2::Zero();
        for (int i = first; const double factor : factors) {
            now += factor * route[i++].position.head<2>();
        }
        for (int i = first; const double a : factors) {
            pull[i] -= weight * a * leftOf(route[i].heading).dot(now);
            for (int j = first; const double b : std::span(factors).first(i - first + 1)) {
                bends(i, i - j) += weight * a * b * route[i].heading.dot(route[j].heading);
                ++j;
            }
            ++i;
        }
    };
    Eigen::ArrayXd low = Eigen::ArrayXd::Zero(count);
    Eigen::ArrayXd high = low;
    for (int i = 0; i + 1 < count; ++i) {
        cancellationPoint();
        addSquare(i, {-1, 1}, tension);
        if (i > 0) {
            addSquare(i - 1, {1, -2, 1}, 1);
            std::tie(low[i], high[i]) = leeway(grid, route[i], margin, reach);
            const double nearEnd = endSlope * std::min(route[i].along, route.back().along - route[i].along);
            low[i] = std::min(low[i], nearEnd); // the ends are fixed, so the margin is sought by and by
            high[i] = std::max(high[i], -nearEnd);
        }
    }
    bends(0, 0) += anchor;
    bends(count - 1, 0) += anchor;
    Eigen::ArrayXd offsets = leastWithin(bends, pull, low, high, spring);
    const double slack = mostExcess * grid.heightfield().cellSize();
    offsets = offsets.max(low - slack).min(high + slack);
    for (int i = 1; i + 1 < count; ++i) {
        route[i] =
            pointAt(grid, route[i].node, route[i].position.head<2>() + offsets[i] * leftOf(route[i].heading));
    }
}

} // namespace

Route shapeRoute(const WalkableGrid& grid, const std::vector<Node>& path, double margin, double freedom) {
    constexpr double usualShift = 3;   // cells, in one round of smoothing
    constexpr double largestShift = 6; // cells
    constexpr int mostRounds = 6;
    const int rounds =
        std::clamp(static_cast<int>(freedom / (usualShift * grid.heightfield().cellSize())), 2, mostRounds);
    Route route{{grid.position(path.front()), path.front()}};
    for (const Node bend : path) {
        const Node last = route.back().node;
        for (const Node node : grid.sees(last, bend) ? std::vector{bend} : gridPath(grid, last, bend, {})) {
            route.push_back({grid.position(node), node});
        }
    }
    route = resampled(grid, route);
    for (int round = 0; round < rounds && route.size() > 2; ++round) {
        ease(grid, route, margin, std::min(freedom / rounds, largestShift * grid.heightfield().cellSize()));
        route = resampled(grid, route);
    }
    findHeadings(route, 1);
    for (std::size_t i = 0; i < route.size(); ++i) {
        const RoutePoint& before = route[i - std::min<std::size_t>(i, 1)];
        const RoutePoint& after = route[std::min(i + 1, route.size() - 1)];
        if (after.along > before.along) {
            route[i].curvature =
                (after.heading - before.heading).dot(leftOf(route[i].heading)) / (after.along - before.along);
        }
    }
    return route;
}

void planSpeeds(Route& route, const WalkableGrid& grid, const BallParams& params, const Pace& pace,
                double endSpeed) {
    constexpr double turningAtAnEdge = 0.5; // m/s², the most that is planned there
    constexpr double turningPerMetre = 8;   // m/s² more, for each metre from it
    constexpr std::size_t span = 3;         // points to either side, over which a crest or a dip is measured
    constexpr double kinkSpeed = 1.2; // m/s times the change of slope, and 1 more for each metre of clearance
    constexpr double tiny = 1e-9;     // keeps a divisor from zero
    for (std::size_t i = route.size(); i-- > 0;) {
        RoutePoint& point = route[i];
        const WalkableGrid::Cell& cell = grid[point.node];
        const Vec2 slopePull = params.rollingFraction * params.gravity * cell.downhill.cast<double>();
        const double pull = std::lerp(slopePull.norm(), params.groundPull(), pace.effort);
        const double banking = slopePull.dot(leftOf(point.heading));
        const double bend = std::abs(point.curvature) + tiny;
        const double forTurning = std::clamp(pull + (point.curvature > 0 ? banking : -banking), 0.0,
                                             turningAtAnEdge + turningPerMetre * cell.edgeClearance);
        const double clearance = std::min<double>(cell.edgeClearance, 2 * cell.wallClearance + params.radius);
        point.speed =
            std::min({pace.topSpeed, std::sqrt(forTurning / bend), crawlSpeed + pace.edgeSpeed * clearance});

        // Over a crest it would fly, and in a dip it would bounce.
        const RoutePoint& before = route[i - std::min(i, span)];
        const RoutePoint& after = route[std::min(i + span, route.size() - 1)];
        const double kink = std::abs(
            (grid[after.node].downhill - grid[before.node].downhill).cast<double>().dot(point.heading));
        point.speed = std::max(crawlSpeed, std::min(point.speed, (kinkSpeed + clearance) / (kink + tiny)));

        if (i + 1 == route.size()) {
            point.speed = std::min(point.speed, endSpeed);
            continue;
        }
        const RoutePoint& next = route[i + 1];
        const double turning = next.speed * next.speed * point.curvature - banking;
        const double braking = std::sqrt(std::max(0.0, pull * pull - turning * turning)) -
                               slopePull.dot(point.heading) + params.drag * next.speed / 2;
        const double fastest = next.speed * next.speed + 2 * braking * (next.along - point.along);
        point.speed = std::min(point.speed, std::sqrt(std::max(crawlSpeed * crawlSpeed, fastest)));
    }
}

} // namespace tiltlab::rolling
