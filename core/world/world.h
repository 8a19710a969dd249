// The seam between a game and everything else. Sweeps, studies, figures and replay see only this.
#pragma once

#include "core/base/files.h"
#include "core/base/parameter.h"
#include "core/base/toml.h"
#include "core/world/column.h"
#include "core/world/recording.h"
#include "core/world/run.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace tiltlab {

/// What the runs of one kind of agent on one stage report.
struct ResultColumns {
    std::vector<Column> metrics;
    std::vector<Outcome> outcomes;
    Names ranking; ///< the metrics that decide the best setting, in order
};

/// What a stage or a mesh is made of, at its start.
struct Geometry {
    struct Goal {
        Point position;
        float radius = 0;
    };

    Mesh visible;
    Mesh solid;
    std::optional<Point> start;
    std::vector<Goal> goals;
    Names warnings;
};

/// A stage that came with another program.
struct InstalledStage {
    std::string file;
    std::string label;
    std::string set; ///< the name of those that it came with
};

/// What the name of a stage's variable begins with as a parameter, as in `stage.width`.
inline constexpr std::string_view variablePrefix = "stage.";

inline bool isStageVariable(std::string_view parameter) {
    return parameter.starts_with(variablePrefix);
}

/// A stage's file, before its variables have values. Here their names have no prefix.
struct StageTemplate {
    Parameters variables;
    /// The file's tables for a value of each variable. Any thread may call.
    std::function<TomlNode(const Settings&)> document;
};

/// A loaded stage. It never changes, so all threads share it, and so do its runs: make it with make_shared.
class Stage : public std::enable_shared_from_this<Stage> {
public:
    virtual ~Stage() = default;

    virtual std::string name() const = 0;
    /// What the stage looks like at its start.
    virtual const Scene& scene() const = 0;
    virtual Geometry geometry() const = 0;
    /// What else `info` should say of it.
    virtual std::vector<std::pair<std::string, std::string>> facts() const { return {}; }
    /// What is allowed but probably not meant, each with its file and line.
    virtual Names warnings() const = 0;

    /// All that a run of this kind of agent takes here, the agent's own first, with this stage's defaults.
    virtual Parameters parameters(const std::string& agent) const = 0;
    /// The stage as it is for these values of its variables; without any, itself. Throws an InputError, with
    /// the values, if they make no stage.
    virtual std::shared_ptr<const Stage> variant(const Settings& /*settings*/) const {
        return shared_from_this();
    }
    /// The parameters whose defaults may differ between its variants. A RunSpec leaves those out unless it
    /// overrides them.
    virtual Names variableDefaults() const { return {}; }
    /// The parameters whose defaults follow from this one's value.
    virtual Names dependentsOf(const std::string& /*parameter*/) const { return {}; }
    /// The settings of `given`, with the defaults that follow from them and from its agent's file.
    virtual Settings withImpliedDefaults(const RunSpec& given) const { return given.settings; }
    /// What runs of this kind of agent report; without a kind, what every run does.
    virtual ResultColumns resultColumns(const std::string& agent) const = 0;
    std::vector<Column> metrics() const { return resultColumns({}).metrics; }

    /// `spec` has been checked against its world's options.
    virtual Spaces spaces(const LearnerSpec& spec) const = 0;

    /// A fresh run. It fills `recording` as it goes, unless that is null.
    virtual std::unique_ptr<Run> start(const RunSpec& spec, Recording* recording) const = 0;
};

struct AgentInfo {
    std::string name;
    std::string help;
    Parameters parameters;  ///< its own, beside the world's
    std::string fileSuffix; ///< such as ".lua", if an agent of this kind is made from a file
    /// Parameters for whose values it prepares something costly, which its runs on a stage share.
    Names preparedFor;

    /// Throws unless a file is named if, and only if, this kind takes one.
    void checkFileName(const std::string& file, const SourceLocation& place) const;
};

/// What a world says of itself.
struct WorldInfo {
    std::string name;
    int simulationVersion = 1; ///< the newest; raised by any change that moves a trajectory
    std::string engine;        ///< the library that simulates, with its version
    std::vector<AgentInfo> agents;
    Parameters parameters; ///< those that every agent has
    std::vector<Outcome> outcomes;
    Names ranking;            ///< the metrics that decide the best setting, in order
    Settings perturbation;    ///< a little noise, under which a retest runs settings again
    Names meshSuffixes;       ///< of the files that loadMesh reads, such as ".obj"
    Names levelSuffixes;      ///< of other programs' files that are whole stages
    std::string scriptSuffix; ///< of scripts that make stages or are measures; empty if it runs none
    Names chosenForPlay;      ///< parameters with choices that a person is asked for, where a stage has them
    std::string helper;       ///< the kind of agent that plays the actors that a person leaves to it
    std::string solver;       ///< the kind of agent that searches for a way through any stage; may be empty
    LearnerOptions learning;
};

class World {
public:
    virtual ~World() = default;

    virtual const WorldInfo& info() const = 0;
    /// `document` is the stage's file; all that it refers to is read from `files`. Its runs follow
    /// `simulationVersion`, which is this world's or an earlier one.
    virtual std::shared_ptr<const Stage> loadStage(const TomlNode& document, FileSource& files,
                                                   int simulationVersion) const = 0;
    /// For a world that has `meshSuffixes`: a mesh by itself, outside any stage.
    virtual Geometry loadMesh(const std::string& /*path*/, FileSource& /*files*/) const { return {}; }
    /// For one that has those or `levelSuffixes`: a level, or a mesh that has its start and its goal in it.
    virtual std::shared_ptr<const Stage> loadLevel(const std::string& /*path*/, FileSource& /*files*/,
                                                   int /*simulationVersion*/) const {
        return nullptr;
    }
    virtual std::vector<InstalledStage> installedStages() const { return {}; }
    /// For one that has a `scriptSuffix`. These two throw, with the line, on a fault in the text.
    virtual StageTemplate loadStageScript(const std::string& /*name*/, const std::string& /*text*/,
                                          int /*simulationVersion*/) const {
        return {};
    }
    virtual std::shared_ptr<const AgentFile> loadMeasure(const std::string& /*name*/,
                                                         const std::string& /*text*/) const {
        return nullptr;
    }

    /// For a kind of agent that has a `fileSuffix`. Throws, with the line, on a fault in the text.
    virtual std::shared_ptr<const AgentFile> loadAgentFile(const std::string& kind, const std::string& name,
                                                           const std::string& text) const = 0;
};

/// The worlds that the program has. A stage that names none is of the first.
using Worlds = std::vector<const World*>;

/// Throws, with the nearest known kind, unless the world has such an agent.
const AgentInfo& agentNamed(const World& world, const std::string& kind, const SourceLocation& place);

/// A run's parameters: those of the agent's file, the stage's for its kind, and those of its measures.
Parameters parametersOf(const Stage& stage, const RunSpec& spec);
/// Adds to `some` of a run's settings those others that would otherwise follow from them with another value.
void addOverrides(Settings& some, const Stage& stage, const RunSpec& run);
/// What a run reports: the stage's columns for its kind of agent, and then the metrics of its scripts.
ResultColumns resultColumnsOf(const Stage& stage, const RunSpec& spec);

/// Lets the agent play a whole run.
RunResult simulate(const Stage& stage, const RunSpec& spec, Recording* recording = nullptr);
/// Lets the agent play a whole run, but gives nothing once a stop is requested.
std::optional<RunResult> simulate(const Stage& stage, const RunSpec& spec, const std::stop_token& stop);

} // namespace tiltlab
