// What an agent of the tactics world is, and the kinds that there are.
#pragma once

#include "core/base/random.h"
#include "core/tactics/game.h"
#include "core/world/world.h"

#include <functional>

namespace tiltlab::tactics {

/// It plays all the units of one team.
class Player {
public:
    virtual ~Player() = default;

    virtual void takeTurn(Game& game) = 0;
};

struct PlayerKind {
    AgentInfo info;
    /// The settings have plain names, whichever team it plays.
    std::function<std::unique_ptr<Player>(const Settings&, RandomStream)> make;
};

PlayerKind stateMachinePlayer();
PlayerKind randomPlayer();

/// The first plays a team whose kind is not given.
inline const std::vector<PlayerKind>& playerKinds() {
    static const std::vector<PlayerKind> kinds{stateMachinePlayer(), randomPlayer()};
    return kinds;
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
    const Choice& choice() const { return choice_; }

private:
    RandomStream& random_;
    Choice choice_{};
    double score_ = 0;
    std::uint32_t ties_ = 0;
};

} // namespace tiltlab::tactics
