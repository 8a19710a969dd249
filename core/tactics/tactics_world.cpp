#include "core/tactics/tactics_world.h"

#include "core/tactics/pieces.h"
#include "core/tactics/recorder.h"
#include "core/tactics/scores.h"

#include <fmt/core.h>

namespace tiltlab::tactics {
namespace {

class TacticsRun : public Run {
public:
    TacticsRun(const Scenario& scenario, const RunSpec& spec, Recording* recording)
        : recording_(recording),
          tracker_(recording != nullptr ? std::make_unique<Recorder>(scenario, *recording)
                                        : std::make_unique<Tracker>(scenario)),
          match_(scenario, spec, *tracker_) {}

    bool step(std::span<const double> /*outside*/) override {
        const bool goesOn = match_.playTurn();
        if (const std::optional<int> winner = match_.winner(); !goesOn && recording_ != nullptr) {
            recording_->note(winner ? fmt::format("Team {} wins", *winner + 1) : "A draw");
        }
        return goesOn;
    }

    RunResult result() const override {
        RunResult result = resultOf(match_);
        result.tracks = tracker_->tracks();
        return result;
    }

private:
    Recording* recording_;
    std::unique_ptr<Tracker> tracker_;
    Match match_;
};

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
    Measures measures(const std::string& /*agent*/) const override { return measuresOf(scenario_); }

    Parameters parameters(const std::string& agent) const override {
        Parameters all = agentNamed(world(), agent, {}).parameters;
        addNew(all, matchParameters(scenario_.teams));
        for (Parameter& parameter : all) {
            parameter.byDefault = parameter.in(defaults_);
        }
        return all;
    }

    std::unique_ptr<Run> start(const RunSpec& spec, Recording* recording) const override {
        RunSpec whole = spec;
        whole.settings.insert(defaults_.begin(), defaults_.end());
        return std::make_unique<TacticsRun>(scenario_, whole, recording);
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

    std::shared_ptr<const Stage> loadStage(const TomlNode& document, FileSource& /*files*/) const override {
        return std::make_shared<TacticsStage>(document);
    }

private:
    WorldInfo info_{.name = "tactics",
                    .simulationVersion = 1,
                    .engine = "Tiltlab's own rules",
                    .parameters = matchParameters(2),
                    .outcomes = commonMeasures().outcomes,
                    .ranking = commonMeasures().ranking};
};

} // namespace

const World& world() {
    static const TacticsWorld instance;
    return instance;
}

} // namespace tiltlab::tactics
