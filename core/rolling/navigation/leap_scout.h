// Looks out from an island's shores and devices for places that a leap might reach. It goes by geometry and
// by generous bounds on flight; a trial tells which leaps hold.
#pragma once

#include "core/rolling/navigation/leap.h"

namespace tiltlab::rolling {

/// A leap whose run-up and speed are yet to be chosen.
struct Prospect {
    Leap leap;
    Node from = noNode;   ///< the last node before the brink
    double rollSpeed = 0; ///< the least that may do without lift; infinite where none will
    double liftSpeed = 0; ///< the same with it
    bool overWall = false;
    double cost = 0; ///< in metres of plain rolling
};

class LeapScout {
public:
    /// `aloft` are goals with no ground in them. All must outlive this.
    LeapScout(const Terrain& terrain, const StageLayout& layout, const Abilities& can,
              std::vector<Vec3> aloft);

    /// Those that begin at this node, which for most is none.
    std::vector<Prospect> from(Node node) const;

private:
    struct Flight;
    struct Gate {
        Node node = noNode;
        Vec2 heading = Vec2::Zero();
        const Launcher* device = nullptr;
        Leap::Means means = Leap::Means::JumpPad;
    };

    void addGates(const Launcher& device, Leap::Means means);
    void lookThrough(const Gate& gate, std::vector<Prospect>& found) const;
    void look(const Prospect& base, Flight flight, std::vector<Prospect>& found) const;
    Node surfaceUnder(Flight& flight) const;
    Prospect toward(Prospect prospect, const Flight& flight, Node first) const;
    double speedNeeded(const Flight& flight, double height, bool lifting) const;

    const Terrain& terrain_;
    const Abilities& can_;
    std::vector<Vec3> aloft_;
    std::vector<Gate> gates_; ///< in the order of their nodes
    double reach_;
    double liftHeight_;
};

/// The nodes on a straight line back from a leap's brink, nearest first.
std::vector<Node> runway(const Terrain& terrain, Node from, const Vec2& heading);

/// The highest speed that a ball can gather from rest at one node to the other.
double speedGathered(const Terrain& terrain, const Abilities& can, Node from, Node to);

} // namespace tiltlab::rolling
