// The options that `sweep`, `submit` and `retest` share, and a sweep on a console.
#pragma once

#include "app/command.h"
#include "core/api/api.h"

namespace tiltlab::app {

/// --set and --repeats.
void declareOverrides(Command& command, SweepSource& source);

/// -o, --threads and --force.
struct SweepOutput {
    std::string output;
    std::optional<std::int64_t> threads;
    bool force = false;
    std::optional<Shard> shard;
    Names reuse;

    void declare(Command& command);
    int threadCount() const;

    SweepTarget target() const;

    /// With a progress bar. Says how to resume when it is interrupted.
    Progress run(const Sweep& sweep) const;
};

} // namespace tiltlab::app
