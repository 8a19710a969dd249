#include "core/rolling/navigation/route.h"

#include "core/rolling/navigation/grid_planner.h"
#include "core/rolling/navigation/soft_bounds.h"

#include <cmath>

namespace tiltlab::rolling {
namespace {

RoutePoint pointAt(const Terrain& terrain, Node near, const Vec2& place) {
    const Node node = terrain.walk(near, place);
    const Vec3 rest = terrain.position(node);
    return {{place.x(), place.y(), rest.z()}, node};
}

void measure(Route& route) {
    for (std::size_t i = 1; i < route.size(); ++i) {
        route[i].along = route[i - 1].along + (route[i].position - route[i - 1].position).head<2>().norm();
    }
}

/// Over this many points to either side.
void findHeadings(Route& route, std::size_t span) {
    for (std::size_t i = 0; i < route.size(); ++i) {
        const Vec2 chord =
            (route[std::min(i + span, route.size() - 1)].position - route[i - std::min(i, span)].position)
                .head<2>();
        route[i].heading = chord.isZero() ? Vec2::UnitY() : chord.normalized();
    }
}

/// With points evenly apart, by a radius or a little less.
Route resampled(const Terrain& terrain, Route route) {
    measure(route);
    const double length = route.back().along;
    const int parts = std::max(1, static_cast<int>(std::ceil(length / (2 * terrain.field().cellSize()))));
    Route even{route.front()};
    std::size_t next = 1;
    for (int part = 1; part < parts; ++part) {
        const double along = length * part / parts;
        Node near = even.back().node;
        for (; route[next].along < along; ++next) {
            near = route[next].node;
        }
        const RoutePoint& from = route[next - 1];
        const double share = (along - from.along) / (route[next].along - from.along);
        even.push_back(pointAt(terrain, near,
                               (from.position + share * (route[next].position - from.position)).head<2>()));
    }
    even.push_back(route.back());
    measure(even);
    return even;
}

/// How far to its right, as a negative number, and to its left a point may go.
std::pair<double, double> leeway(const Terrain& terrain, const RoutePoint& point, double margin,
                                 double reach) {
    constexpr int steps = 12;
    const double step = reach / steps;
    std::array<double, 2 * steps + 1> rooms{};
    rooms.fill(-1);
    rooms[steps] = terrain.room(point.node);
    int best = steps;
    for (const int side : {-1, 1}) {
        Node node = point.node;
        bool widens = true; // it does not cross a neck to get at more room
        for (int i = steps + side; i >= 0 && i <= 2 * steps; i += side) {
            const Vec2 place = point.position.head<2>() + (i - steps) * step * leftOf(point.heading);
            node = terrain.walk(node, place);
            if (terrain.field()[node].cell != terrain.field().cellAt(place)) {
                break;
            }
            rooms[i] = terrain.room(node);
            widens = widens && rooms[i] >= rooms[i - side] && std::abs(i - steps) * step <= 2 * rooms[i];
            best = widens && rooms[best] < margin && rooms[i] > rooms[best] ? i : best;
        }
    }
    const double wanted = std::min(margin, rooms[best] - 0.3 * terrain.field().cellSize());
    int low = best;
    int high = best;
    for (; low > 0 && rooms[low - 1] >= wanted; --low) {
    }
    for (; high < 2 * steps && rooms[high + 1] >= wanted; ++high) {
    }
    return {(low - steps) * step, (high - steps) * step};
}

/// Moves each point sideways so that the squares of the bends, and a little those of the lengths, sum to the
/// least. A point that would leave its leeway is tied to that limit by a spring.
void ease(const Terrain& terrain, Route& route, double margin, double reach) {
    constexpr double tension = 0.0002;
    constexpr double spring = 3;
    const auto count = static_cast<int>(route.size());
    findHeadings(route, 3);
    std::vector<Eigen::Triplet<double>> entries;
    Eigen::VectorXd pull = Eigen::VectorXd::Zero(count);
    const auto addSquare = [&](int first, std::initializer_list<double> factors, double weight) {
        Vec2 now = Vec2::Zero();
        for (int i = first; const double factor : factors) {
            now += factor * route[i++].position.head<2>();
        }
        for (int i = first; const double a : factors) {
            pull[i] -= weight * a * leftOf(route[i].heading).dot(now);
            for (int j = first; const double b : factors) {
                entries.emplace_back(i, j, weight * a * b * route[i].heading.dot(route[j].heading));
                ++j;
            }
            ++i;
        }
    };
    Eigen::ArrayXd low = Eigen::ArrayXd::Zero(count);
    Eigen::ArrayXd high = low;
    for (int i = 0; i + 1 < count; ++i) {
        addSquare(i, {-1, 1}, tension);
        if (i > 0) {
            addSquare(i - 1, {1, -2, 1}, 1);
            std::tie(low[i], high[i]) = leeway(terrain, route[i], margin, reach);
            const double nearEnd = 0.3 * std::min(route[i].along, route.back().along - route[i].along);
            low[i] = std::min(low[i], nearEnd); // the ends are fixed, so the margin is sought by and by
            high[i] = std::max(high[i], -nearEnd);
        }
    }
    Eigen::SparseMatrix<double> bends(count, count);
    bends.setFromTriplets(entries.begin(), entries.end());

    bends.coeffRef(0, 0) += 1e6;
    bends.coeffRef(count - 1, count - 1) += 1e6;
    Eigen::ArrayXd offsets = leastWithin(bends, pull, low, high, spring);
    const double slack = terrain.field().cellSize() / 4;
    offsets = offsets.max(low - slack).min(high + slack);
    for (int i = 1; i + 1 < count; ++i) {
        route[i] = pointAt(terrain, route[i].node,
                           route[i].position.head<2>() + offsets[i] * leftOf(route[i].heading));
    }
}

} // namespace

Route shapeRoute(const Terrain& terrain, const std::vector<Node>& way, double margin, double freedom) {
    const int rounds = std::clamp(static_cast<int>(freedom / (3 * terrain.field().cellSize())), 2, 6);
    Route route{{terrain.position(way.front()), way.front()}};
    for (const Node bend : way) {
        const Node last = route.back().node;
        for (const Node node :
             terrain.sees(last, bend) ? std::vector{bend} : gridWay(terrain, last, bend, {})) {
            route.push_back({terrain.position(node), node});
        }
    }
    route = resampled(terrain, route);
    for (int round = 0; round < rounds && route.size() > 2; ++round) {
        ease(terrain, route, margin, std::min(freedom / rounds, 6 * terrain.field().cellSize()));
        route = resampled(terrain, route);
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

void planSpeeds(Route& route, const Terrain& terrain, const Abilities& can, const Pace& pace,
                double endSpeed) {
    constexpr double crawl = 0.6; // m/s
    constexpr std::size_t span = 3;
    for (std::size_t i = route.size(); i-- > 0;) {
        RoutePoint& point = route[i];
        const Terrain::Cell& cell = terrain[point.node];
        const Vec2 downhill = Abilities::rollingShare * can.gravity * cell.lean.cast<double>();
        const double pull = std::lerp(downhill.norm(), can.groundPull(), pace.effort);
        const double banking = downhill.dot(leftOf(point.heading));
        const double bend = std::abs(point.curvature) + 1e-9;
        const double forTurning =
            std::clamp(pull + (point.curvature > 0 ? banking : -banking), 0.0, 0.5 + 8 * cell.edgeRoom);
        const double room = std::min<double>(cell.edgeRoom, 2 * cell.wallRoom + can.radius);
        point.speed = std::min({pace.topSpeed, std::sqrt(forTurning / bend), crawl + pace.edgeSpeed * room});

        // Over a crest it would fly, and in a dip it would bounce.
        const RoutePoint& before = route[i - std::min(i, span)];
        const RoutePoint& after = route[std::min(i + span, route.size() - 1)];
        const double kink = std::abs(
            (terrain[after.node].lean - terrain[before.node].lean).cast<double>().dot(point.heading));
        point.speed = std::max(crawl, std::min(point.speed, (1.2 + room) / (kink + 1e-9)));

        if (i + 1 == route.size()) {
            point.speed = std::min(point.speed, endSpeed);
            continue;
        }
        const RoutePoint& next = route[i + 1];
        const double turning = next.speed * next.speed * point.curvature - banking;
        const double braking = std::sqrt(std::max(0.0, pull * pull - turning * turning)) -
                               downhill.dot(point.heading) + can.drag * next.speed / 2;
        const double fastest = next.speed * next.speed + 2 * braking * (next.along - point.along);
        point.speed = std::min(point.speed, std::sqrt(std::max(crawl * crawl, fastest)));
    }
}

} // namespace tiltlab::rolling
