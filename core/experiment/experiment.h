// An experiment as its file states it: which stages, which agents, and which values to try.
#pragma once

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/value.h"
#include "core/world/titles.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tiltlab {

/// An experiment may have no more runs than this.
inline constexpr std::int64_t maxRuns = 10'000'000;
/// The largest whole number that a Value holds exactly.
inline constexpr std::int64_t maxExperimentSeed = (std::int64_t{1} << 53U) - 1;

struct StageChoice {
    std::string file;  ///< a built-in name, or a path from the experiment's folder
    std::string label; ///< may be empty

    /// The label, else the file's stem.
    std::string name() const { return label.empty() ? stemOf(file) : label; }
    bool operator==(const StageChoice&) const = default;
};

/// Both ends are included.
struct Range {
    double from = 0;
    double to = 0;
    double step = 0;

    bool operator==(const Range&) const = default;
};

/// One swept parameter.
struct Axis {
    std::string name;
    std::variant<std::vector<Value>, Range> values;

    bool operator==(const Axis&) const = default;
};

/// Weights that sum to 1.
struct Simplex {
    Names of;
    double step = 0.1;
    std::map<std::string, double> min;
    std::map<std::string, double> max;

    bool operator==(const Simplex&) const = default;
};

struct ParameterBounds {
    double from = 0;
    double to = 0;
    bool isLogarithmic = false;

    bool operator==(const ParameterBounds&) const = default;
};

/// The mean of a metric over an agent's stages and the repeats.
struct Objective {
    std::string metric;
    bool maximize = false;
    std::optional<double> failure; ///< what a run counts as when the metric does not count in it

    bool operator==(const Objective&) const = default;
};

/// Settings that are drawn, instead of gridded: a file's `sample`, or with an objective, its `search`.
struct SearchSpec {
    /// The cost of a hypervolume grows steeply with more.
    static constexpr std::size_t mostObjectives = 4;

    enum class Method : std::uint8_t { Sobol, Random, Cmaes, Nsga2 };
    static inline const Names methodNames{"sobol", "random", "cmaes", "nsga2"};

    Method method = Method::Sobol;
    std::map<std::string, ParameterBounds> between;
    Names simplex;                     ///< weights that sum to 1
    std::int64_t count = 128;          ///< a sample's settings, or a search's budget of runs
    std::vector<Objective> objectives; ///< in a plan, those to minimize come first
    std::int64_t freshRepeats = 30;    ///< on which a search's winner is scored again
    std::optional<std::int64_t> population;
    std::vector<Axis> freshSweep; ///< the winner's, in place of any sweeps of the same parameters
    std::map<std::string, std::vector<Value>> among;
    bool distinct = true;    ///< a search runs no setting twice
    std::int64_t front = 10; ///< with several objectives, the trials that are scored again

    /// The parameters that it chooses.
    Names names() const;

    bool searches() const { return !objectives.empty(); }
    bool hasFront() const { return objectives.size() > 1; }
    const char* key() const { return searches() ? "search" : "sample"; }
    const char* countKey() const { return searches() ? "budget" : "count"; }
    bool operator==(const SearchSpec&) const = default;
};

/// A repeat with a seed and values of its own.
struct ListedEpisode {
    std::uint32_t seed = 0;
    Settings set;

    bool operator==(const ListedEpisode&) const = default;
};

struct AgentSetup {
    std::string kind;
    std::string label; ///< may be empty
    Names stages;      ///< by their names; none means all
    Settings set;
    std::optional<Simplex> simplex;
    std::vector<Settings> points; ///< instead of a simplex
    std::vector<Axis> sweep;
    std::string file; ///< of a kind that has one: a built-in name, or a path from the experiment's folder

    std::optional<SearchSpec> searchSpec;
    std::vector<ListedEpisode> episodes; ///< in place of the experiment's repeats

    /// Whether it gives the parameter any value of its own.
    bool mentions(const std::string& parameter) const;
    bool searches() const { return searchSpec && searchSpec->searches(); }
    /// The label, else the kind.
    const std::string& name() const { return label.empty() ? kind : label; }
    bool operator==(const AgentSetup&) const = default;
};

/// Where an experiment and each of its keys came from. It has no bearing on what the experiment is.
struct Origin {
    std::string file;
    Path folder; ///< from which stages' paths start
    std::map<std::string, SourceLocation> places;
    FileMap agentFiles; ///< with the measures': those that came out of a study, and stand in for the disk's

    /// The place of a field such as "agent.0.sweep.tilt", or of the nearest one that holds it.
    SourceLocation at(const std::string& field) const;
    bool operator==(const Origin& /*other*/) const { return true; }
};

struct Experiment {
    std::string name;
    std::string description;
    std::string author;
    std::vector<StageChoice> stages;
    std::int64_t repeats = 1;
    std::int64_t firstRepeat = 1;
    std::int64_t seed = 1;
    bool tracks = true;
    bool textures = true;    ///< whether its study holds those of its stages
    Settings set;            ///< for every agent
    std::vector<Axis> sweep; ///< for every agent that has the parameter, and does not mention it
    Names measures;          ///< built-in names, or paths from the experiment's folder
    Titles titles;
    std::vector<AgentSetup> agents;
    Origin origin;

    /// Gives a parameter one value for every agent, in place of what any of them sets or sweeps.
    void fix(const std::string& parameter, const Value& value, const SourceLocation& place);
    bool operator==(const Experiment&) const = default;
};

} // namespace tiltlab
