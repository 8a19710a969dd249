#include "core/rolling/navigation/drawing.h"

namespace tiltlab::rolling {
namespace {

constexpr LayerStyle routeLayer{"Route", "The way that is planned; an arrow is a leap", 2, true};
constexpr std::size_t mostLines = 6000; // of an island; each is painted in every frame

/// Every so many rows and columns of the island's cells, in straight pieces.
void drawGrid(Recording& recording, const Terrain& terrain, int island) {
    constexpr LayerStyle layer{
        "Grid", "Every few rows and columns of the cells in which the ball's centre can rest", 0, true};
    constexpr int longestPiece = 12;
    const std::vector<Node>& nodes = terrain.nodesOf(island);
    const auto stride =
        static_cast<int>(std::max<std::size_t>(4, 2 * nodes.size() / (longestPiece * mostLines) + 1));
    const Vec3 down(0, 0, -terrain.field().radius());
    for (const Node node : nodes) {
        const Eigen::Vector2i cell = terrain.field()[node].cell;
        for (int side = 0; side < 2; ++side) {
            if (cell[1 - side] % stride != 0 ||
                (cell[side] % longestPiece != 0 && terrain.neighbour(node, side + 2) != noNode)) {
                continue;
            }
            const int cells = longestPiece - cell[side] % longestPiece;
            const Node end =
                terrain.walk(node, terrain.field().centreOf(cell + cells * Terrain::stepOf(side)));
            recording.keep(layer, Figure::Line, toPoint(terrain.position(node) + down),
                           toPoint(terrain.position(end) + down));
        }
    }
}

void drawRoute(Recording& recording, const Route& route, const Eigen::Isometry3d& placement, bool stays) {
    constexpr std::size_t stride = 2;
    for (std::size_t i = 0; i + 1 < route.size(); i += stride) {
        const RoutePoint& next = route[std::min(i + stride, route.size() - 1)];
        const Point from = toPoint(placement * route[i].position);
        const Point to = toPoint(placement * next.position);
        if (stays) {
            recording.keep(routeLayer, Figure::Path, from, to);
        } else {
            recording.draw(routeLayer, Figure::Path, from, to);
        }
    }
}

} // namespace

void drawIsland(Recording& recording, const GlobalSolver& solver, Node node) {
    const Atlas& atlas = solver.atlas();
    const Terrain& terrain = atlas.terrain();
    const auto onGround = [&](const Vec3& centre) {
        return toPoint(centre - Vec3(0, 0, solver.can().radius));
    };
    if (solver.planner() == GlobalSolver::Planner::Grid) {
        drawGrid(recording, terrain, terrain.islandOf(node));
    } else if (solver.planner() == GlobalSolver::Planner::Navmesh) {
        constexpr LayerStyle layer{"Navigation mesh", "Convex polygons in which the ball's centre can rest",
                                   0, true};
        const std::shared_ptr<const Navmesh> mesh = atlas.navmesh({0, node});
        for (const auto [from, to] : mesh->sides() | std::views::take(mostLines)) {
            recording.keep(layer, Figure::Line, onGround(mesh->corners()[from].position),
                           onGround(mesh->corners()[to].position));
        }
    } else if (solver.planner() == GlobalSolver::Planner::Corners) {
        constexpr LayerStyle layer{"Corner graph", "Corners that see each other", 0, true};
        const std::vector<std::array<Node, 2>> edges = atlas.cornerGraph({0, node})->edges();
        for (const auto [from, to] : edges | std::views::take(mostLines)) {
            recording.keep(layer, Figure::Line, onGround(terrain.position(from)),
                           onGround(terrain.position(to)));
        }
    }
}

void drawItinerary(Recording& recording, const Itinerary& itinerary) {
    recording.wipe(routeLayer);
    for (const Leg& leg : itinerary.legs) {
        if (leg.deck == 0) {
            drawRoute(recording, leg.route, Eigen::Isometry3d::Identity(), true);
        }
        if (const auto* leap = std::get_if<Leap>(&leg.exit)) {
            recording.keep(routeLayer, Figure::Path, toPoint(leg.route.back().position),
                           toPoint(leap->brink));
            recording.keep(routeLayer, Figure::Arrow, toPoint(leap->brink), toPoint(leap->target));
        }
    }
}

void drawPath(Recording& recording, const Leg& leg, std::span<const paths::Site> rest) {
    const auto pointOf = [](const paths::Site& site) {
        return toPoint(Vec3(site.at.x(), site.at.y(), site.height));
    };
    recording.wipe(routeLayer);
    drawRoute(recording, leg.route, Eigen::Isometry3d::Identity(), true);
    for (std::size_t i = 1; i < rest.size(); ++i) {
        recording.keep(routeLayer, Figure::Path, pointOf(rest[i - 1]), pointOf(rest[i]));
    }
}

void drawRide(Recording& recording, const Leg& leg, const Eigen::Isometry3d& placement) {
    drawRoute(recording, leg.route, placement, false);
}

} // namespace tiltlab::rolling
