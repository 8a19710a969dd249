// Plays a file of controls, a row for each frame in which its ball is on the stage.
#include "core/base/files.h"
#include "core/rolling/agents/agent.h"
#include "core/rolling/formats/nbr_file.h"
#include "core/rolling/simulation/actions.h"
#include "core/rolling/stage/parameters.h"
#include "core/world/controls_file.h"

#include <sstream>

namespace tiltlab::rolling {
namespace {

class Recorded : public Agent {
public:
    explicit Recorded(const AgentContext& context)
        : file_(std::static_pointer_cast<const ControlsFile>(context.file)),
          actions_(std::make_shared<ActionSpace>(context.assets.layout, context.settings())),
          next_{context.seed},
          hasCamera_(parameter::isNeverball(context.settings())) {}

    Control control(const Observation& /*obs*/) override {
        const std::size_t row = file_->takeRow(next_);
        const std::optional<std::size_t> choice = actions_->choiceNamed(file_->choice(row));
        if (!choice) {
            throw file_->faultIn(row, "this stage has no interaction '" + file_->choice(row) + "'");
        }
        if (!hasCamera_ && file_->number(row, action::camera) != 0) {
            throw file_->faultIn(row, "only rules = \"neverball\" has a camera");
        }
        return {{file_->number(row, action::stickX), file_->number(row, action::stickY)},
                file_->number(row, action::lift),
                actions_->interaction(*choice),
                file_->number(row, action::camera)};
    }

private:
    std::shared_ptr<const ControlsFile> file_;
    std::shared_ptr<const ActionSpace> actions_;
    ControlsFile::Cursor next_;
    bool hasCamera_;
};

/// A replay's tilts have had their lag, so it is played without one.
std::shared_ptr<const AgentFile> readReplay(const std::string& name, const std::string& bytes) try {
    constexpr double fullTilt = 20; // degrees
    const NbrFile replay = parseNbr(bytes);
    std::vector<ActionValues> rows;
    std::ranges::transform(replay.steps, std::back_inserter(rows), [](const NbrFile::Step& step) {
        return ActionValues{step.rightward / fullTilt, step.forward / fullTilt, step.camera};
    });
    const Parameters actions{action::stickX, action::stickY, action::camera};
    std::ostringstream table;
    writeControls(table, actions, rows);
    auto file = std::make_shared<ControlsFile>(name, table.str(), actions);
    file->text = bytes;
    file->defaults = {{parameter::rules.name, parameter::rules.choices.back()},
                      {parameter::tiltSmoothing.name, 0.0},
                      {parameter::stepSeconds.name, 1.0 / replay.stepsPerSecond},
                      {parameter::requireCoins.name, !replay.isGoalOpen}};
    return file;
} catch (const InputError& error) {
    throw InputError({name}, error.cause());
}

std::shared_ptr<const AgentFile> readControls(const std::string& name, const std::string& bytes) {
    using namespace action;
    return suffixOf(name) == ".nbr" ? readReplay(name, bytes)
                                    : std::make_shared<ControlsFile>(
                                          name, bytes, Parameters{stickX, stickY, lift, camera, interaction});
}

} // namespace

AgentKind recordedAgent() {
    return {.info = recordedAgentInfo(),
            .make = [](const AgentContext& context) { return std::make_unique<Recorded>(context); },
            .abortOutcomes = {AgentAbort::outOfControls, AgentAbort::error},
            .load = readControls};
}

} // namespace tiltlab::rolling
