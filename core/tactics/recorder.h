// Draws a game into a recording as it is played.
#pragma once

#include "core/tactics/tracker.h"
#include "core/world/recording.h"

namespace tiltlab::tactics {

class Recorder : public Tracker {
public:
    Recorder(const Scenario& scenario, Recording& recording);

    void turnBegan(const Game& game) override;
    void moved(const Game& game, std::span<const Cell> path) override;
    void cast(const Game& game, const Spell& spell, Cell target, std::span<const Hit> hits) override;
    void entered(std::string_view state) override;
    bool wantsRatings() const override { return true; }
    void ratedImpact(const Ratings& impacts) override;

private:
    /// A unit as it is shown.
    struct Token {
        int hitPoints = 0;
        Point position;
        std::optional<std::size_t> bar;
    };

    void beatPassed() override;
    void recordFrame();
    void drawHealth(std::size_t unit);
    void drawTile(const LayerStyle& layer, Cell cell, double fraction);
    void drawOutlook(const Game& game);

    const Scenario& scenario_;
    Recording& recording_;
    std::vector<Token> tokens_;
    std::size_t active_ = 0;
    std::size_t cellsRated_ = 0;
};

} // namespace tiltlab::tactics
