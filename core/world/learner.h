// How a learner meets a run: what it observes, what its action means, and what it is paid for. Training and
// the kind `policy` share this, so that a trained network sees and does the same in both. docs/python.md
// lists all.
#pragma once

#include "core/base/parameter.h"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace tiltlab {

class Run;

struct LearnerSpec {
    static constexpr int mostRepeat = 1000;

    Names observations;
    std::string action;
    int actionRepeat = 1;                  ///< steps of the run for which one action holds
    Settings settings;                     ///< of the observations' own parameters
    std::map<std::string, double> rewards; ///< the weight of each term

    double weightOf(const std::string& reward) const {
        return rewards.contains(reward) ? rewards.at(reward) : 0;
    }
};

/// What a world offers a learner.
struct LearnerOptions {
    Names observations;
    Names actions;
    Names rewards;
    Parameters parameters;
    int mostRepeat = LearnerSpec::mostRepeat;
    LearnerSpec usual;

    /// Throws on anything that is not offered.
    void check(const LearnerSpec& spec, const SourceLocation& place) const;
};

/// The shapes of a learner's observation and action on one stage.
struct Spaces {
    std::vector<float> low; ///< of each number that is observed
    std::vector<float> high;
    std::size_t actions = 0; ///< numbers from -1 to 1, or else choices
    bool isChoice = false;

    void add(std::size_t count, float least, float most) {
        low.insert(low.end(), count, least);
        high.insert(high.end(), count, most);
    }
    /// The numbers in one action.
    std::size_t actionSize() const { return isChoice ? 1 : actions; }
    bool operator==(const Spaces&) const = default;
};

/// Each call is given the run that made it. A copy goes with a snapshot of that run.
class Learner {
public:
    virtual ~Learner() = default;

    virtual void observe(const Run& run, std::span<float> observation) = 0;
    /// Steps the run unless it has ended, and returns the reward. It adds what the run was given to
    /// `controls`,
    /// unless that is null.
    virtual double step(Run& run, std::span<const double> action,
                        std::vector<std::vector<double>>* controls) = 0;
    /// Whether a run that has ended did so only because its time was up.
    virtual bool ranOutOfTime(const Run& run) const = 0;
};

} // namespace tiltlab
