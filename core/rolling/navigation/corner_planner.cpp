#include "core/rolling/navigation/plan_drawing.h"
#include "core/rolling/navigation/planner_kinds.h"

namespace tiltlab::rolling {
namespace {

class CornerPlanner : public Planner {
public:
    using Planner::Planner;

private:
    /// The grid takes over once the ball has got stuck, and where the graph has no path.
    std::vector<Node> findPath(const Leg& leg, const Penalties& penalties) const override {
        const std::vector<Node> path = penalties.avoided.empty()
                                           ? context()
                                                 .navData()
                                                 .cornerGraph({leg.layer, leg.path.front()})
                                                 ->path(leg.path.front(), leg.path.back())
                                           : std::vector<Node>();
        return path.empty() ? Planner::findPath(leg, penalties) : path;
    }

    void drawIsland(Recording& recording, Node node) const override {
        constexpr LayerStyle layer{"Corner graph", "Corners that see each other", 0, true};
        const NavData& data = context().navData();
        drawGraph(
            recording, layer, data.cornerGraph({0, node})->edges(),
            [&](Node corner) { return data.grid().position(corner); }, context().params().radius);
    }
};

} // namespace

Polymorphic<Planner> makeCornerPlanner(const std::shared_ptr<const NavContext>& context) {
    return std::make_unique<CornerPlanner>(context);
}

} // namespace tiltlab::rolling
