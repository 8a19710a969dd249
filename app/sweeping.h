// What `sweep` and `retest` share: where a plan's runs go, and sweeping it with a progress bar.
#pragma once

#include "app/command.h"
#include "core/experiment/plan.h"

namespace tiltlab::app {

struct SweepJob {
    Plan plan;
    Path study;
    bool resumes = false;
};

struct SweepTarget {
    std::string output;
    std::optional<std::int64_t> threads;
    bool force = false;

    void declare(Command& command);
    int threadCount() const;

    /// A new study, or the one at `output` if that is of this plan. `source`, which the plan came from, is
    /// never replaced.
    SweepJob jobFor(Plan plan, const Path& source, const Worlds& worlds) const;

    /// Returns false, having said how to resume, when it is interrupted.
    bool sweep(const SweepJob& job) const;
};

} // namespace tiltlab::app
