// Experiments, studies and tables for tests to work on.
#pragma once

#include "core/api/api.h"
#include "core/study/run_table.h"

namespace tiltlab::test {

/// The weight study at a coarser step.
std::string weightStudy(double step);

/// All kinds of figure but those that need a search, or several stages.
Names gridFigureKinds();

/// Messages call the file e.toml.
Plan planOf(const std::string& experiment);

/// Sweeps the whole experiment into a new study, and returns its path.
std::string sweepInto(const std::string& study, const std::string& experiment, int threads = 2);

/// Changes a study behind Tiltlab's back.
void alter(const std::string& study, const std::string& sql);

/// A run that was never simulated.
struct MadeUpRun {
    double x = 0;
    double score = 0; ///< NaN for none; lower is better
    bool won = true;
    std::string agent = "a";
    double repeat = 1;
    double y = 0;
};

/// Its parameters are x and y, its outcomes "win" and "loss", and its metrics `score` and the rate `won`.
RunTable tableOf(const std::vector<MadeUpRun>& runs);

} // namespace tiltlab::test
