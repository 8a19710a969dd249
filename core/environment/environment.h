// A stage as a problem for reinforcement learning: all that its episodes share.
#pragma once

#include "core/base/lru_cache.h"
#include "core/experiment/library.h"
#include "core/world/world.h"

#include <map>
#include <optional>

namespace tiltlab {

/// As a user states it. What is absent is as the world has it.
struct EnvironmentRequest {
    std::string world; ///< that the stage must be of
    Names assignments; ///< each as NAME=VALUE: the run's parameters, and the observations'
    /// Parameters that are drawn for each episode, from a range or from a list.
    std::map<std::string, std::pair<double, double>> between;
    std::map<std::string, Names> among;
    std::optional<Names> observations;
    std::optional<std::string> action;
    int actionRepeat = 1;
    std::optional<std::map<std::string, double>> rewards;
};

/// It never changes, so all threads share it.
class Environment {
public:
    /// Building a variant of a stage, and planning on it, can take longer than a whole episode.
    static constexpr std::size_t keptVariants = 256;

    /// Throws on anything wrong with the request.
    Environment(LoadedStage stage, EnvironmentRequest request);

    const LoadedStage& stage() const { return stage_; }
    const EnvironmentRequest& request() const { return request_; }
    /// The run's, which are the same in every episode.
    const Settings& settings() const { return settings_; }
    const LearnerSpec& learner() const { return learner_; }
    const Spaces& spaces() const { return spaces_; }
    /// The names of the parameters and metrics that are whole numbers.
    const Names& wholeNumbers() const { return wholeNumbers_; }

    bool isSuccess(const std::string& outcome) const { return contains(successes_, outcome); }
    /// How long an action holds; 0 in a game of turns.
    double stepSeconds() const;

    /// The settings that only the episode with this seed has: the `assignments`, and those that are drawn.
    Settings draw(std::uint32_t seed, const Names& assignments) const;
    /// The stage's variant for an episode's settings.
    std::shared_ptr<const Stage> variant(const Settings& settings) const;
    /// Throws unless it is an action of the spaces' shape. Numbers may lie beyond their bounds.
    void check(std::span<const double> action) const;

private:
    void readDraws();

    LoadedStage stage_;
    EnvironmentRequest request_;
    Parameters parameters_;
    Settings settings_;
    std::map<std::string, std::vector<Value>> choices_;
    LearnerSpec learner_;
    Spaces spaces_;
    Names wholeNumbers_;
    Names successes_;
    LruCache<Settings, std::shared_ptr<const Stage>> variants_{keptVariants};
};

} // namespace tiltlab
