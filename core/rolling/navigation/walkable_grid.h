// The part of a heightfield on which a ball can hold itself by tilting, with a distance transform of its
// boundaries. Its connected components are islands: within one, the ball can roll anywhere.
#pragma once

#include "core/rolling/navigation/heightfield.h"
#include "core/rolling/stage/stage_layout.h"

#include <span>

namespace tiltlab::rolling {

class WalkableGrid {
public:
    static constexpr int noIsland = -1;
    /// A cell's sides are numbered counter-clockwise from +x.
    static constexpr int sides = 4;
    /// The step to the cell beyond a side.
    static Eigen::Vector2i stepOf(int side) {
        return {side % 2 == 0 ? 1 - side : 0, side % 2 == 1 ? 2 - side : 0};
    }

    struct Cell {
        std::array<Node, sides> next{noNode, noNode, noNode,
                                     noNode};               ///< its neighbours, whatever their clearance
        Eigen::Vector2f downhill = Eigen::Vector2f::Zero(); ///< as a span's; in a groove, along the groove
        float edgeClearance = 0;                            ///< metres to where the ball would fall
        float wallClearance = 0;                            ///< metres to where the ball would be stopped
        int island = noIsland;
        int component = noIsland; ///< the island that the cell would be of with no least clearance
    };

    /// A sample of an island's boundary. They lie about a ball's width apart.
    struct Boundary {
        Node node = noNode;
        int side = 0; ///< the side that faces outward
    };

    /// Cells with less than `minClearance` are left out, and so are the `devices`, so that no route runs into
    /// one by chance. `heightfield` must outlive this.
    WalkableGrid(const Heightfield& heightfield, double tilt, double minClearance,
                 std::span<const Zone> devices);

    const Heightfield& heightfield() const { return heightfield_; }
    /// Without its heightfield.
    std::size_t bytes() const {
        return cells_.capacity() * (sizeof(Cell) + sizeof(Node)) + openSides_.capacity() +
               boundaries_.capacity() * sizeof(Boundary);
    }
    const Cell& operator[](Node node) const { return cells_[node]; }
    Vec3 position(Node node) const { return heightfield_.position(node); }
    int islandOf(Node node) const { return node == noNode ? noIsland : cells_[node].island; }
    /// Metres to the nearest edge or wall.
    double clearance(Node node) const {
        return std::min(cells_[node].edgeClearance, cells_[node].wallClearance);
    }
    const std::vector<Node>& nodesOf(int island) const { return islands_[island]; }
    /// The boundaries of all islands, in the order of their nodes.
    const std::vector<Boundary>& boundaries() const { return boundaries_; }

    /// The node beyond a side, if that is on the same island; else noNode.
    Node neighbour(Node node, int side) const {
        const Node next = cells_[node].next[side];
        return islandOf(next) == noIsland ? noNode : next;
    }

    /// Follows a straight line toward a point, cell by cell, and returns where it ends or is stopped.
    Node walk(Node from, const Vec2& to) const { return walkToCell(from, heightfield_.cellAt(to)); }
    /// The same, but noNode if it is stopped.
    Node reach(Node from, const Vec2& to) const {
        const Eigen::Vector2i cell = heightfield_.cellAt(to);
        const Node end = walkToCell(from, cell);
        return heightfield_[end].cell == cell ? end : noNode;
    }
    /// Whether a straight line leads from one node to the other.
    bool sees(Node from, Node to) const { return walkToCell(from, heightfield_[to].cell) == to; }
    /// Climbs the clearance from a node until there is `wanted`, or no more to be had.
    Node inland(Node node, double wanted) const;
    /// The nearest node within `reach`, on the given island or on any; or noNode.
    Node nearest(const Vec3& point, double reach, int island = noIsland) const;

private:
    enum class Footing : std::uint8_t { None, Gentle, Groove };

    Node walkToCell(Node from, const Eigen::Vector2i& cell) const;
    Node beside(Node node, int side, double mostRise) const;
    std::vector<Footing> findFooting(double steepest);
    void join(const std::vector<Footing>& footing, double steepest);
    void measureClearance(const std::vector<Footing>& footing, float Cell::* clearance, double most);
    std::vector<std::vector<Node>> label(const std::vector<bool>& open, int Cell::* number);
    void findBoundaries();
    void findOpenSides();

    const Heightfield& heightfield_;
    std::vector<Cell> cells_;
    /// For each cell's highest span, a bit for each side on which its neighbour is a highest span too. Most
    /// walks need no more than this, which fits into the processor's cache.
    std::vector<std::uint8_t> openSides_;
    std::vector<std::vector<Node>> islands_;
    std::vector<Boundary> boundaries_;
};

} // namespace tiltlab::rolling
