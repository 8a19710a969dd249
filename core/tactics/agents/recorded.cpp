// Plays a file of orders, a row for each.
#include "core/tactics/agents/player.h"
#include "core/tactics/orders.h"
#include "core/world/controls_file.h"

namespace tiltlab::tactics {
namespace {

class RecordedPlayer : public Player {
public:
    explicit RecordedPlayer(const PlayerContext& context)
        : file_(std::static_pointer_cast<const ControlsFile>(context.file)), next_{context.seed} {}

    void takeTurn(Game& game) override {
        game.spectator().entered("Recorded");
        while (game.turnGoesOn()) {
            const std::size_t row = file_->takeRow(next_);
            const std::string& name = file_->choice(row);
            const std::optional<Order> order = orderNamed(game.scenario(), name);
            if (!order || !game.allows(*order)) {
                throw file_->faultIn(row, order ? "the order '" + name + "' is not legal for " +
                                                      game.scenario().units[game.activeIndex()].name + " now"
                                                : "this stage has no order '" + name + "'");
            }
            if (order->kind == Order::Kind::End) {
                return;
            }
            game.perform(*order);
        }
    }

private:
    std::shared_ptr<const ControlsFile> file_;
    ControlsFile::Cursor next_;
};

} // namespace

PlayerKind recordedPlayer() {
    return {recordedAgentInfo(),
            [](const PlayerContext& context) { return std::make_unique<RecordedPlayer>(context); },
            {AgentAbort::outOfControls, AgentAbort::error}};
}

} // namespace tiltlab::tactics
