#include "core/tactics/agents/appraisal.h"

#include "core/base/cancellation.h"
#include "core/tactics/danger.h"

#include <cmath>

namespace tiltlab::tactics {
namespace {

Parameter weight(const char* name, double byDefault, const char* help) {
    return {.name = name, .byDefault = byDefault, .min = 0, .max = 1000, .help = help};
}

const Parameter damageWeight = weight("damage_weight", 1, "Impact of each hit point taken from an enemy");
const Parameter killWeight = weight("kill_weight", 15, "Impact of each enemy killed");
const Parameter healingWeight =
    weight("healing_weight", 0.8, "Impact of each hit point restored to a friend");
const Parameter friendlyFireWeight =
    weight("friendly_fire_weight", 1.5, "How much more harm to friends counts than harm to enemies");
const Parameter woundedWeight = weight(
    "wounded_weight", 0.2, "Further impact of a point of damage, times the share that its victim has lost");
const Parameter moveWeight =
    weight("move_weight", 0.05, "Impact lost with each step to where a spell is cast");
const Parameter costWeight = weight("cost_weight", 0, "Impact lost with each action point spent");
const Parameter dangerWeight =
    weight("danger_weight", 0, "How much it heeds the danger value; 0 is the paper's original agent");

// What things are worth in points of impact, the last three at a danger weight of 1.
constexpr double stepOfPosition = 2;
constexpr double mortalDanger = 30;
constexpr double urgentHitPoint = 4;
constexpr double stepToHealer = 8;

constexpr int nearFriend = 2; // steps

double lostShare(const Unit& unit) {
    return 1 - static_cast<double>(unit.hitPoints) / unit.type->hitPoints;
}

int percent(double fraction) {
    return static_cast<int>(std::lround(100 * fraction));
}

bool heals(const Unit& unit, const Scenario& scenario) {
    return std::ranges::any_of(unit.type->spells,
                               [&](std::size_t spell) { return scenario.spells[spell].healing > 0; });
}

} // namespace

Weights::Weights(const Settings& settings)
    : damage(damageWeight.number(settings)),
      kill(killWeight.number(settings)),
      healing(healingWeight.number(settings)),
      friendlyFire(friendlyFireWeight.number(settings)),
      wounded(woundedWeight.number(settings)),
      move(moveWeight.number(settings)),
      cost(costWeight.number(settings)),
      danger(dangerWeight.number(settings)) {}

Parameters Weights::parameters() {
    return {damageWeight,  killWeight, healingWeight, friendlyFireWeight,
            woundedWeight, moveWeight, costWeight,    dangerWeight};
}

Appraisal::Appraisal(const Game& game, const Weights& weights)
    : game_(game),
      weights_(weights),
      stops_(game.reach()),
      dangers_(stops_.size()),
      needs_(game.units().size()) {
    if (weights.danger == 0) {
        return;
    }
    const Danger danger(game);
    for (std::size_t i = 0; i < stops_.size(); ++i) {
        dangers_[i] = weights.danger * mortalDanger * danger.to(game.active(), stops_[i].cell);
    }
    for (std::size_t i = 0; i < needs_.size(); ++i) {
        if (const Unit& unit = game.units()[i]; unit.isAlive() && unit.team == game.active().team) {
            needs_[i] = percent(lostShare(unit) * lostShare(unit) * (1 + danger.to(unit, unit.cell)) / 2);
        }
    }
}

void Appraisal::add(Effects& effects, const Spell& spell, std::size_t struck) const {
    const Unit& unit = game_.units()[struck];
    const int change = unit.changeBy(spell);
    const int killed = change == -unit.hitPoints ? 1 : 0;
    const bool isFriend = unit.team == game_.active().team;
    if (change > 0) {
        effects.healing += isFriend ? change : -change;
        effects.urgentHealing += change * needs_[struck];
    } else if (isFriend) {
        effects.friendlyFire -= change;
        effects.friendsKilled += killed;
    } else {
        effects.damage -= change;
        effects.kills += killed;
        effects.woundedDamage -= change * percent(lostShare(unit));
    }
}

Appraisal::Effects Appraisal::effectsOnOthers(const Spell& spell, Cell target) const {
    Effects effects;
    for (std::size_t i = 0; const Unit& unit : game_.units()) {
        if (i != game_.activeIndex() && unit.isAlive() && spell.covers(game_.board(), target, unit.cell)) {
            add(effects, spell, i);
        }
        ++i;
    }
    return effects;
}

double Appraisal::impact(const Effects& effects) const {
    const Weights& w = weights_;
    return w.damage * effects.damage + w.kill * effects.kills + w.healing * effects.healing +
           w.wounded * effects.woundedDamage / 100 -
           w.friendlyFire * (effects.friendlyFire + w.kill * effects.friendsKilled) +
           w.danger * urgentHitPoint * effects.urgentHealing / 100;
}

/// Those whose area holds a unit that the spell is meant for, the caster at any of its stops too.
std::vector<Cell> Appraisal::targetsFor(const Spell& spell) const {
    const Unit& self = game_.active();
    const int farthest = 2 * self.movePoints + spell.range + spell.area;
    std::vector<Cell> targets;
    targets.reserve(2 * stops_.size());
    Cells listed;
    const auto aimAt = [&](Cell cell) {
        for (const Cell target : spell.areas[cell]) {
            if (!listed[target]) {
                listed[target] = true;
                targets.push_back(target);
            }
        }
    };
    for (const Unit& unit : game_.units()) {
        if (!unit.isAlive() || unit.changeBy(spell) == 0 || (unit.team == self.team) != (spell.healing > 0)) {
            continue;
        }
        if (&unit == &self) {
            std::ranges::for_each(stops_, aimAt, &Stop::cell);
        } else if (game_.board().distance(self.cell, unit.cell) <= farthest) {
            aimAt(unit.cell);
        }
    }
    return targets;
}

/// Infinite where there is no stop.
std::vector<double> Appraisal::dangersByCell() const {
    std::vector<double> dangers(game_.board().size(), std::numeric_limits<double>::infinity());
    for (std::size_t i = 0; i < stops_.size(); ++i) {
        dangers[stops_[i].cell] = dangers_[i];
    }
    return dangers;
}

/// The danger at the safest place that it could still go on to.
double Appraisal::refugeFrom(std::size_t stop, std::span<const double> dangerOfCells) const {
    const Unit& self = game_.active();
    const auto [cell, steps] = stops_[stop];
    double refuge = dangers_[stop];
    for (const Cell next : game_.board().within(cell, self.movePoints - steps, self.type->movement)) {
        refuge = std::min(refuge, dangerOfCells[next]);
    }
    return refuge;
}

std::optional<Casting> Appraisal::bestCasting(RandomStream& random) const {
    const Board& board = game_.board();
    const double leastDanger = std::ranges::min(dangers_);
    std::vector<std::optional<double>> risks(stops_.size()); // only of the stops from which a spell reaches
    Spectator::Ratings impacts(game_.spectator().wantsRatings() ? board.size() : 0);
    const std::vector<double> dangerOfCells = dangersByCell();
    int stride = 0; // the furthest of the stops
    for (const Stop& stop : stops_) {
        stride = std::max(stride, board.distance(game_.active().cell, stop.cell));
    }
    const auto riskAt = [&](std::size_t stop) {
        std::optional<double>& risk = risks[stop];
        return risk ? *risk : risk.emplace(refugeFrom(stop, dangerOfCells) - leastDanger);
    };
    Best<Casting> best(random);
    // Steps and risks only lower a score, so most are never worked out.
    const auto isHopeless = [&](double score) {
        return score <= 0 || (impacts.empty() && best.beats(score));
    };
    const auto appraise = [&](const Spell& spell, Cell target) {
        cancellationPoint();
        if (board.distance(game_.active().cell, target) > stride + spell.range) {
            return;
        }
        Effects effects = effectsOnOthers(spell, target);
        const double onOthers = impact(effects);
        add(effects, spell, game_.activeIndex());
        const double onAll = impact(effects);
        const Cells& casters = spell.casters[target];
        const double most = std::max(onOthers, onAll) - weights_.cost * spell.cost;
        for (std::size_t i = 0; i < stops_.size() && !isHopeless(most - weights_.move * stops_[i].steps);
             ++i) {
            const auto [from, steps] = stops_[i];
            if (!casters[from]) {
                continue;
            }
            const double gain = (spell.covers(board, target, from) ? onAll : onOthers) -
                                weights_.cost * spell.cost - weights_.move * steps;
            if (isHopeless(gain)) {
                continue;
            }
            const double score = gain - riskAt(i);
            if (score > 0) {
                best.offer(score, {&spell, from, target});
            }
            if (!impacts.empty()) {
                impacts[target] = std::max(impacts[target], score);
            }
        }
    };
    for (const std::size_t known : game_.active().type->spells) {
        if (const Spell& spell = game_.scenario().spells[known]; spell.cost <= game_.active().actionPoints) {
            std::ranges::for_each(targetsFor(spell), [&](Cell target) { appraise(spell, target); });
        }
    }
    game_.spectator().ratedImpact(impacts);
    return best.isEmpty() ? std::nullopt : std::optional(best.choice());
}

template <class Wanted>
int Appraisal::stepsToNearest(Cell from, Wanted wanted, int unreached) const {
    int nearest = Board::noWay;
    for (const Unit& unit : game_.units()) {
        if (unit.isAlive() && &unit != &game_.active() && wanted(unit)) {
            nearest = std::min(nearest, game_.board().steps(unit.cell, from, Movement::Straight));
        }
    }
    return nearest == Board::noWay ? unreached : nearest;
}

double Appraisal::worthOf(Cell cell, EndPosition liking) const {
    const Unit& self = game_.active();
    const auto isEnemy = [&](const Unit& unit) { return unit.team != self.team; };
    const auto isHealer = [&](const Unit& unit) { return !isEnemy(unit) && heals(unit, game_.scenario()); };
    const auto beyondReach = [&](auto wanted) {
        return std::max(stepsToNearest(cell, wanted, 0) - nearFriend, 0);
    };
    const int toEnemy = stepsToNearest(cell, isEnemy, 0);
    int worth = liking == EndPosition::Close ? -toEnemy : toEnemy;
    if (liking == EndPosition::Support) {
        worth -= 2 * beyondReach(std::not_fn(isEnemy));
    }
    const int need = needs_[game_.activeIndex()];
    return stepOfPosition * worth -
           (need > 0 ? weights_.danger * stepToHealer * need / 100 * beyondReach(isHealer) : 0);
}

Cell Appraisal::bestEndPosition(bool hasAttacked, RandomStream& random) const {
    const EndPosition liking = hasAttacked ? game_.active().type->endPosition : EndPosition::Close;
    Best<Cell> best(random);
    for (std::size_t i = 0; const auto [cell, steps] : stops_) {
        constexpr double idleStep = 1e-6; // of equal places, the nearest
        best.offer(worthOf(cell, liking) - dangers_[i++] - idleStep * steps, cell);
    }
    return best.choice();
}

} // namespace tiltlab::tactics
