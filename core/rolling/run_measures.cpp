#include "core/rolling/run_measures.h"

#include "core/rolling/agents/agent.h"

namespace tiltlab::rolling {
namespace {

std::vector<Column> runMetrics() {
    return {
        {.name = "completed",
         .type = ValueType::Integer,
         .help = "1 if the ball reached a goal, else 0",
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
    Names givingsUp;
    if (!agent.empty()) {
        std::ranges::copy(agentKind(agent).metrics, std::back_inserter(measures.metrics));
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
