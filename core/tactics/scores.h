// What a finished game reports. Outcomes are team 1's.
#pragma once

#include "core/tactics/match.h"

namespace tiltlab::tactics {

/// The outcomes and the ranking, which are the same on every stage.
ResultColumns commonResultColumns();
ResultColumns resultColumnsOf(const Scenario& scenario);

/// The result so far, without tracks.
RunResult resultOf(const Match& match);

} // namespace tiltlab::tactics
