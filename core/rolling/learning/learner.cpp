// Steps a run for a learner, and pays it.
#include "core/rolling/learning/actuator.h"
#include "core/rolling/learning/learning.h"
#include "core/rolling/learning/senses.h"

#include <array>

namespace tiltlab::rolling {
namespace {

class RollingLearner : public Learner {
public:
    RollingLearner(const LearnerSpec& spec, const Run& run, SimulationOf simulationOf,
                   std::shared_ptr<const Settings> settings)
        : simulationOf_(simulationOf),
          senses_(spec, simulationOf(run).assets(), std::move(settings)),
          actuator_(spec),
          repeat_(spec.actionRepeat),
          sparse_(spec.weightOf("sparse")),
          distance_(spec.weightOf("distance")),
          progress_(spec.weightOf("progress")),
          time_(spec.weightOf("time")) {
        senses_.follow(simulationOf(run).observe(player));
    }

    void observe(const Run& run, std::span<float> observation) override {
        senses_.read(simulationOf_(run).observe(player), observation);
    }

    double step(Run& run, std::span<const double> action, std::vector<ActionValues>* controls) override {
        const Simulation& simulation = simulationOf_(run);
        double reward = 0;
        for (int frame = 0; frame < repeat_ && !run.hasEnded(); ++frame) {
            const Observation obs = simulation.observe(player);
            const Control control = actuator_.control(obs, action);
            const std::array given{control.stick.x(), control.stick.y(), control.lift};
            run.step(given);
            if (controls != nullptr) {
                controls->emplace_back(given.begin(), given.end());
            }
            // Against the goal as it was, so that a change of goal pays nothing.
            const double gain =
                (obs.goal - obs.position).norm() - (obs.goal - simulation.scene().ball().position).norm();
            reward += (obs.goal == obs.position ? 0 : distance_ * gain) -
                      time_ * simulation.scene().params().stepSeconds;
        }
        if (const std::optional<Ending>& ending = simulation.ending();
            ending && ending->outcome != outcome::timeout) {
            reward += ending->success ? sparse_ : -sparse_;
        }
        return reward + progress_ * senses_.follow(simulation.observe(player));
    }

    bool ranOutOfTime(const Run& run) const override {
        const Simulation& simulation = simulationOf_(run);
        const std::string_view ended = simulation.ending()->outcome;
        return simulation.frame() >= simulation.maxFrames() && ended != outcome::goal &&
               ended != outcome::fallOut;
    }

private:
    SimulationOf simulationOf_;
    Senses senses_;
    Actuator actuator_;
    int repeat_;
    // The rewards' weights.
    double sparse_;
    double distance_;
    double progress_;
    double time_;
};

} // namespace

LearnerOptions learnerOptions() {
    return {.observations = Senses::names(),
            .actions = Actuator::names(),
            .rewards = {"sparse", "distance", "progress", "time"},
            .parameters = Senses::parameters(),
            .usual = {.observations = {"velocity", "spin", "tilt", "goal", "probes"},
                      .action = "stick",
                      .rewards = {{"sparse", 10}, {"distance", 1}}}};
}

Spaces spacesOf(const LearnerSpec& spec) {
    Spaces spaces = Senses::spacesOf(spec);
    spaces.actions = Actuator::sizeOf(spec);
    return spaces;
}

Polymorphic<Learner> makeLearner(const LearnerSpec& spec, const Run& run, SimulationOf simulationOf,
                                 std::shared_ptr<const Settings> settings) {
    return std::make_unique<RollingLearner>(spec, run, simulationOf, std::move(settings));
}

} // namespace tiltlab::rolling
