#include "core/rolling/navigation/plan_drawing.h"

namespace tiltlab::rolling {
namespace {

constexpr LayerStyle routeLayer{"Route", "The way that is planned; an arrow is a leap", 2, true};
constexpr std::size_t mostLines = 6000; // of an island; each is painted in every frame

void drawRoute(Recording& recording, const Route& route, const Eigen::Isometry3d& placement, bool stays) {
    constexpr std::size_t stride = 2;
    for (std::size_t i = 0; i + 1 < route.size(); i += stride) {
        const RoutePoint& next = route[std::min(i + stride, route.size() - 1)];
        const Point from = toPoint(placement * route[i].position);
        const Point to = toPoint(placement * next.position);
        if (stays) {
            recording.keep(routeLayer, Primitive::Path, from, to);
        } else {
            recording.draw(routeLayer, Primitive::Path, from, to);
        }
    }
}

} // namespace

void drawGrid(Recording& recording, const WalkableGrid& grid, int island) {
    constexpr LayerStyle layer{
        "Grid", "Every few rows and columns of the cells in which the ball's centre can rest", 0, true};
    constexpr int longestPiece = 12;       // cells in one straight line
    constexpr std::size_t leastStride = 4; // cells between two lines
    const Heightfield& field = grid.heightfield();
    const std::vector<Node>& nodes = grid.nodesOf(island);
    const auto stride =
        static_cast<int>(std::max(leastStride, 2 * nodes.size() / (longestPiece * mostLines) + 1));
    const Vec3 down(0, 0, -field.radius());
    for (const Node node : nodes) {
        cancellationPoint();
        const Eigen::Vector2i cell = field[node].cell;
        for (int side = 0; side < 2; ++side) {
            if (cell[1 - side] % stride != 0 ||
                (cell[side] % longestPiece != 0 && grid.neighbour(node, side + 2) != noNode)) {
                continue;
            }
            const int cells = longestPiece - cell[side] % longestPiece;
            const Node end = grid.walk(node, field.centreOf(cell + cells * WalkableGrid::stepOf(side)));
            recording.keep(layer, Primitive::Line, toPoint(grid.position(node) + down),
                           toPoint(grid.position(end) + down));
        }
    }
}

void drawGraph(Recording& recording, const LayerStyle& layer, std::span<const std::array<Node, 2>> edges,
               const std::function<Vec3(Node)>& positionOf, double radius) {
    const auto under = [&](Node node) { return toPoint(positionOf(node) - Vec3(0, 0, radius)); };
    for (const auto [from, to] : edges.first(std::min(edges.size(), mostLines))) {
        recording.keep(layer, Primitive::Line, under(from), under(to));
    }
}

void drawPlan(Recording& recording, const GlobalPlan& plan) {
    recording.wipe(routeLayer);
    for (const Leg& leg : plan.legs) {
        if (leg.layer == 0) {
            drawRoute(recording, leg.route, Eigen::Isometry3d::Identity(), true);
        }
        if (const auto* link = std::get_if<OffMeshLink>(&leg.exit)) {
            recording.keep(routeLayer, Primitive::Path, toPoint(leg.route.back().position),
                           toPoint(link->brink));
            recording.keep(routeLayer, Primitive::Arrow, toPoint(link->brink), toPoint(link->target));
        }
    }
}

void drawLiveLeg(Recording& recording, const Leg& leg, std::span<const paths::State> rest) {
    const auto pointOf = [](const paths::State& state) {
        return toPoint(Vec3(state.at.x(), state.at.y(), state.height));
    };
    recording.wipe(routeLayer);
    drawRoute(recording, leg.route, Eigen::Isometry3d::Identity(), true);
    for (std::size_t i = 1; i < rest.size(); ++i) {
        recording.keep(routeLayer, Primitive::Path, pointOf(rest[i - 1]), pointOf(rest[i]));
    }
}

void drawRide(Recording& recording, const Leg& leg, const Eigen::Isometry3d& placement) {
    drawRoute(recording, leg.route, placement, false);
}

} // namespace tiltlab::rolling
