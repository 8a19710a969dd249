// Slurm's commands, as far as Tiltlab needs them.
#pragma once

#include "core/base/files.h"
#include "core/base/text.h"

#include <cstdint>
#include <optional>
#include <set>

namespace tiltlab::slurm {

/// What the queue holds under one name, pending or running.
struct Queued {
    std::set<std::string> jobs; ///< an array counts once
    std::set<std::int64_t> tasks;
    std::int64_t running = 0;
};

Queued queuedAs(const std::string& name);
void cancel(const std::set<std::string>& jobs);

/// The highest number that a task of an array may have, which is one less than MaxArraySize.
std::optional<std::int64_t> highestTaskNumber();

/// Runs a command line of sbatch, and returns the job's number.
std::string submit(const Names& command);

} // namespace tiltlab::slurm
