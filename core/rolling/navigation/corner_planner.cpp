#include "core/rolling/navigation/plan_drawing.h"
#include "core/rolling/navigation/planner_kinds.h"

namespace tiltlab::rolling {
namespace {

class CornerPlanner : public Planner {
public:
    using Planner::Planner;

private:
    std::vector<Node> findOwnPath(const Leg& leg) const override {
        return context()
            .navData()
            .cornerGraph({leg.layer, leg.path.front()})
            ->path(leg.path.front(), leg.path.back());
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
