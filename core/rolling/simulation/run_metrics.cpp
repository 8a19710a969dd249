#include "core/rolling/simulation/run_metrics.h"

#include <algorithm>

namespace tiltlab::rolling {
namespace {

std::vector<Column> runMetrics() {
    return {
        {.name = "completed",
         .type = ValueType::Integer,
         .help = "1 if the ball reached a goal, or got through its patrol, else 0",
         .better = Better::Higher,
         .rate = true,
         .headline = true,
         .title = "Success rate"},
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
         .onlyOnSuccess = true,
         .title = "Time"},
        {.name = "closest",
         .unit = "m",
         .help = "Least distance from the ball to a goal's centre",
         .better = Better::Lower,
         .headline = true,
         .title = "Closest approach"},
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
         .better = Better::Lower,
         .title = "Closest approach on the ground"},
        {.name = "end_x", .unit = "m", .help = "Where the run ended, along x", .title = "Final $x$"},
        {.name = "end_y", .unit = "m", .help = "Where the run ended, along y", .title = "Final $y$"},
        {.name = "end_z", .unit = "m", .help = "Where the run ended, in height", .title = "Final $z$"},
    };
}

} // namespace

ResultColumns commonResultColumns() {
    return {runMetrics(),
            {{outcome::goal, true}, {outcome::fallOut}, {outcome::timeout}},
            {"completed", "frames", "closest", "final_distance"}};
}

Column collisionsMetric() {
    return {.name = "collisions",
            .type = ValueType::Integer,
            .help = "How often the ball ran into another that it is not to catch",
            .better = Better::Lower};
}

void TravelLog::begin(const BallState& ball, const std::optional<Vec3>& goal) {
    distance_ = goal ? (*goal - ball.position).norm() : unmeasured;
    closest_ = std::min(closest_, distance_);
}

void TravelLog::add(const BallState& ball, const std::optional<Vec3>& goal, double stride) {
    const double distanceBefore = distance_;
    pathLength_ += stride;
    begin(ball, goal);
    if (ball.onGround) {
        closestOnGround_ = std::min({closestOnGround_, distanceBefore, distance_});
    }
}

Metrics TravelLog::metrics(const BallState& ball, int frame, double stepSeconds, const Ending& ending) const {
    const auto ifMeasured = [](double distance) { return distance < unmeasured ? Value(distance) : Value(); };
    const double frames = ending.outcome == outcome::timeout ? frame + 1 : frame; // as the thesis counts
    return {{"completed", ending.success ? 1.0 : 0.0},
            {"frames", frames},
            {"seconds", frames * stepSeconds},
            {"closest", ifMeasured(closest_)},
            {"final_distance", ifMeasured(distance_)},
            {"path_length", pathLength_},
            {"closest_on_ground", ifMeasured(closestOnGround_)},
            {"end_x", ball.position.x()},
            {"end_y", ball.position.y()},
            {"end_z", ball.position.z()}};
}

} // namespace tiltlab::rolling
