#include "core/rolling/navigation/plan_drawing.h"
#include "core/rolling/navigation/planner_kinds.h"

namespace tiltlab::rolling {
namespace {

class NavmeshPlanner : public Planner {
public:
    using Planner::Planner;

private:
    std::vector<Node> findOwnPath(const Leg& leg) const override {
        return context()
            .navData()
            .navmesh({leg.layer, leg.path.front()})
            ->path(leg.path.front(), leg.path.back());
    }

    void drawIsland(Recording& recording, Node node) const override {
        constexpr LayerStyle layer{"Navigation mesh", "Convex polygons in which the ball's centre can rest",
                                   0, true};
        const std::shared_ptr<const Navmesh> mesh = context().navData().navmesh({0, node});
        drawGraph(
            recording, layer, mesh->sides(), [&](Node corner) { return mesh->corners()[corner].position; },
            context().params().radius);
    }
};

} // namespace

Polymorphic<Planner> makeNavmeshPlanner(const std::shared_ptr<const NavContext>& context) {
    return std::make_unique<NavmeshPlanner>(context);
}

} // namespace tiltlab::rolling
