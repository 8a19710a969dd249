// What an agent of the tactics world is, and the kinds that there are.
#pragma once

#include "core/base/polymorphic.h"
#include "core/base/random.h"
#include "core/tactics/game.h"
#include "core/world/world.h"

#include <functional>

namespace tiltlab::tactics {

/// It plays all the units of one team. A run is saved with its copy constructor.
class Player {
public:
    virtual ~Player() = default;

    /// Plays what is left of the active unit's turn. May throw an AgentAbort.
    virtual void takeTurn(Game& game) = 0;
};

/// What a player is made from.
struct PlayerContext {
    const Settings& settings; ///< with plain names, whichever team it plays
    RandomStream random;
    std::shared_ptr<const AgentFile> file; ///< of a kind that has one, which only team 1 can be
    std::uint32_t seed = 0;                ///< the run's
};

struct PlayerKind {
    AgentInfo info;
    std::function<Polymorphic<Player>(const PlayerContext&)> make;
    Names abortOutcomes; ///< the outcomes with which it may give up
};

PlayerKind stateMachinePlayer();
PlayerKind randomPlayer();
PlayerKind recordedPlayer();
PlayerKind policyPlayer();

/// The first plays a team whose kind is not given.
inline const std::vector<PlayerKind>& playerKinds() {
    static const std::vector<PlayerKind> kinds{stateMachinePlayer(), randomPlayer(), recordedPlayer(),
                                               policyPlayer()};
    return kinds;
}

/// The kind of this name, which there must be.
inline const PlayerKind& playerKind(const std::string& name) {
    return *std::ranges::find(playerKinds(), name, [](const PlayerKind& kind) { return kind.info.name; });
}

/// Keeps the offer with the highest score. Each of several equal ones has the same chance, so that no
/// direction on the board is favoured.
template <class Choice>
class Best {
public:
    explicit Best(RandomStream& random) : random_(random) {}

    void offer(double score, const Choice& choice) {
        if (ties_ == 0 || score > score_) {
            score_ = score;
            ties_ = 1;
            choice_ = choice;
        } else if (score == score_ && random_.below(++ties_) == 0) {
            choice_ = choice;
        }
    }
    bool isEmpty() const { return ties_ == 0; }
    /// Whether offering this score would change nothing.
    bool beats(double score) const { return ties_ > 0 && score < score_; }
    const Choice& choice() const { return choice_; }

private:
    RandomStream& random_;
    Choice choice_{};
    double score_ = 0;
    std::uint32_t ties_ = 0;
};

} // namespace tiltlab::tactics
