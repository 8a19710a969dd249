// One run as an environment: it can be stepped, steered from outside, observed, saved and restored.
#pragma once

#include "core/base/parameter.h"
#include "core/base/polymorphic.h"
#include "core/world/column.h"
#include "core/world/learner.h"
#include "core/world/track.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tiltlab {

class Stage;

/// A file that defines an agent or a measure, such as a script.
struct AgentFile {
    virtual ~AgentFile() = default;

    std::string name; ///< as the experiment spells it
    std::string text;
    Parameters parameters;       ///< those that the file declares
    std::vector<Column> metrics; ///< likewise
    Settings defaults;           ///< that it brings for the world's parameters, in place of the stage's

    /// Throws if it cannot run on this stage.
    virtual void checkFits(const Stage& /*stage*/) const {}
};

/// With a stage, all that decides a run.
struct RunSpec {
    std::string agent; ///< its kind; without one, every step needs an action from outside
    Settings settings; ///< checked values; any that is absent has the stage's default
    std::uint32_t seed = 0;
    std::shared_ptr<const AgentFile> file; ///< of a kind that has one
    /// Scripts that watch the run and add their metrics. They cannot change it.
    std::vector<std::shared_ptr<const AgentFile>> measures;
    /// That of this very run's result, if it is known. It changes nothing, but spares the agent its search.
    std::string solution;

    /// The agent's file, if it has one, and then the measures.
    std::vector<std::shared_ptr<const AgentFile>> scripts() const;
};

/// The values of metrics, by their names. A metric that is absent is missing.
using Metrics = Settings;

struct RunResult {
    std::string outcome; ///< empty until the run has ended
    Metrics metrics;
    std::uint64_t hash = 0; ///< of every frame's state
    std::vector<Track> tracks;
    std::string remark;   ///< why the agent gave up, or why the run is not to be trusted
    std::string solution; ///< of an agent that searches: what it found, in a form of its own
};

/// A number for each of a run's declared actions. That of an action with choices is the choice's index.
using ActionValues = std::vector<double>;

/// What a choice means to a person who is to make it.
struct ChoiceInfo {
    std::string verb; ///< the same for choices that differ only in their place
    std::string help;
    std::optional<Point> place; ///< the middle of its cell, which is a metre wide
    std::vector<Point> area;    ///< the cells that it strikes
    std::vector<std::pair<Point, std::string>> effects;
};

/// One moment of a run. It never changes, can be restored any number of times, and keeps its stage alive.
class Snapshot {
public:
    /// What a world saves. It knows its own class.
    struct Contents {
        virtual ~Contents() = default;
    };

private:
    friend class Run;

    std::shared_ptr<const Stage> stage_;
    std::shared_ptr<const RunSpec> spec_;
    std::shared_ptr<const Contents> contents_;
};

/// A run in progress. It reads no clock and no shared state. One thread at a time may use it.
class Run {
public:
    virtual ~Run() = default;
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    /// What an action from outside is made of, with units and bounds. At most one part has choices.
    const Parameters& actions() const;
    /// Which choices of that part can be taken now; empty if no part has choices.
    std::vector<bool> legalChoices() const;
    /// In a game of turns, all that the run's agent commands; otherwise none.
    virtual Names actors() const { return {}; }
    /// The one of those whose turn it is.
    virtual std::string actor() const { return {}; }
    /// Of a legal choice, in a game of turns.
    virtual ChoiceInfo describe(std::size_t /*choice*/) const { return {}; }
    /// What `observe` gives, with units and bounds.
    virtual Parameters observations() const = 0;
    /// A number for each of `observations`.
    virtual std::vector<double> observe() const = 0;

    virtual bool hasEnded() const = 0;
    /// Lets the run's agent act, for a frame or a unit's turn. Returns whether the run goes on. Throws an
    /// InputError if it has ended. It is a cancellation point; a step that throws midway leaves a run that
    /// must be restored before it goes on.
    bool step();
    /// Steps with an action in place of the agent's. Parts that are left off the end have their defaults.
    /// Throws an InputError, and changes nothing, on NaN, an infinity, or a choice that is not legal.
    bool step(std::span<const double> action);
    /// What the agent or the outside did in the last step, as the actions that would do it again.
    virtual std::vector<ActionValues> lastActions() const = 0;

    /// Saves the world and its agents. Throws an InputError that names any agent that cannot be saved.
    Snapshot save() const;
    /// Goes back, or on, to a moment of this run or of another with the same stage, agent and settings. From
    /// there it gives what that run would have. A run that fills a recording cannot be restored.
    void restore(const Snapshot& snapshot);

    /// For a fresh run without an agent. `spec` has been checked against its world's options.
    virtual Polymorphic<Learner> learner(const LearnerSpec& spec) const = 0;

    /// Of the run so far.
    virtual RunResult result() const = 0;

protected:
    /// `spec` holds the stage's defaults.
    Run(const Stage& stage, RunSpec spec, bool isRecorded);

    const RunSpec& spec() const { return *spec_; }

    virtual Parameters declareActions() const = 0;
    virtual bool isLegal(std::size_t choice) const = 0;
    /// `action` is whole and checked, or empty to ask the agent.
    virtual void advance(std::span<const double> action) = 0;
    virtual std::shared_ptr<const Snapshot::Contents> saveContents() const = 0;
    virtual void restoreContents(const Snapshot::Contents& contents) = 0;

private:
    void refuseIfInterrupted() const;
    void refuseIfOver() const;
    bool take(std::span<const double> action);

    std::shared_ptr<const Stage> stage_;
    std::shared_ptr<const RunSpec> spec_;
    bool isRecorded_;
    bool interrupted_ = false;   ///< the last step threw midway
    mutable Parameters actions_; ///< declared at the first need, which a sweep never has
};

/// The largest size of an action's number. One beyond its declared bounds counts as its world says.
inline constexpr double largestAction = 1e9;

} // namespace tiltlab
