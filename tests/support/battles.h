// Small boards of the tactics world, with the built-in spells and types of unit.
#pragma once

#include "core/tactics/match.h"

namespace tiltlab::test {

/// In the rows, W, A and S are a warrior, an archer and a slime of team 1, and w, a and s those of team 2.
/// Units come in the order of their rows, after `first`, and `wounds` gives some their hit points.
std::string battleOf(const Names& rows, char first = 0, const std::map<char, int>& wounds = {});

tactics::Scenario scenarioOf(const std::string& text);

} // namespace tiltlab::test
