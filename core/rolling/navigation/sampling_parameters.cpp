#include "core/rolling/navigation/sampling_parameters.h"

namespace tiltlab::rolling {
namespace {

constexpr paths::PlannerOptions usual;
const Parameter iterationBudget{.name = "iterations",
                                .type = ValueType::Integer,
                                .byDefault = 30.0,
                                .min = 1,
                                .max = 100'000,
                                .help = "A sampling planner's budget in each frame",
                                .title = "Iterations a frame"};
const Parameter edgeLength{.name = "edge_length",
                           .byDefault = usual.step,
                           .min = 0.1,
                           .max = 1000,
                           .unit = "m",
                           .help = "The longest step by which a tree or a roadmap grows"};
const Parameter nodeSpacing{.name = "node_spacing",
                            .byDefault = usual.spacing,
                            .min = 0.05,
                            .max = 100,
                            .unit = "m",
                            .help = "RT-RRT* adds a node where none is this near"};
const Parameter nodeNeighbours{.name = "node_neighbours",
                               .type = ValueType::Integer,
                               .byDefault = static_cast<double>(usual.mostNeighbours),
                               .min = 1,
                               .max = 100,
                               .help = "RT-RRT* also adds one that has fewer neighbours than this"};
const Parameter maxNodes{.name = "max_nodes",
                         .type = ValueType::Integer,
                         .byDefault = static_cast<double>(usual.mostNodes),
                         .min = 10,
                         .max = 100'000,
                         .help = "The most nodes in a tree or a roadmap",
                         .title = "Node limit"};
const Parameter lineFraction{.name = "line_share",
                             .byDefault = usual.lineFraction,
                             .min = 0,
                             .max = 1,
                             .help = "Share of a tree's samples that lie toward the goal",
                             .title = "Share of samples on the line"};
const Parameter ellipseFraction{
    .name = "ellipse_share",
    .byDefault = usual.ellipseFraction,
    .min = 0,
    .max = 1,
    .help = "Share of RT-RRT*'s other samples that lie in the ellipse of shorter paths",
    .title = "Share of samples in the ellipse"};
const Parameter planSteps{.name = "plan_steps",
                          .type = ValueType::Integer,
                          .byDefault = static_cast<double>(usual.planSteps),
                          .min = 0,
                          .max = 10'000,
                          .help = "How far RT-RRT* plans ahead while no path reaches the goal"};
const Parameter replans{.name = "replan",
                        .type = ValueType::Boolean,
                        .byDefault = true,
                        .help = "Whether PRM, RRT and RRT* plan again when their path is blocked",
                        .title = "Replanning"};
const Parameter blockingRange{.name = "obstacle_range",
                              .byDefault = 12.0,
                              .min = 0,
                              .max = 1000,
                              .unit = "m",
                              .help = "Other balls block a sampling planner within this"};
const Parameter blockingSeconds{.name = "foresight",
                                .byDefault = 3.0,
                                .min = 0,
                                .max = 100,
                                .unit = "s",
                                .help = "They block where they will be for this long"};

} // namespace

Parameters SamplingParameters::declarations() {
    return {iterationBudget, edgeLength, nodeSpacing, nodeNeighbours, maxNodes,       lineFraction,
            ellipseFraction, planSteps,  replans,     blockingRange,  blockingSeconds};
}

SamplingParameters::SamplingParameters(const Settings& settings)
    : options{edgeLength.number(settings),      nodeSpacing.number(settings),
              nodeNeighbours.integer(settings), static_cast<paths::Node>(maxNodes.integer(settings)),
              lineFraction.number(settings),    ellipseFraction.number(settings),
              planSteps.integer(settings),      replans.boolean(settings)},
      iterations(iterationBudget.integer(settings)),
      obstacleRange(blockingRange.number(settings)),
      foresight(blockingSeconds.number(settings)) {}

} // namespace tiltlab::rolling
