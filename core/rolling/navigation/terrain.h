// The part of a field on which a ball can hold itself by tilting, as islands within which it can roll
// anywhere.
#pragma once

#include "core/rolling/navigation/field.h"
#include "core/rolling/stage/stage_layout.h"

#include <span>

namespace tiltlab::rolling {

class Terrain {
public:
    static constexpr int noIsland = -1;
    /// The four ways to a neighbour, counter-clockwise from +x.
    static Eigen::Vector2i stepOf(int side) {
        return {side % 2 == 0 ? 1 - side : 0, side % 2 == 1 ? 2 - side : 0};
    }

    struct Cell {
        std::array<Node, 4> next{noNode, noNode, noNode, noNode}; ///< before the clearance is taken off
        Eigen::Vector2f lean = Eigen::Vector2f::Zero();           ///< in a groove, that of the groove
        float edgeRoom = 0;                                       ///< to where the ball would fall
        float wallRoom = 0;                                       ///< to where it would be stopped
        int island = noIsland;
        int mass = noIsland; ///< the island that it would be of with no clearance
    };

    /// A place on an island's rim. They lie about a ball's width apart.
    struct Shore {
        Node node = noNode;
        int side = 0; ///< that faces outward
    };

    /// The `devices` are left out, so that no route runs into one by chance. `field` must outlive this.
    Terrain(const Field& field, double tilt, double clearance, std::span<const Zone> devices);

    const Field& field() const { return field_; }
    const Cell& operator[](Node node) const { return cells_[node]; }
    Vec3 position(Node node) const { return field_.position(node); }
    int islandOf(Node node) const { return node == noNode ? noIsland : cells_[node].island; }
    double room(Node node) const { return std::min(cells_[node].edgeRoom, cells_[node].wallRoom); }
    const std::vector<Node>& nodesOf(int island) const { return islands_[island]; }
    /// In the order of their nodes.
    const std::vector<Shore>& shores() const { return shores_; }

    /// On the same island, or noNode.
    Node neighbour(Node node, int side) const {
        const Node next = cells_[node].next[side];
        return islandOf(next) == noIsland ? noNode : next;
    }

    /// Rolls in a straight line toward a point, and returns where it ends or is stopped.
    Node walk(Node from, const Vec2& to) const;
    bool sees(Node from, Node to) const { return walk(from, position(to).head<2>()) == to; }
    /// Moves away from rims until there is this much room, or no more to be had.
    Node inland(Node node, double wanted) const;
    /// The nearest within `reach`, on the given island or on any; or noNode.
    Node nearest(const Vec3& point, double reach, int island = noIsland) const;

private:
    enum class Footing : std::uint8_t { None, Gentle, Groove };

    Node beside(Node node, int side, double mostRise) const;
    std::vector<Footing> findFooting(double steepest);
    void join(const std::vector<Footing>& footing, double steepest);
    void measureRoom(const std::vector<Footing>& footing, float Cell::* room, double most);
    std::vector<std::vector<Node>> label(const std::vector<bool>& open, int Cell::* number);
    void findShores();

    const Field& field_;
    std::vector<Cell> cells_;
    std::vector<std::vector<Node>> islands_;
    std::vector<Shore> shores_;
};

} // namespace tiltlab::rolling
