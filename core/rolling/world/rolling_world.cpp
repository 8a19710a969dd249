#include "core/rolling/world/rolling_world.h"

#include "core/rolling/formats/mesh_file.h"
#include "core/rolling/learning/learning.h"
#include "core/rolling/navigation/nav_context.h"
#include "core/rolling/physics/ball_physics.h"
#include "core/rolling/script/script_file.h"
#include "core/rolling/script/stage_script.h"
#include "core/rolling/simulation/ball_setup.h"
#include "core/rolling/simulation/run_metrics.h"
#include "core/rolling/stage/implied_defaults.h"
#include "core/rolling/stage/neverball.h"
#include "core/rolling/stage/parameters.h"
#include "core/rolling/stage/part_kinds.h"
#include "core/rolling/stage/stage_builder.h"
#include "core/rolling/stage/stage_checks.h"
#include "core/rolling/world/agent_kinds.h"
#include "core/rolling/world/other_balls.h"
#include "core/rolling/world/rolling_run.h"

#include <mutex>

namespace tiltlab::rolling {
namespace {

class RollingStage : public Stage {
public:
    explicit RollingStage(StageLayout layout)
        : assets_(std::move(layout)), scene_(sceneOf(assets_.layout, true)) {}

    std::string name() const override { return assets_.layout.name; }
    const Scene& scene() const override { return scene_; }
    ResultColumns resultColumns(const std::string& agent) const override {
        return resultColumnsOn(assets_.layout, agent);
    }

    Geometry geometry() const override {
        const StageLayout& layout = assets_.layout;
        Geometry geometry{
            layout.triangles(&Body::visible), layout.triangles(&Body::solid), layout.start, {}, warnings()};
        for (const Zone& goal : layout.goals) {
            geometry.goals.push_back({goal.position, static_cast<float>(goal.radius)});
        }
        return geometry;
    }

    Names warnings() const override {
        std::call_once(checked_, [this] { warnings_ = warningsOn(assets_.layout); }); // replay never asks
        return warnings_;
    }

    Parameters parameters(const std::string& agent) const override {
        return parametersOn(assets_.layout, agent);
    }

    Names dependentsOf(const std::string& parameter) const override {
        return rolling::dependentsOf(assets_.layout, parameter);
    }

    Settings withImpliedDefaults(const RunSpec& given) const override {
        const Settings whole = withDefaults(given.settings, given.file.get(), assets_.layout);
        Settings settings = given.settings;
        for (const Parameter& shared : parameter::ofTheRules()) {
            if (whole.contains(shared.name) &&
                (!given.file || findNamed(given.file->parameters, shared.name) == nullptr)) {
                settings.try_emplace(shared.name, whole.at(shared.name));
            }
        }
        return settings;
    }

    Spaces spaces(const LearnerSpec& spec) const override { return spacesOf(spec); }

    std::unique_ptr<Run> start(const RunSpec& spec, Recording* recording) const override {
        return startRun(*this, assets_,
                        {spec.agent, withDefaults(spec.settings, spec.file.get(), assets_.layout), spec.seed,
                         spec.file, spec.measures, spec.solution},
                        recording);
    }

private:
    StageAssets assets_;
    Scene scene_;
    mutable std::once_flag checked_;
    mutable Names warnings_;
};

class RollingWorld : public World {
public:
    RollingWorld() {
        for (const AgentKind& kind : agentKinds()) {
            AgentInfo& agent = info_.agents.emplace_back(kind.info);
            if (const Names own = namesOf(NavContext::pathParameters());
                findNamed(agent.parameters, own.front()) != nullptr) {
                agent.preparedFor = {parameter::tilt.name, parameter::ballRadius.name, own.front()};
            }
        }
    }

    const WorldInfo& info() const override { return info_; }

    std::shared_ptr<const Stage> loadStage(const TomlNode& document, FileSource& files,
                                           int simulationVersion) const override {
        StageLayout layout =
            buildStage(readStageSpec(document, allParameters()), files, Finished::Yes, simulationVersion);
        enlistOtherBalls(layout, files);
        return std::make_shared<RollingStage>(std::move(layout));
    }

    std::shared_ptr<const Stage> loadLevel(const std::string& path, FileSource& files,
                                           int simulationVersion) const override {
        StageLayout layout = suffixOf(path) == ".sol"
                                 ? readLevel(path, files)
                                 : buildStage({.name = stemOf(path),
                                               .parts = {{.kind = &partKinds().front(), .mesh = path}},
                                               .written = {files.describe(path)}},
                                              files, Finished::Yes, simulationVersion);
        layout.simulationVersion = simulationVersion;
        return std::make_shared<RollingStage>(std::move(layout));
    }

    std::shared_ptr<const AgentFile> loadAgentFile(const std::string& kind, const std::string& name,
                                                   const std::string& text) const override {
        agentNamed(*this, kind, {}).checkFileName(name, {});
        return agentKind(kind).load(name, text);
    }

    StageTemplate loadStageScript(const std::string& name, const std::string& text,
                                  int simulationVersion) const override {
        return rolling::loadStageScript(name, text, simulationVersion);
    }

    std::shared_ptr<const AgentFile> loadMeasure(const std::string& name,
                                                 const std::string& text) const override {
        return loadScript(name, text, ScriptRole::Measure);
    }

    std::vector<InstalledStage> installedStages() const override { return installedLevels(); }

    Geometry loadMesh(const std::string& path, FileSource& files) const override {
        Model model = placed(readModel(path, files, {}), {});
        Geometry geometry{.visible = std::move(model.visible), .warnings = model.warnings};
        geometry.solid = model.collision.empty() ? geometry.visible : std::move(model.collision);
        for (const Marker& marker : model.markers) {
            if (marker.isGoal) {
                geometry.goals.push_back({marker.position, marker.radius});
            } else if (!geometry.start) {
                geometry.start = restingOn(geometry.solid, marker.position, parameter::ballRadius.number({}));
            }
        }
        return geometry;
    }

private:
    WorldInfo info_{.name = "rolling",
                    .simulationVersion = newestSimulation,
                    .engine = physicsEngine(),
                    .parameters = parameter::all(),
                    .outcomes = commonResultColumns().outcomes,
                    .ranking = commonResultColumns().ranking,
                    .perturbation = {{parameter::startJitter.name, 0.05}},
                    .meshSuffixes = meshSuffixes(),
                    .levelSuffixes = {".sol"},
                    .scriptSuffix = ".lua",
                    .chosenForPlay = {parameter::ballClass.name},
                    .solver = "solver",
                    .learning = learnerOptions()};
};

} // namespace

Parameters allParameters() {
    Parameters all = world().info().parameters;
    for (const AgentInfo& agent : world().info().agents) {
        addNew(all, agent.parameters);
    }
    return all;
}

std::shared_ptr<const Stage> makeStage(StageLayout layout) {
    return std::make_shared<RollingStage>(std::move(layout));
}

const World& world() {
    static const RollingWorld instance;
    return instance;
}

} // namespace tiltlab::rolling
