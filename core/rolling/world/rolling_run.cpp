#include "core/rolling/world/rolling_run.h"

#include "core/base/cancellation.h"
#include "core/rolling/learning/learning.h"
#include "core/rolling/script/measure.h"
#include "core/rolling/search/rehearsal.h"
#include "core/rolling/simulation/actions.h"
#include "core/rolling/tasks/task_kinds.h"
#include "core/rolling/world/agent_kinds.h"
#include "core/rolling/world/observations.h"
#include "core/rolling/world/recorder.h"

#include <fmt/core.h>

namespace tiltlab::rolling {
namespace {

class RollingRun : public Run {
public:
    RollingRun(const Stage& stage, const StageAssets& assets, RunSpec whole, Recording* recording)
        : Run(stage, std::move(whole), recording != nullptr),
          balls_(ballsOf(assets, spec())),
          actions_(assets.layout, spec().settings),
          recording_(recording),
          recorder_(recording != nullptr ? std::make_unique<Recorder>(assets, spec().settings, *recording)
                                         : nullptr),
          simulation_(assets, spec(), balls_, taskKinds(), recorder_ ? *recorder_ : Observer::none()),
          rehearsal_(simulation_, agents_, spec(), balls_),
          controls_(balls_.size()) {
        for (const BallSetup& ball : balls_) {
            agents_.push_back(makeAgent(ball));
        }
        for (const std::shared_ptr<const AgentFile>& file : spec().measures) {
            measures_.emplace_back(file, spec(), assets);
        }
    }

    Parameters observations() const override { return declareObservations(simulation_); }
    std::vector<double> observe() const override { return observationsOf(simulation_); }
    bool hasEnded() const override { return simulation_.ending().has_value(); }

    std::vector<ActionValues> lastActions() const override {
        return lastControl_ ? std::vector<ActionValues>{actions_.valuesOf(*lastControl_)}
                            : std::vector<ActionValues>();
    }

    Polymorphic<Learner> learner(const LearnerSpec& spec) const override {
        const auto simulationOf = [](const Run& run) -> const Simulation& {
            return static_cast<const RollingRun&>(run).simulation_;
        };
        return makeLearner(spec, *this, simulationOf, balls_[player].settings);
    }

    RunResult result() const override {
        RunResult result = simulation_.result();
        if (agents_[player]) {
            agents_[player]->measure(result.metrics);
            result.solution = agents_[player]->solution();
        }
        for (const Measure& measure : measures_) {
            measure.report(result);
        }
        return result;
    }

private:
    struct Saved : Snapshot::Contents {
        explicit Saved(const RollingRun& run)
            : simulation(run.simulation_.save()), agents(run.agents_), lastControl(run.lastControl_) {}

        Simulation::Snapshot simulation;
        Agents agents;
        std::optional<Control> lastControl;
    };

    const std::string& kindOf(const BallSetup& ball) const {
        return ball.group != nullptr ? ball.group->agent : spec().agent;
    }

    Polymorphic<Agent> makeAgent(const BallSetup& ball) const {
        cancellationPoint();
        if (kindOf(ball).empty()) {
            return {};
        }
        const AgentKind& kind = agentKind(kindOf(ball));
        const std::shared_ptr<const AgentFile>& file = ball.group != nullptr ? ball.group->file : spec().file;
        kind.info.checkFileName(file ? file->name : "", {});
        return kind.make({ball.settings, simulation_.assets(), ball.seed, file,
                          ball.group != nullptr ? "" : spec().solution});
    }

    Parameters declareActions() const override { return actions_.declarations(); }

    bool isLegal(std::size_t choice) const override {
        const std::optional<Interaction>& interaction = actions_.interaction(choice);
        return !interaction || simulation_.allows(*interaction);
    }

    Control askPlayer() {
        Observation obs = simulation_.observe(player, recording_);
        obs.rehearsal = &rehearsal_;
        return agents_[player]->control(obs);
    }

    void advance(std::span<const double> action) override {
        lastControl_.reset();
        if (recording_ != nullptr) {
            recording_->isDeciding = true;
        }
        try {
            Control& own = controls_[player];
            own = action.empty() ? askPlayer() : actions_.controlOf(action);
            if (own.interaction && !simulation_.allows(*own.interaction)) {
                own.interaction.reset();
            }
            lastControl_ = own;
            askOtherBalls(simulation_, agents_, controls_);
        } catch (const AgentAbort& reason) {
            return simulation_.abort(reason);
        }
        simulation_.step(controls_);
        for (Measure& measure : measures_) {
            measure.watch(simulation_.observe(player, recording_));
        }
    }

    std::shared_ptr<const Snapshot::Contents> saveContents() const override {
        if (!measures_.empty()) {
            throw InputError("the run cannot be saved: the state of its measures cannot be copied");
        }
        for (std::size_t ball = 0; ball < balls_.size(); ++ball) {
            if (const OtherBalls* group = balls_[ball].group; !agents_[ball].isCopyable()) {
                throw InputError(fmt::format(
                    "the run cannot be saved: {} is of kind '{}', whose state cannot be copied",
                    group != nullptr ? "the agent of the ball '" + group->name + "'" : "its agent",
                    kindOf(balls_[ball])));
            }
        }
        return std::make_shared<Saved>(*this);
    }

    void restoreContents(const Snapshot::Contents& contents) override {
        const auto& saved = static_cast<const Saved&>(contents);
        simulation_.restore(saved.simulation);
        agents_ = saved.agents;
        lastControl_ = saved.lastControl;
    }

    std::vector<BallSetup> balls_;
    ActionSpace actions_;
    Recording* recording_; ///< for the player's agent to draw into; may be null
    std::unique_ptr<Recorder> recorder_;
    Simulation simulation_;
    Agents agents_;
    Rehearsal rehearsal_;
    std::vector<Measure> measures_;
    std::vector<Control> controls_;      ///< a member only so that a frame allocates nothing
    std::optional<Control> lastControl_; ///< the player's, without noise
};

} // namespace

std::unique_ptr<Run> startRun(const Stage& stage, const StageAssets& assets, RunSpec spec,
                              Recording* recording) {
    return std::make_unique<RollingRun>(stage, assets, std::move(spec), recording);
}

} // namespace tiltlab::rolling
