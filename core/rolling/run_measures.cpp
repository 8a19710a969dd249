#include "core/rolling/run_measures.h"

#include "core/rolling/agents/agent.h"
#include "core/rolling/patrol/obstacles.h"
#include "core/rolling/patrol/rounds.h"

namespace tiltlab::rolling {
namespace {

std::vector<Column> runMetrics() {
    return {
        {.name = "completed",
         .type = ValueType::Integer,
         .help = "1 if the ball reached a goal, or got through its patrol, else 0",
         .better = Better::Higher,
         .rate = true,
         .headline = true},
        {.name = "frames",
         .type = ValueType::Integer,
         .help = "Frames until the run ended; a time-out counts one more than max_frames",
         .better = Better::Lower,
         .onlyOnSuccess = true,
         .headline = true},
        {.name = "seconds",
         .unit = "s",
         .help = "frames times step_seconds",
         .better = Better::Lower,
         .onlyOnSuccess = true},
        {.name = "closest",
         .unit = "m",
         .help = "Least distance from the ball to a goal's centre",
         .better = Better::Lower,
         .headline = true},
        {.name = "final_distance",
         .unit = "m",
         .help = "Distance to the nearest goal's centre at the end",
         .better = Better::Lower,
         .headline = true},
        {.name = "path_length",
         .unit = "m",
         .help = "Distance that the ball travelled",
         .better = Better::Lower,
         .onlyOnSuccess = true,
         .headline = true},
        {.name = "closest_on_ground",
         .unit = "m",
         .help = "Like closest, but only while the ball is on the ground; empty if it never is",
         .better = Better::Lower},
        {.name = "end_x", .unit = "m", .help = "Where the run ended, along x"},
        {.name = "end_y", .unit = "m", .help = "Where the run ended, along y"},
        {.name = "end_z", .unit = "m", .help = "Where the run ended, in height"},
    };
}

} // namespace

Measures commonMeasures() {
    return {runMetrics(),
            {{outcome::goal, true}, {outcome::fallOut}, {outcome::timeout}},
            {"completed", "frames", "closest", "final_distance"}};
}

Measures measuresOf(const StageLayout& layout, const std::string& agent) {
    Measures measures = commonMeasures();
    const auto add = [&](const std::vector<Column>& more) {
        std::ranges::copy(more, std::back_inserter(measures.metrics));
    };
    if (!layout.otherBalls.empty()) {
        add({{.name = "collisions",
              .type = ValueType::Integer,
              .help = "How often the ball ran into another that it is not to catch",
              .better = Better::Lower}});
    }
    if (layout.isPatrol()) {
        add(Rounds::metricColumns());
        measures.outcomes.insert(measures.outcomes.begin() + 1, {outcome::patrolled, true});
        measures.ranking = {"completed", "caught", "idleness"};
        for (Column& metric : measures.metrics) { // a patrol has no end to get to
            metric.headline = metric.headline && contains(measures.ranking, metric.name);
        }
    }
    if (!layout.obstacles.empty()) {
        add(Obstacles::metricColumns());
        measures.outcomes.push_back({outcome::defeated});
    }
    Names givingsUp;
    if (!agent.empty()) {
        add(agentKind(agent).metrics);
        givingsUp = agentKind(agent).givingsUp;
    }
    for (const OtherBalls& group : layout.otherBalls) {
        if (contains(agentKind(group.agent).givingsUp, GivingUp::error)) {
            addOnce(givingsUp, GivingUp::error);
        }
    }
    std::ranges::transform(givingsUp, std::back_inserter(measures.outcomes),
                           [](const std::string& name) { return Outcome{name}; });
    return measures;
}

} // namespace tiltlab::rolling
