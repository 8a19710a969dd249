// The seam between a game and everything else. Sweeps, studies, figures and replay see only this.
#pragma once

#include "core/base/files.h"
#include "core/base/parameter.h"
#include "core/base/toml.h"
#include "core/world/column.h"
#include "core/world/recording.h"
#include "core/world/track.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace tiltlab {

/// A file that defines an agent, such as a script.
struct AgentFile {
    std::string name; ///< as the experiment spells it
    std::string text;
    Parameters parameters; ///< that it declares
};

/// With a stage, all that decides a run.
struct RunSpec {
    std::string agent; ///< its kind
    Settings settings; ///< checked values; any that is absent has the stage's default
    std::uint32_t seed = 0;
    std::shared_ptr<const AgentFile> file; ///< of a kind that has one
};

struct RunResult {
    std::string outcome;
    std::vector<Value> metrics; ///< in the order of Stage::measures
    std::uint64_t hash = 0;     ///< of every frame's state
    std::vector<Track> tracks;
    std::string remark; ///< why the agent gave up, if it did
};

/// What the runs of one kind of agent on one stage report.
struct Measures {
    std::vector<Column> metrics;
    std::vector<Outcome> outcomes;
    Names ranking; ///< the metrics that decide the best setting, in order
};

/// A run in progress. It reads no clock and no shared state, and must not outlive its stage.
class Run {
public:
    virtual ~Run() = default;

    /// Advances by a frame or a turn, and returns whether the run goes on. An `outside` control replaces the
    /// agent's.
    virtual bool step(std::span<const double> outside) = 0;
    /// Once the run has ended.
    virtual RunResult result() const = 0;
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
};

/// A loaded stage. It never changes, so all threads share it.
class Stage {
public:
    virtual ~Stage() = default;

    virtual std::string name() const = 0;
    /// At its start.
    virtual const Scene& scene() const = 0;
    virtual Geometry geometry() const = 0;
    /// What else `info` should say of it.
    virtual std::vector<std::pair<std::string, std::string>> facts() const { return {}; }
    /// What is allowed but probably not meant, each with its file and line.
    virtual Names warnings() const = 0;

    /// All that a run of this kind of agent takes here, the agent's own first, with this stage's defaults.
    virtual Parameters parameters(const std::string& agent) const = 0;
    /// Without a kind, those that every agent has.
    virtual Measures measures(const std::string& agent) const = 0;
    std::vector<Column> metrics() const { return measures({}).metrics; }

    /// A fresh run. It fills `recording` as it goes, unless that is null.
    virtual std::unique_ptr<Run> start(const RunSpec& spec, Recording* recording) const = 0;
};

struct AgentInfo {
    std::string name;
    std::string help;
    Parameters parameters;  ///< its own, beside the world's
    std::string fileSuffix; ///< such as ".lua", if an agent of this kind is made from a file

    /// Throws unless a file is named if, and only if, this kind takes one.
    void checkFileName(const std::string& file, const Place& place) const;
};

/// What a world says of itself.
struct WorldInfo {
    std::string name;
    int simulationVersion = 1; ///< raised by any change that moves a trajectory
    std::string engine;        ///< the library that simulates, with its version
    std::vector<AgentInfo> agents;
    Parameters parameters; ///< those that every agent has
    std::vector<Outcome> outcomes;
    Names ranking;       ///< the metrics that decide the best setting, in order
    Settings nudge;      ///< a little noise, under which a retest runs settings again
    Names meshSuffixes;  ///< of the files that loadMesh reads, such as ".obj"
    Names levelSuffixes; ///< of other programs' files that are whole stages
};

class World {
public:
    virtual ~World() = default;

    virtual const WorldInfo& info() const = 0;
    /// `document` is the stage's file; all that it refers to is read from `files`.
    virtual std::shared_ptr<const Stage> loadStage(const TomlNode& document, FileSource& files) const = 0;
    /// For a world that has `meshSuffixes`: a mesh by itself, outside any stage.
    virtual Geometry loadMesh(const std::string& /*path*/, FileSource& /*files*/) const { return {}; }
    /// For one that has those or `levelSuffixes`: a level, or a mesh that has its start and its goal in it.
    virtual std::shared_ptr<const Stage> loadLevel(const std::string& /*path*/, FileSource& /*files*/) const {
        return nullptr;
    }
    virtual std::vector<InstalledStage> installedStages() const { return {}; }

    /// For a kind of agent that has a `fileSuffix`. Throws, with the line, on a fault in the text.
    virtual std::shared_ptr<const AgentFile> loadAgentFile(const std::string& kind, const std::string& name,
                                                           const std::string& text) const;
};

/// The worlds that the program has. A stage that names none is of the first.
using Worlds = std::vector<const World*>;

/// Throws, with the nearest known kind, unless the world has such an agent.
const AgentInfo& agentNamed(const World& world, const std::string& kind, const Place& place);

/// Those of the agent's file, and then the stage's for its kind.
Parameters parametersOf(const Stage& stage, const RunSpec& spec);

RunResult simulate(const Stage& stage, const RunSpec& spec, Recording* recording = nullptr);
/// Gives up between two steps once a stop is requested.
std::optional<RunResult> simulate(const Stage& stage, const RunSpec& spec, const std::stop_token& stop);

} // namespace tiltlab
