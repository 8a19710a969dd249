// The paper's agent: seven states, through which a unit goes in each of its turns.
#include "core/tactics/agents/appraisal.h"

namespace tiltlab::tactics {
namespace {

enum class State : std::uint8_t {
    InitiateAIFlow,
    ChooseSpell,
    MoveToSpellPosition,
    CastSelectedSpell,
    DetermineEndPosition,
    MoveToEndPosition,
    EndTurn,
};

constexpr std::array stateNames{
    "InitiateAIFlow",    "ChooseSpell", "MoveToSpellPosition", "CastSelectedSpell", "DetermineEndPosition",
    "MoveToEndPosition", "EndTurn"};

bool canAffordASpell(const Game& game) {
    return std::ranges::any_of(game.active().type->spells, [&](std::size_t spell) {
        return game.scenario().spells[spell].cost <= game.active().actionPoints;
    });
}

class StateMachine : public Player {
public:
    StateMachine(const Settings& settings, RandomStream random) : weights_(settings), random_(random) {}

    void takeTurn(Game& game) override {
        std::optional<Appraisal> appraisal; // of the game as it stands, once a state has needed it
        for (std::optional state = State::InitiateAIFlow; state; state = act(*state, game, appraisal)) {
            game.spectator().entered(stateNames.at(static_cast<std::size_t>(*state)));
        }
    }

private:
    /// Returns the next state.
    std::optional<State> act(State state, Game& game, std::optional<Appraisal>& appraisal) {
        switch (state) {
        case State::InitiateAIFlow:
            hasAttacked_ = false;
            return State::ChooseSpell;
        case State::ChooseSpell:
            casting_ = appraisal.emplace(game, weights_).bestCasting(random_);
            return casting_ ? State::MoveToSpellPosition : State::DetermineEndPosition;
        case State::MoveToSpellPosition:
            appraisal.reset();
            game.moveTo(casting_->from);
            return State::CastSelectedSpell;
        case State::CastSelectedSpell:
            game.cast(*casting_->spell, casting_->target);
            hasAttacked_ = hasAttacked_ || casting_->spell->damage > 0;
            if (!game.turnGoesOn()) {
                return State::EndTurn;
            }
            return canAffordASpell(game) ? State::ChooseSpell : State::DetermineEndPosition;
        case State::DetermineEndPosition:
            end_ = (appraisal ? *appraisal : appraisal.emplace(game, weights_))
                       .bestEndPosition(hasAttacked_, random_);
            return State::MoveToEndPosition;
        case State::MoveToEndPosition:
            game.moveTo(end_);
            return State::EndTurn;
        case State::EndTurn:
            break;
        }
        return std::nullopt;
    }

    Weights weights_;
    RandomStream random_;
    std::optional<Casting> casting_;
    Cell end_ = 0;
    bool hasAttacked_ = false;
};

} // namespace

PlayerKind stateMachinePlayer() {
    return {{"state_machine", "Casts the spells of the highest impact, then goes where its type likes to be",
             Weights::parameters()},
            [](const PlayerContext& context) {
                return std::make_unique<StateMachine>(context.settings, context.random);
            }};
}

} // namespace tiltlab::tactics
