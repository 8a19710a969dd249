// One run of an environment, stepped by a learner's actions.
#pragma once

#include "core/base/polymorphic.h"
#include "core/environment/environment.h"

namespace tiltlab {

/// With its environment, all that decides an episode so far.
struct History {
    std::uint32_t seed = 0;
    Settings settings;           ///< its own
    std::vector<double> actions; ///< one after another

    bool goesOnFrom(const History& earlier) const;
};

struct EpisodeState {
    struct Shortcut;

    History history;
    std::uint64_t hash = 0;
    /// Spares playing the history again. It is null in a state from another process, and where a script
    /// steers some ball.
    std::shared_ptr<const Shortcut> shortcut;
};

class Episode {
public:
    /// Plays the history. It fills `recording` as it goes, unless that is null.
    Episode(std::shared_ptr<const Environment> environment, const History& history,
            Recording* recording = nullptr);
    /// Throws if the state is of an environment in which the history goes otherwise.
    static Episode restored(const std::shared_ptr<const Environment>& environment, const EpisodeState& state);

    const History& history() const { return history_; }
    const Stage& stage() const { return *stage_; }
    const Run& run() const { return *run_; }
    /// Whether a step has ended it. A run that ends before its first action still takes one step.
    bool isOver() const { return run_->hasEnded() && !history_.actions.empty(); }
    bool isTruncated() const { return isOver() && learner_->ranOutOfTime(*run_); }

    void observe(std::span<float> observation) { learner_->observe(*run_, observation); }
    /// The action has been checked, and it is not over. Returns the reward.
    double step(std::span<const double> action, std::vector<ActionValues>* controls = nullptr);
    /// Takes those of the actions that come after its own. `controls` are as for a Learner.
    void catchUp(std::span<const double> actions, std::vector<ActionValues>* controls = nullptr);
    EpisodeState save() const;

private:
    std::shared_ptr<const Environment> environment_;
    History history_;
    std::shared_ptr<const Stage> stage_; ///< its variant
    std::unique_ptr<Run> run_;
    Polymorphic<Learner> learner_;
};

} // namespace tiltlab
