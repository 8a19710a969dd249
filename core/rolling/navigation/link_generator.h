// Generates candidates for off-mesh links, by scanning outward from an island's boundaries and devices. It
// goes by geometry and by generous ballistic bounds; the LinkValidator tells which candidates hold.
#pragma once

#include "core/rolling/navigation/off_mesh_link.h"

namespace tiltlab::rolling {

/// A link whose run-up and speed are yet to be chosen.
struct LinkCandidate {
    OffMeshLink link;
    Node from = noNode;   ///< the last node before the brink
    double rollSpeed = 0; ///< the least speed that may do without lift, in m/s; infinite where none will
    double liftSpeed = 0; ///< the least speed that may do with lift
    bool overWall = false;
    double cost = 0; ///< in metres of plain rolling
};

class LinkGenerator {
public:
    /// `aloft` are goals with no ground in them. All must outlive this.
    LinkGenerator(const WalkableGrid& grid, const StageLayout& layout, const BallParams& params,
                  std::vector<Vec3> aloft);

    /// The candidates that begin at this node, which for most nodes is none.
    std::vector<LinkCandidate> from(Node node) const;

private:
    struct Scan;
    /// A node from which a ball can roll into a device.
    struct Gate {
        Node node = noNode;
        Vec2 heading = Vec2::Zero();
        const Launcher* device = nullptr;
        OffMeshLink::Means means = OffMeshLink::Means::JumpPad;
    };

    void addGates(const Launcher& device, OffMeshLink::Means means);
    void scanThrough(const Gate& gate, std::vector<LinkCandidate>& found) const;
    void scanLine(const LinkCandidate& base, Scan scan, std::vector<LinkCandidate>& found) const;
    Node surfaceUnder(Scan& scan) const;
    LinkCandidate toward(LinkCandidate candidate, const Scan& scan, Node first) const;
    double speedNeeded(const Scan& scan, double height, bool lifting) const;

    const WalkableGrid& grid_;
    const BallParams& params_;
    std::vector<Vec3> aloft_;
    std::vector<Gate> gates_; ///< in the order of their nodes
    double reach_;            ///< the longest link, in metres
    double liftHeight_;       ///< how high the ball's lift can take it, in metres
};

/// The nodes on a straight line back from a link's brink, nearest first.
std::vector<Node> runway(const WalkableGrid& grid, Node from, const Vec2& heading);

/// The highest speed that a ball can gather from rest at one node to the other.
double speedGathered(const WalkableGrid& grid, const BallParams& params, Node from, Node to);

} // namespace tiltlab::rolling
