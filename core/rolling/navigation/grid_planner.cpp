#include "core/rolling/navigation/grid_planner.h"

namespace tiltlab::rolling {

double Tolls::at(const Terrain& terrain, Node node) const {
    const auto lack = [this](double room) { return room < margin ? 1 - room / margin : 0; };
    const double edge = lack(terrain[node].edgeRoom);
    const double wall = lack(terrain[node].wallRoom);
    double toll =
        1 + 3 * edge * edge + wall * wall + 2 * terrain[node].lean.squaredNorm() +
        20 * (terrain.field()[node].lean - terrain[node].lean).squaredNorm(); // a groove may hold the ball
    for (const Vec3& place : avoided) {
        toll += (terrain.position(node) - place).norm() < 3 * terrain.field().radius() ? 40 : 0;
    }
    return toll;
}

std::vector<Node> gridWay(const Terrain& terrain, Node from, Node to, const Tolls& tolls) {
    const Field& field = terrain.field();
    const auto octile = [&](Node node) {
        const Eigen::Vector2i way = (field[to].cell - field[node].cell).cwiseAbs();
        return field.cellSize() * (way.maxCoeff() + (std::numbers::sqrt2 - 1) * way.minCoeff());
    };
    return paths::aStar(
               from, [to](Node node) { return node == to; },
               [&](Node node, auto offer) { offerNeighbours(terrain, tolls, node, offer); }, octile)
        .value_or(paths::Way())
        .nodes;
}

} // namespace tiltlab::rolling
