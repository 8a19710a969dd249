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

/// `cluster` is empty for the usual one.
Queued queuedAs(const std::string& name, const std::string& cluster);
void cancel(const std::set<std::string>& jobs, const std::string& cluster);

/// The highest number that a task of an array may have, which is one less than MaxArraySize.
std::optional<std::int64_t> highestTaskNumber();

struct Job {
    std::string number;
    std::string cluster; ///< empty for the usual one
};

/// Runs a command line of sbatch, without the environment's variables that begin with any of `withheld`.
Job submit(const Names& command, const Names& withheld = {});

} // namespace tiltlab::slurm
