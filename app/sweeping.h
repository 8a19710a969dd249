// What `sweep`, `submit` and `retest` share: where a plan comes from, where its runs go, and sweeping it.
#pragma once

#include "app/command.h"
#include "core/experiment/plan.h"
#include "core/study/shard.h"

namespace tiltlab::app {

/// An experiment, or a study's, with the command line's changes.
struct SweepSource {
    std::string name;
    Names assignments;
    std::optional<std::int64_t> repeats;

    void declareOverrides(Command& command);
    Plan plan(const Worlds& worlds) const;
};

struct SweepJob {
    Plan plan;
    Path study;
    bool resumes = false;
};

struct SweepTarget {
    std::string output;
    std::optional<std::int64_t> threads;
    bool force = false;
    std::optional<Shard> shard;

    void declare(Command& command);
    int threadCount() const;

    /// A new study, or the one at `output` if that is of this plan. `source`, which the plan came from, is
    /// never replaced.
    SweepJob jobFor(Plan plan, const Path& source, const Worlds& worlds) const;

    /// Returns false, having said how to resume, when it is interrupted.
    bool sweep(const SweepJob& job) const;
};

} // namespace tiltlab::app
