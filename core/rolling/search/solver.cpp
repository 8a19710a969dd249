// Searches for controls that reach the goal, and plays them. docs/solver.md describes it.
#include "core/base/text.h"
#include "core/rolling/search/search.h"
#include "core/rolling/search/search_agents.h"
#include "core/rolling/search/solution.h"
#include "core/rolling/stage/parameters.h"

#include <fmt/core.h>

namespace tiltlab::rolling {
namespace {

constexpr const char* unsolved = "unsolved";

const Parameter budget{.name = "frame_budget",
                       .type = ValueType::Integer,
                       .byDefault = 1e7,
                       .min = 1000,
                       .max = 1e8,
                       .help = "Frames that the solver may simulate in one run"};
const Parameter hastening{.name = "hasten_frames",
                          .type = ValueType::Integer,
                          .byDefault = 2e6,
                          .min = 0,
                          .max = 1e8,
                          .help = "Of those, the most that go into a quicker way once it has one",
                          .title = "Frames for a quicker way"};
const Column searches{.name = "searches",
                      .type = ValueType::Integer,
                      .help = "How often the solver searched: once, unless the ball was taken off its way",
                      .better = Better::Lower};

constexpr LayerStyle reachedLayer{"Reached", "Each cell in which the search has had the ball on the ground",
                                  2, true};

class Solver : public Agent {
public:
    explicit Solver(const AgentContext& context)
        : context_(context),
          params_(context.settings()),
          random_(context.seed, "solver"),
          isStored_(!context.solution.empty()),
          solution_(isStored_ ? readSolution(context.solution, context.assets.layout) : Solution()) {}

    Control control(const Observation& obs) override {
        if (!context_.assets.layout.hasGoal()) {
            throw AgentAbort(unsolved, "the stage has no goal");
        }
        if (!isStored_) {
            decide(obs);
        }
        if (played_ == 0 && obs.recording != nullptr) {
            for (const Point point : solution_.reached) {
                obs.recording->keep(reachedLayer, Primitive::Dot, point);
            }
        }
        if (played_ == solution_.inputs.size()) {
            throw AgentAbort(unsolved, whyUnsolved());
        }
        return solution_.inputs[played_++].control();
    }

    void measure(Metrics& metrics) const override {
        metrics[simulatedFramesMetric().name] = static_cast<double>(solution_.framesSimulated);
        metrics[searches.name] = static_cast<double>(solution_.searches);
    }

    std::string solution() const override { return textOf(solution_); }

private:
    std::string whyUnsolved() const {
        return fmt::format(
            "the solver found no way {}in {}, which does not show that there is none",
            solution_.tooSlow > 0 ? fmt::format("quicker than {} ", counted(solution_.tooSlow, "frame")) : "",
            counted(solution_.framesSimulated, "simulated frame"));
    }

    std::int64_t framesLeft() const {
        return budget.integer(context_.settings()) - solution_.framesSimulated;
    }
    /// Past its end, a way that wins is steered by its last sample.
    const Sample& sampleAt(std::size_t index) const {
        return found_->way[std::min(index, found_->way.size() - 1)];
    }

    /// Whether steering back would do, as far as some seconds ahead show.
    bool holds(Rehearsal& rehearsal) const {
        constexpr double foresight = 2.5; // s
        constexpr double grace = 0.5;     // s after the way's end
        const auto ahead = static_cast<std::size_t>(foresight / params_.stepSeconds);
        const std::size_t end = found_->way.size() + static_cast<std::size_t>(grace / params_.stepSeconds);
        if (framesLeft() < 2 * static_cast<std::int64_t>(ahead)) {
            return true;
        }
        rehearsal.begin();
        std::size_t index = next_;
        for (; index < std::min(next_ + ahead, end) && !rehearsal.hasEnded(); ++index) {
            rehearsal.step(Input::of(sampleAt(index).steerBack(rehearsal.ball(), params_)).control());
        }
        if (rehearsal.hasEnded() || index >= end) {
            return rehearsal.hasWon();
        }
        const Sample& due = sampleAt(index);
        return due.squaredDistance(rehearsal.ball()) < params_.radius * params_.radius &&
               due.setup == rehearsal.setup() && due.coins <= rehearsal.coins();
    }

    void searchFromHere(Rehearsal& rehearsal) {
        constexpr int laterShare = 10; // a later search gets this part of what is left
        const bool isFirst = solution_.searches++ == 0;
        // Under noise, some of the stick is kept for steering back.
        const double stick = std::max(1 - parameter::controlNoise.number(context_.settings()), 0.5);
        const std::int64_t frames = isFirst ? framesLeft() : framesLeft() / laterShare;
        auto found = std::make_shared<Findings>(
            search(rehearsal, context_, {frames, isFirst ? hastening.integer(context_.settings()) : 0, stick},
                   random_));
        if (isFirst) {
            solution_.reached = found->reached;
        }
        if (isFirst || found->wins) {
            solution_.tooSlow = found->tooSlow;
            found_ = std::move(found);
            next_ = 0;
        }
    }

    /// Adds this frame's input to the solution, unless there is none.
    void decide(const Observation& obs) {
        constexpr double secondsBetweenChecks = 0.2;
        Rehearsal& rehearsal = *obs.rehearsal;
        const std::int64_t before = rehearsal.framesSimulated() - solution_.framesSimulated;
        const auto count = [&] { solution_.framesSimulated = rehearsal.framesSimulated() - before; };
        const bool isOff = found_ && found_->wins &&
                           (next_ >= found_->way.size() || sampleAt(next_).squaredDistance(obs) > 0 ||
                            obs.crowd.all().size() > 1);
        const bool isDue =
            isOff &&
            obs.frame % std::max(1, static_cast<int>(secondsBetweenChecks / params_.stepSeconds)) == 0;
        if (!found_ || (isDue && !holds(rehearsal))) {
            count();
            searchFromHere(rehearsal);
        }
        count();
        if (next_ < found_->way.size() || found_->wins) {
            solution_.inputs.push_back(Input::of(sampleAt(next_++).steerBack(obs, params_)));
        }
    }

    AgentContext context_;
    BallParams params_;
    RandomStream random_;
    bool isStored_;
    Solution solution_;
    std::size_t played_ = 0;
    std::shared_ptr<const Findings> found_;
    std::size_t next_ = 0; ///< the sample of its way that is due
};

} // namespace

AgentKind solverAgent() {
    return {.info = {"solver",
                     "Searches over saved states for a way to the goal, and then for a quicker one",
                     {budget, hastening}},
            .make = [](const AgentContext& context) { return std::make_unique<Solver>(context); },
            .metrics = {simulatedFramesMetric(), searches},
            .abortOutcomes = {unsolved},
            .rehearses = true};
}

} // namespace tiltlab::rolling
