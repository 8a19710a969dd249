#include "core/environment/episode.h"

#include <algorithm>

namespace tiltlab {

struct EpisodeState::Shortcut {
    std::shared_ptr<const Environment> environment;
    Snapshot run;
    Polymorphic<Learner> learner;
};

bool History::goesOnFrom(const History& earlier) const {
    return seed == earlier.seed && settings == earlier.settings &&
           std::ranges::mismatch(earlier.actions, actions).in1 == earlier.actions.end();
}

Episode::Episode(std::shared_ptr<const Environment> environment, const History& history, Recording* recording)
    : environment_(std::move(environment)), history_{history.seed, history.settings} {
    RunSpec spec{.settings = history.settings, .seed = history.seed};
    spec.settings.insert(environment_->settings().begin(), environment_->settings().end());
    stage_ = environment_->variant(spec.settings);
    if (!history.settings.empty() && stage_->spaces(environment_->learner()) != environment_->spaces()) {
        throw InputError("this episode's values would change the shape of the observation or the action");
    }
    run_ = stage_->start(spec, recording);
    learner_ = run_->learner(environment_->learner());
    catchUp(history.actions);
}

Episode Episode::restored(const std::shared_ptr<const Environment>& environment, const EpisodeState& state) {
    if (!state.shortcut || state.shortcut->environment != environment) {
        Episode episode(environment, state.history);
        if (episode.history_.actions != state.history.actions || episode.run_->result().hash != state.hash) {
            throw InputError("the state is of another stage, other settings or another version of Tiltlab");
        }
        return episode;
    }
    Episode episode(environment, {state.history.seed, state.history.settings});
    episode.run_->restore(state.shortcut->run);
    episode.learner_ = state.shortcut->learner;
    episode.history_ = state.history;
    return episode;
}

double Episode::step(std::span<const double> action, std::vector<ActionValues>* controls) {
    history_.actions.insert(history_.actions.end(), action.begin(), action.end());
    return learner_->step(*run_, action, controls);
}

void Episode::catchUp(std::span<const double> actions, std::vector<ActionValues>* controls) {
    const std::size_t size = environment_->spaces().actionSize();
    while (history_.actions.size() + size <= actions.size() && !isOver()) {
        const std::span<const double> action = actions.subspan(history_.actions.size(), size);
        environment_->check(action);
        step(action, controls);
    }
}

EpisodeState Episode::save() const {
    EpisodeState state{history_, run_->result().hash};
    try {
        state.shortcut = std::make_shared<EpisodeState::Shortcut>(
            EpisodeState::Shortcut{environment_, run_->save(), learner_});
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): Lua's state cannot be copied, but the
                                  // history will do
    }
    return state;
}

} // namespace tiltlab
