#include "core/rolling/rolling_world.h"

#include "core/rolling/agents/agent.h"
#include "core/rolling/formats/mesh_file.h"
#include "core/rolling/parameters.h"
#include "core/rolling/physics/ball_physics.h"
#include "core/rolling/rolling_run.h"

namespace tiltlab::rolling {
namespace {

class RollingStage : public Stage {
public:
    explicit RollingStage(StageLayout layout) : course_(std::move(layout)) {}

    std::string name() const override { return course_.layout.name; }
    const Scene& scene() const override { return course_.scene; }
    std::vector<Column> metrics() const override { return runMetrics(); }

    Names warnings() const override {
        const StageLayout& layout = course_.layout;
        if (course_.ground.hits(layout.start.x, layout.start.y, layout.fallOutZ, layout.start.z)) {
            return {};
        }
        return {located(layout.startPlace, "there is no ground under the start, so the ball will fall; "
                                           "check the start, and each body's 'up' and 'scale'")};
    }

    Parameters parameters(const std::string& agent) const override {
        Parameters parameters = agentNamed(world(), agent, {}).parameters;
        addNew(parameters, world().info().parameters);
        for (Parameter& parameter : parameters) {
            parameter.byDefault = parameter.in(course_.layout.defaults);
        }
        return parameters;
    }

    std::unique_ptr<Run> start(const RunSpec& spec, Recording* recording) const override {
        RunSpec resolved = spec;
        resolved.settings.insert(course_.layout.defaults.begin(), course_.layout.defaults.end());
        return startRun(course_, resolved, recording);
    }

private:
    Course course_;
};

class RollingWorld : public World {
public:
    RollingWorld() {
        for (const AgentKind& kind : agentKinds()) {
            info_.agents.push_back(kind.info);
        }
    }

    const WorldInfo& info() const override { return info_; }

    std::shared_ptr<const Stage> loadStage(const TomlNode& document, FileSource& files) const override {
        Parameters known = info_.parameters;
        for (const AgentInfo& agent : info_.agents) {
            addNew(known, agent.parameters);
        }
        return std::make_shared<RollingStage>(readStage(document, files, known));
    }

    Scene loadMesh(const std::string& path, FileSource& files) const override {
        return {{.name = path,
                 .form = Form::Mesh,
                 .mesh = std::make_shared<Mesh>(readMesh(path, files, {}, {}))}};
    }

private:
    WorldInfo info_{.name = "rolling",
                    .simulationVersion = 1,
                    .engine = physicsEngine(),
                    .parameters = parameter::all(),
                    .outcomes = runOutcomes(),
                    .ranking = {"completed", "frames", "closest", "final_distance"},
                    .nudge = {{parameter::startJitter.name, 0.05}},
                    .meshSuffixes = meshSuffixes()};
};

} // namespace

const World& world() {
    static const RollingWorld instance;
    return instance;
}

} // namespace tiltlab::rolling
