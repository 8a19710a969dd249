// Gives the legal order that a trained network rates highest, until that is the end of the turn.
#include "core/policy/policy_file.h"
#include "core/tactics/agents/player.h"
#include "core/tactics/learning.h"
#include "core/tactics/orders.h"
#include "core/world/agent_abort.h"

namespace tiltlab::tactics {
namespace {

class PolicyPlayer : public Player {
public:
    explicit PolicyPlayer(const PlayerContext& context)
        : file_(std::static_pointer_cast<const PolicyFile>(context.file)) {}

    void takeTurn(Game& game) override {
        const LearnerSpec& spec = file_->policy().learner;
        const Spaces spaces = spacesOf(spec, game.scenario());
        file_->checkFits(spaces); // a variant of the stage may have another board
        game.spectator().entered("Policy");
        std::vector<float> observation(spaces.low.size());
        std::vector<bool> legal(spaces.actions);
        while (game.turnGoesOn()) {
            observe(spec, game, observation);
            for (std::size_t order = 0; order < legal.size(); ++order) {
                legal[order] = game.allows(orderAt(game.scenario(), order));
            }
            const double choice = file_->act(observation, legal).front();
            const Order order = orderAt(game.scenario(), static_cast<std::size_t>(choice));
            if (order.kind == Order::Kind::End) {
                return;
            }
            game.perform(order);
        }
    }

private:
    std::shared_ptr<const PolicyFile> file_;
};

} // namespace

PlayerKind policyPlayer() {
    return {policyAgentInfo(),
            [](const PlayerContext& context) { return std::make_unique<PolicyPlayer>(context); },
            {AgentAbort::error}};
}

} // namespace tiltlab::tactics
