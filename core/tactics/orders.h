// The orders that a unit can be given, numbered, as the choices of a run's one action.
#pragma once

#include "core/base/parameter.h"
#include "core/tactics/game.h"
#include "core/world/run.h"

namespace tiltlab::tactics {

/// Without its choices, which come from the stage.
extern const Parameter orderAction;

/// The end of the turn comes first, then a move to each cell, then each spell at each cell.
std::size_t orderCount(const Scenario& scenario);
Order orderAt(const Scenario& scenario, std::size_t index);
std::size_t indexOf(const Scenario& scenario, const Order& order);

/// "end", "move 3 4" or "cast arrow 3 4", with a column and a row from 1 as in stage files.
std::string nameOf(const Scenario& scenario, const Order& order);
/// For a person who could give it now.
ChoiceInfo describeOrder(const Game& game, const Order& order);
/// The order of that name, if the scenario has it.
std::optional<Order> orderNamed(const Scenario& scenario, const std::string& name);

} // namespace tiltlab::tactics
