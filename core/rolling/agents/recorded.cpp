// Plays a file of controls, a row for each frame in which its ball is on the stage.
#include "core/rolling/agents/agent.h"
#include "core/rolling/simulation/actions.h"
#include "core/world/controls_file.h"

namespace tiltlab::rolling {
namespace {

class Recorded : public Agent {
public:
    explicit Recorded(const AgentContext& context)
        : file_(std::static_pointer_cast<const ControlsFile>(context.file)),
          actions_(std::make_shared<ActionSpace>(context.assets.layout)),
          next_{context.seed} {}

    Control control(const Observation& /*obs*/) override {
        const std::size_t row = file_->takeRow(next_);
        const std::optional<std::size_t> choice = actions_->choiceNamed(file_->choice(row));
        if (!choice) {
            throw file_->faultIn(row, "this stage has no interaction '" + file_->choice(row) + "'");
        }
        return {{file_->number(row, action::stickX), file_->number(row, action::stickY)},
                file_->number(row, action::lift),
                actions_->interaction(*choice)};
    }

private:
    std::shared_ptr<const ControlsFile> file_;
    std::shared_ptr<const ActionSpace> actions_;
    ControlsFile::Cursor next_;
};

} // namespace

AgentKind recordedAgent() {
    return {.info = recordedAgentInfo(),
            .make = [](const AgentContext& context) { return std::make_unique<Recorded>(context); },
            .abortOutcomes = {AgentAbort::outOfControls, AgentAbort::error},
            .load =
                [](const std::string& name, const std::string& text) {
                    return std::make_shared<ControlsFile>(
                        name, text,
                        Parameters{action::stickX, action::stickY, action::lift, action::interaction});
                }};
}

} // namespace tiltlab::rolling
