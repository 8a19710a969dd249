#include "core/tactics/game.h"

#include "core/paths/search.h"

#include <stdexcept>

namespace tiltlab::tactics {

Game::Game(const Scenario& scenario, Spectator& spectator) : scenario_(&scenario), spectator_(&spectator) {
    for (const Placement& placed : scenario.units) {
        units_.push_back({&scenario.types[placed.type], placed.team, placed.cell, placed.hitPoints});
        taken_[placed.cell] = true;
    }
}

std::bitset<mostTeams> Game::standing() const {
    std::bitset<mostTeams> teams;
    for (const Unit& unit : units_) {
        if (unit.isAlive()) {
            teams[unit.team] = true;
        }
    }
    return teams;
}

void Game::beginTurn(std::size_t unit, int round) {
    active_ = unit;
    round_ = round;
    orders_.clear();
    units_[unit].movePoints = active().type->movePoints;
    units_[unit].actionPoints = active().type->actionPoints;
    spectator_->turnBegan(*this);
}

std::vector<Stop> Game::reach() const {
    const Unit& unit = active();
    // One more than can be reached, so that each neighbour is written down without a branch, and only counted
    // if it is new.
    std::vector<Stop> stops(board().within(unit.cell, unit.movePoints, unit.type->movement).size() + 1,
                            {unit.cell, 0});
    std::size_t count = 1;
    Cells closed = taken_;
    for (std::size_t i = 0; i < count && stops[i].steps < unit.movePoints; ++i) {
        for (const Cell next : board().neighbours(stops[i].cell, unit.type->movement)) {
            stops[count] = {next, stops[i].steps + 1};
            count += closed[next] ? 0 : 1;
            closed[next] = true;
        }
    }
    stops.resize(count);
    return stops;
}

bool Game::allows(const Order& order) const {
    const Unit& unit = active();
    if (order.kind == Order::Kind::Move) {
        return order.cell != unit.cell &&
               board().steps(unit.cell, order.cell, unit.type->movement) <= unit.movePoints &&
               std::ranges::count(reach(), order.cell, &Stop::cell) > 0;
    }
    if (order.kind == Order::Kind::Cast) {
        const Spell& spell = scenario_->spells[order.spell];
        return std::ranges::count(unit.type->spells, order.spell) > 0 && spell.cost <= unit.actionPoints &&
               spell.reaches(board(), unit.cell, order.cell);
    }
    return true;
}

void Game::perform(const Order& order) {
    if (order.kind == Order::Kind::Move) {
        moveTo(order.cell);
    } else if (order.kind == Order::Kind::Cast) {
        cast(scenario_->spells[order.spell], order.cell);
    }
}

void Game::moveTo(Cell cell) {
    Unit& unit = units_[active_];
    if (cell == unit.cell) {
        return;
    }
    const Movement movement = unit.type->movement;
    const auto expand = [&](Cell from, auto offer) {
        for (const Cell next : board().neighbours(from, movement)) {
            if (!taken_[next]) {
                offer(next, 1);
            }
        }
    };
    const std::optional<paths::GraphPath> way = paths::aStar(
        unit.cell, [&](Cell at) { return at == cell; }, expand,
        [&](Cell at) { return board().steps(at, cell, movement); });
    if (!way || way->cost > unit.movePoints) {
        throw std::logic_error("an agent moved a unit beyond its reach");
    }
    orders_.push_back({Order::Kind::Move, cell});
    taken_[unit.cell] = false;
    taken_[cell] = true;
    unit.cell = cell;
    unit.movePoints -= static_cast<int>(way->cost);
    unit.tally.movePoints += static_cast<int>(way->cost);
    spectator_->moved(*this, std::vector<Cell>(way->nodes.begin(), way->nodes.end()));
}

void Game::cast(const Spell& spell, Cell target) {
    Unit& caster = units_[active_];
    if (spell.cost > caster.actionPoints || !spell.reaches(board(), caster.cell, target)) {
        throw std::logic_error("an agent cast a spell without the points, the range or the sight for it");
    }
    orders_.push_back(
        {Order::Kind::Cast, target, static_cast<std::size_t>(&spell - scenario_->spells.data())});
    caster.actionPoints -= spell.cost;
    caster.tally.actionPoints += spell.cost;
    std::vector<Hit> hits;
    for (std::size_t i = 0; i < units_.size(); ++i) {
        if (Unit& unit = units_[i]; unit.isAlive() && spell.covers(board(), target, unit.cell)) {
            const int change = unit.changeBy(spell);
            unit.hitPoints += change;
            taken_[unit.cell] = unit.isAlive();
            caster.tally.damage += unit.team != caster.team ? std::max(-change, 0) : 0;
            caster.tally.healing += unit.team == caster.team ? std::max(change, 0) : 0;
            hits.push_back({i, change});
        }
    }
    spectator_->cast(*this, spell, target, hits);
}

} // namespace tiltlab::tactics
