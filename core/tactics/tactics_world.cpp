#include "core/tactics/tactics_world.h"

#include "core/policy/policy_file.h"
#include "core/tactics/learning.h"
#include "core/tactics/orders.h"
#include "core/tactics/pieces.h"
#include "core/tactics/scores.h"
#include "core/tactics/tactics_run.h"
#include "core/world/controls_file.h"

#include <fmt/core.h>

namespace tiltlab::tactics {
namespace {

class TacticsStage : public Stage {
public:
    explicit TacticsStage(const TomlNode& document)
        : scenario_(readScenario(document)), scene_(openingScene(scenario_)) {
        if (const TomlNode* set = document.find("set")) {
            defaults_ = readSettings(*set, parameters(playerKinds().front().info.name));
        }
    }

    std::string name() const override { return scenario_.name; }
    const Scene& scene() const override { return scene_; }
    Geometry geometry() const override {
        return {.visible = *scene_.front().mesh, .solid = *scene_.front().mesh, .warnings = warnings()};
    }
    std::vector<std::pair<std::string, std::string>> facts() const override {
        return {{"board", fmt::format("{} by {}", scenario_.board.width(), scenario_.board.height())},
                {"units", joined(namesOf(scenario_.units))},
                {"spells", joined(namesOf(scenario_.spells))}};
    }
    Names warnings() const override { return scenario_.warnings; }

    ResultColumns resultColumns(const std::string& agent) const override {
        ResultColumns reported = resultColumnsOf(scenario_);
        for (const std::string& outcome : agent.empty() ? Names() : playerKind(agent).abortOutcomes) {
            reported.outcomes.push_back({outcome});
        }
        return reported;
    }

    Parameters parameters(const std::string& agent) const override {
        Parameters all = agent.empty() ? Parameters() : agentNamed(world(), agent, {}).parameters;
        addNew(all, matchParameters(scenario_.teams));
        for (Parameter& parameter : all) {
            parameter.byDefault = parameter.in(defaults_);
        }
        return all;
    }

    Spaces spaces(const LearnerSpec& spec) const override { return spacesOf(spec, scenario_); }

    std::unique_ptr<Run> start(const RunSpec& spec, Recording* recording) const override {
        RunSpec whole = spec;
        whole.settings.insert(defaults_.begin(), defaults_.end());
        return startRun(*this, scenario_, std::move(whole), recording);
    }

private:
    Scenario scenario_;
    Scene scene_;
    Settings defaults_;
};

class TacticsWorld : public World {
public:
    TacticsWorld() {
        for (const PlayerKind& kind : playerKinds()) {
            info_.agents.push_back(kind.info);
        }
    }

    const WorldInfo& info() const override { return info_; }

    std::shared_ptr<const Stage> loadStage(const TomlNode& document, FileSource& /*files*/,
                                           int /*simulationVersion*/) const override {
        return std::make_shared<TacticsStage>(document);
    }

    std::shared_ptr<const AgentFile> loadAgentFile(const std::string& kind, const std::string& name,
                                                   const std::string& text) const override {
        agentNamed(*this, kind, {}).checkFileName(name, {});
        if (kind == policyAgentInfo().name) {
            return std::make_shared<PolicyFile>(name, text, Worlds{this});
        }
        return std::make_shared<ControlsFile>(name, text, Parameters{orderAction});
    }

private:
    WorldInfo info_{.name = "tactics",
                    .simulationVersion = 1,
                    .engine = "Tiltlab's own rules",
                    .parameters = matchParameters(2),
                    .outcomes = commonResultColumns().outcomes,
                    .ranking = commonResultColumns().ranking,
                    .chosenForPlay = {"team2.kind", "team3.kind", "team4.kind"},
                    .helper = playerKinds().front().info.name,
                    .learning = learnerOptions()};
};

} // namespace

const World& world() {
    static const TacticsWorld instance;
    return instance;
}

} // namespace tiltlab::tactics
