#include "core/rolling/navigation/planner_kinds.h"

#include "core/rolling/navigation/sampling_parameters.h"

namespace tiltlab::rolling {
namespace {

/// It has one of the two makers.
struct PlannerKind {
    const char* name;
    Polymorphic<Planner> (*make)(const std::shared_ptr<const NavContext>&) = nullptr;
    paths::MakePlanner makeSampling = nullptr;
};

Polymorphic<Planner> makeGridPlanner(const std::shared_ptr<const NavContext>& context) {
    return std::make_unique<Planner>(context);
}

constexpr auto plannerKinds = std::to_array<PlannerKind>({{"grid", makeGridPlanner},
                                                          {"navmesh", makeNavmeshPlanner},
                                                          {"corners", makeCornerPlanner},
                                                          {"waypoints", makeWaypointPlanner},
                                                          {"rt_rrt_star", nullptr, paths::makeRtRrtStar},
                                                          {"prm", nullptr, paths::makePrm},
                                                          {"rrt", nullptr, paths::makeRrt},
                                                          {"rrt_star", nullptr, paths::makeRrtStar}});

const Parameter plannerName{.name = "planner",
                            .type = ValueType::Text,
                            .byDefault = plannerKinds.front().name,
                            .choices = namesOf(plannerKinds),
                            .help = "The global solver that finds the route"};

} // namespace

Parameters Planner::pathParameters() {
    Parameters all = grouped("Route", {plannerName});
    addNew(all, NavContext::pathParameters());
    return all;
}

Parameters Planner::parameters() {
    Parameters all = pathParameters();
    addNew(all, NavContext::speedParameters());
    addNew(all, grouped("Sampling planners", SamplingParameters::declarations()));
    return all;
}

std::vector<Column> Planner::metricColumns() {
    std::vector<Column> columns = realTimeMetrics();
    columns.insert(columns.begin(),
                   {.name = "route_length",
                    .unit = "m",
                    .help = "Level length of the first route; a sampling planner has path_cost",
                    .better = Better::Lower});
    return columns;
}

Polymorphic<Planner> makePlanner(const std::shared_ptr<const NavContext>& context, std::uint64_t seed) {
    const PlannerKind& kind = plannerKinds.at(plannerName.choice(context->settings()));
    return kind.make != nullptr ? kind.make(context) : makeRealTimePlanner(context, kind.makeSampling, seed);
}

Names realTimePlannerNames() {
    Names names;
    for (const PlannerKind& kind : plannerKinds) {
        if (kind.makeSampling != nullptr) {
            names.emplace_back(kind.name);
        }
    }
    return names;
}

} // namespace tiltlab::rolling
