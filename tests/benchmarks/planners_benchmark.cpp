// Usage: planners_benchmark
// RT-RRT* beside OMPL's RRT*, on the same planes with the same test of a move; and the cost of a full tree.
#include "core/paths/sampling_planner.h"
#include "tests/benchmarks/measure.h"
#include "tests/support/plane.h"

#include <malloc.h>
#include <ompl/base/objectives/PathLengthOptimizationObjective.h>
#include <ompl/base/spaces/RealVectorStateSpace.h>
#include <ompl/geometric/SimpleSetup.h>
#include <ompl/geometric/planners/rrt/RRTstar.h>

#include <iostream>

using namespace tiltlab;
using namespace tiltlab::paths;
using namespace tiltlab::test;
namespace ob = ompl::base;

namespace {

State stateOf(const ob::State* state) {
    return {Vec2(state->as<ob::RealVectorStateSpace::StateType>()->values)};
}

class ExactMoves : public ob::MotionValidator {
public:
    ExactMoves(const ob::SpaceInformationPtr& space, const Plane& plane)
        : MotionValidator(space), plane_(plane) {}

    bool checkMotion(const ob::State* from, const ob::State* to) const override {
        return plane_.joins(stateOf(from), stateOf(to));
    }
    bool checkMotion(const ob::State* from, const ob::State* to,
                     std::pair<ob::State*, double>& /*last*/) const override {
        return checkMotion(from, to);
    }

private:
    const Plane& plane_;
};

double secondsOfOmpl(const Problem& problem) {
    const auto space = std::make_shared<ob::RealVectorStateSpace>(2);
    space->setBounds(0, problem.plane.bounds().max().x());
    ompl::geometric::SimpleSetup setup(space);
    const ob::SpaceInformationPtr information = setup.getSpaceInformation();
    setup.setStateValidityChecker(
        [&](const ob::State* state) { return problem.plane.joins(stateOf(state), stateOf(state)); });
    information->setMotionValidator(std::make_shared<ExactMoves>(information, problem.plane));
    const auto scoped = [&](const State& point) {
        ob::ScopedState<> state(space);
        state = std::vector{point.at.x(), point.at.y()};
        return state;
    };
    setup.setStartAndGoalStates(scoped(problem.start), scoped(problem.goal));
    const auto length = std::make_shared<ob::PathLengthOptimizationObjective>(information);
    length->setCostThreshold(ob::Cost(1.05 * problem.shortest));
    setup.setOptimizationObjective(length);
    setup.setPlanner(std::make_shared<ompl::geometric::RRTstar>(information));
    setup.setup();
    return secondsFor([&] { setup.getPlanner()->solve(ob::plannerNonTerminatingCondition()); });
}

double secondsOfOwn(const Problem& problem, std::uint64_t seed) {
    return secondsFor([&] {
        auto planner = makeRtRrtStar(problem.plane, {}, seed);
        while (!planner->path().whole || planner->path().cost > 1.05 * problem.shortest) {
            planner->update(problem.start, problem.goal, {}, 30);
        }
    });
}

/// The root circles, and five obstacles move in every frame.
void measureFullTree() {
    const Plane plane(70);
    const auto before = static_cast<double>(mallinfo2().uordblks);
    auto planner = makeRtRrtStar(plane, {}, 1);
    std::vector<double> seconds;
    seconds.reserve(20'000);
    std::array<double, 2> bytes{};
    for (int frame = 0; frame < 20'000; ++frame) {
        const auto circling = [&](double radius, double pace) -> Vec2 {
            return Vec2(35, 35) + radius * Vec2(std::cos(pace * frame), std::sin(pace * frame));
        };
        std::vector<DynamicObstacle> obstacles;
        for (const double radius : {8, 14, 20, 26, 32}) {
            obstacles.push_back(
                {circling(radius, -0.03 / radius), circling(radius + 2, -0.03 / radius), 1.5});
        }
        const double took =
            secondsFor([&] { planner->update({circling(17, 0.003)}, {{66, 66}}, obstacles, 30); });
        if (planner->states().size() == 5000) {
            seconds.push_back(took);
        }
        bytes.at(frame < 2000 ? 0 : 1) = static_cast<double>(mallinfo2().uordblks) - before;
    }
    report("a frame with 5,000 nodes: the median", 1000 * medianOf(seconds), 1, "ms");
    report("the 99th percentile", 1000 * quantile(seconds, 0.99), 1, "ms");
    report(fmt::format("its {:.0f} kB, after ten times the frames", bytes[0] / 1000), bytes[1] / bytes[0],
           1.1, "×");
}

} // namespace

int main() try {
    ompl::msg::setLogLevel(ompl::msg::LOG_WARN);
    ompl::RNG::setSeed(1);
    for (int walls = 0; const Problem& problem : problems()) {
        std::vector<double> own;
        std::vector<double> theirs;
        for (std::uint64_t seed = 1; seed <= 41; ++seed) {
            own.push_back(secondsOfOwn(problem, seed));
            theirs.push_back(secondsOfOmpl(problem));
        }
        report(fmt::format("to 5%, {} walls: {:.2f} ms against OMPL's {:.2f}", walls++, 1000 * medianOf(own),
                           1000 * medianOf(theirs)),
               medianOf(own) / medianOf(theirs), 1, "×");
    }
    measureFullTree();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
