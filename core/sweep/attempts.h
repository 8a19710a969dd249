// A person's attempts at a stage, kept as a study of the kind `recorded` that meets an experiment's seeds.
#pragma once

#include "core/experiment/plan.h"
#include "core/study/track_codec.h"

namespace tiltlab {

/// All that decides the runs of a person, but for their controls.
struct Venue {
    std::string label; ///< the stage's, from which seeds come
    LoadedStage stage;
    Settings settings;     ///< those that an agent of the kind `recorded` lacks are ignored
    std::int64_t seed = 1; ///< the experiment's
    std::int64_t firstRepeat = 1;
    std::vector<std::shared_ptr<const AgentFile>> measures;

    /// `helper` is the kind of agent that takes the steps for which no action is given; it may be empty.
    RunSpec specOf(std::int64_t repeat, const std::string& helper = {}) const;
};

/// What the agent of a run did up to a frame of its recording.
std::vector<ActionValues> actionsUntil(const Stage& stage, const RunSpec& spec, int frame);

class Attempts {
public:
    /// With `sameSeed`, each attempt meets the first repeat's seed again, as an agent of its own.
    Attempts(Venue venue, std::string player, Path study, bool sameSeed);

    /// Plays the controls as a study's replay will, and replaces the study, in one step, by one that has this
    /// run too. Returns its row. Calls must take turns.
    Settings add(const Parameters& declared, std::span<const ActionValues> actions);

private:
    Venue venue_;
    std::string player_;
    Path study_;
    bool sameSeed_;
    Experiment experiment_;
    std::vector<RunRecord> records_;
};

} // namespace tiltlab
