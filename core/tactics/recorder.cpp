#include "core/tactics/recorder.h"

#include "core/tactics/danger.h"
#include "core/tactics/pieces.h"

#include <fmt/core.h>

namespace tiltlab::tactics {
namespace {

constexpr LayerStyle reachLayer{"Reach", "The cells that the unit can still walk to", 5, true};
constexpr LayerStyle sightLayer{"Sight", "The cells that the unit sees", 6};
constexpr LayerStyle dangerLayer{"Danger", "How much of the unit's life enemies could take on each cell", 3};
constexpr LayerStyle impactLayer{"Impact", "The best score of a spell that is aimed at each cell", 1, true};
constexpr LayerStyle moveLayer{"Moves", "The path that the unit takes", 0, true};
constexpr LayerStyle damageLayer{"Attacks", "Spells that harm, their areas, and what they take", 3, true};
constexpr LayerStyle healingLayer{"Healing", "Spells that heal, their areas, and what they restore", 2, true};
constexpr LayerStyle healthLayer{"Health", "Each unit's hit points", 2, true};

constexpr float barHeight = 1.25F;
constexpr float markerHeight = 1.75F;

Point above(Point point, float height) {
    return {point.x, point.y, height};
}

} // namespace

Recorder::Recorder(const Scenario& scenario, Recording& recording)
    : Tracker(scenario), scenario_(scenario), recording_(recording) {
    recording.scene = {boardShape(scenario.board)};
    recording.frameSeconds = 1.0 / 30;
    recording.hasTrail = false;
    recording.motions.push_back(
        {{.name = "turn", .purpose = Purpose::Actor, .radius = markerRadius, .colour = 0xFFF0E442}});
    for (const LayerStyle& layer :
         {sightLayer, dangerLayer, reachLayer, impactLayer, moveLayer, damageLayer, healingLayer}) {
        recording.declare(layer); // in the order of painting
    }
    for (const Placement& unit : scenario.units) {
        recording.motions.push_back({pieceShape(scenario, unit)});
        tokens_.push_back({unit.hitPoints, centreOf(scenario.board, unit.cell)});
        drawHealth(tokens_.size() - 1);
    }
    recordFrame();
}

void Recorder::drawHealth(std::size_t unit) {
    Token& token = tokens_[unit];
    if (token.bar) {
        recording_.erase(healthLayer, *token.bar);
    }
    if (token.hitPoints > 0) {
        const double full = scenario_.types[scenario_.units[unit].type].hitPoints;
        token.bar = recording_.keep(healthLayer, Primitive::Bar, above(token.position, barHeight), {},
                                    token.hitPoints / full);
    }
}

void Recorder::recordFrame() {
    std::vector<int> hitPoints(scenario_.teams);
    for (std::size_t unit = 0; unit < tokens_.size(); ++unit) {
        Token& token = tokens_[unit];
        hitPoints[scenario_.units[unit].team] += token.hitPoints;
        if (const Point now = tracks()[unit].at(recording_.lastFrame); now != token.position) {
            token.position = now;
            drawHealth(unit);
        }
        if (recording_.lastFrame <= tracks()[unit].lastFrame) {
            recording_.motions[unit + 1].poses.push_back({token.position});
        }
    }
    recording_.motions.front().poses.push_back({above(tokens_[active_].position, markerHeight)});
    for (int team = 0; team < scenario_.teams; ++team) {
        recording_.log({"Hit points", fmt::format("team {}", team + 1), "", paletteIndexOf(team)},
                       hitPoints[team]);
    }
}

void Recorder::beatPassed() {
    for (int frame = 0; frame < Track::stride; ++frame) {
        ++recording_.lastFrame;
        recordFrame();
    }
}

void Recorder::drawTile(const LayerStyle& layer, Cell cell, double fraction) {
    constexpr float half = 0.46F;
    const Point centre = centreOf(scenario_.board, cell);
    recording_.keep(layer, Primitive::Tile, {centre.x - half, centre.y - half, 0},
                    {centre.x + half, centre.y + half, 0}, fraction);
}

void Recorder::drawOutlook(const Game& game) {
    for (const LayerStyle& layer : {reachLayer, sightLayer, dangerLayer}) {
        recording_.wipe(layer);
    }
    if (cellsRated_ >= Recording::maxOverlayItems) {
        return;
    }
    cellsRated_ += scenario_.board.size();
    if (cellsRated_ >= Recording::maxOverlayItems) {
        recording_.note("The layers of reach, sight and danger are full, and end here");
    }
    for (const Stop& stop : game.reach()) {
        drawTile(reachLayer, stop.cell, 0.3);
    }
    const Danger danger(game);
    for (Cell cell = 0; cell < scenario_.board.size(); ++cell) {
        if (scenario_.board.sees(game.active().cell, cell)) {
            drawTile(sightLayer, cell, 0.4);
        }
        if (const double value = danger.to(game.active(), cell); value > 0) {
            drawTile(dangerLayer, cell, value);
        }
    }
}

void Recorder::turnBegan(const Game& game) {
    active_ = game.activeIndex();
    recording_.wipe(moveLayer);
    recording_.wipe(impactLayer);
    recording_.enter("Round", std::to_string(game.round()));
    recording_.enter("Turn", scenario_.units[active_].name);
    drawOutlook(game);
}

void Recorder::entered(std::string_view state) {
    recording_.enter("State", state);
    Tracker::entered(state);
}

void Recorder::ratedImpact(const Ratings& impacts) {
    recording_.wipe(impactLayer);
    const double highest = std::ranges::max(impacts);
    for (Cell cell = 0; cell < std::ssize(impacts); ++cell) {
        if (impacts[cell] > 0) {
            drawTile(impactLayer, cell, impacts[cell] / highest);
        }
    }
}

void Recorder::moved(const Game& game, std::span<const Cell> path) {
    for (std::size_t i = 1; i < path.size(); ++i) {
        recording_.keep(moveLayer, i + 1 == path.size() ? Primitive::Arrow : Primitive::Path,
                        centreOf(scenario_.board, path[i - 1]), centreOf(scenario_.board, path[i]));
    }
    Tracker::moved(game, path);
    drawOutlook(game);
}

void Recorder::cast(const Game& game, const Spell& spell, Cell target, std::span<const Hit> hits) {
    const Board& board = scenario_.board;
    const LayerStyle& layer = spell.damage > 0 ? damageLayer : healingLayer;
    recording_.wipe(impactLayer);
    for (const Cell cell : spell.areas[target]) {
        drawTile(layer, cell, 0.8);
    }
    recording_.keep(layer, Primitive::Arrow, centreOf(board, game.active().cell, 0.6F),
                    centreOf(board, target, 0.4F));
    Names effects;
    for (const auto [unit, change] : hits) {
        Token& token = tokens_[unit];
        token.hitPoints += change;
        drawHealth(unit);
        recording_.keepLabel(layer, above(token.position, barHeight + 0.3F), fmt::format("{:+}", change));
        effects.push_back(scenario_.units[unit].name +
                          (token.hitPoints > 0 ? fmt::format(" {:+}", change) : " falls"));
    }
    recording_.note(fmt::format("{} casts {}: {}", capitalised(scenario_.units[active_].name), spell.name,
                                joined(effects)));
    Tracker::cast(game, spell, target, hits);
    recording_.wipe(layer);
    for (const Hit& hit : hits) {
        if (tokens_[hit.unit].hitPoints == 0) {
            recording_.motions[hit.unit + 1].shape.lastFrame = recording_.lastFrame;
        }
    }
}

} // namespace tiltlab::tactics
