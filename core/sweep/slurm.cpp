#include "core/sweep/slurm.h"

#include "core/base/pattern.h"
#include "core/base/process.h"
#include "core/base/value.h"

#include <sstream>

namespace tiltlab::slurm {
namespace {

std::string ask(const Names& command, const Names& withheld = {}) {
    try {
        ChildProcess program(command, withheld);
        std::string output = program.channel().receiveAll();
        const std::optional<ExitStatus> status = program.wait();
        if (!status) {
            throw std::runtime_error("whether " + command.front() +
                                     " worked is not known, since this program ignores SIGCHLD");
        }
        if (status->code != 0 || status->signal != 0) {
            throw std::runtime_error(command.front() + " failed, for the reason above");
        }
        return output;
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::no_such_file_or_directory) {
            throw;
        }
        throw InputError("Slurm's " + command.front() + " is not here; submit from the cluster's login node");
    }
}

/// The groups of the last line that matches a pattern.
std::optional<Names> lastLineLike(const std::string& output, const char* pattern) {
    std::optional<Names> last;
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        if (std::optional<Names> groups = groupsIn(line, pattern)) {
            last = std::move(groups);
        }
    }
    return last;
}

Names onCluster(Names command, const std::string& cluster) {
    if (!cluster.empty()) {
        command.insert(command.begin() + 1, "--clusters=" + cluster);
    }
    return command;
}

} // namespace

Queued queuedAs(const std::string& name, const std::string& cluster) {
    // SQUEUE_PARTITION and its like would hide jobs.
    std::istringstream lines(
        ask(onCluster({"squeue", "--noheader", "--array", "--all", "--name=" + name,
                       "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED,COMPLETING", "--format=%F %K %T"},
                      cluster),
            {"SQUEUE_"}));
    Queued queued;
    for (std::string line; std::getline(lines, line);) {
        // Other lines are a wrapper's banner, or the cluster's name.
        const std::optional<Names> fields = groupsIn(line, R"(\s*(\d+) (\d{1,9}|N/A) ([A-Z_]+)\s*)");
        if (!fields) {
            continue;
        }
        queued.jobs.insert(fields->at(0));
        if (const std::optional<double> task = parseNumber(fields->at(1))) {
            queued.tasks.insert(static_cast<std::int64_t>(*task));
        }
        queued.running += fields->at(2) == "RUNNING" ? 1 : 0;
    }
    return queued;
}

void cancel(const std::set<std::string>& jobs, const std::string& cluster) {
    for (const std::string& job : jobs) {
        ask(onCluster({"scancel", job}, cluster), {"SCANCEL_"});
    }
}

std::optional<std::int64_t> highestTaskNumber() {
    std::string settings;
    try {
        settings = ask({"scontrol", "show", "config"});
    } catch (const std::runtime_error&) { // not every site lets its users ask
        return std::nullopt;
    }
    const std::optional<Names> found = lastLineLike(settings, R"(MaxArraySize\s*=\s*(\d{1,9})\s*)");
    return found ? std::optional(std::stoll(found->front()) - 1) : std::nullopt;
}

Job submit(const Names& command, const Names& withheld) {
    const std::string output = ask(command, withheld);
    // A site's wrapper may print more, and --clusters adds ";cluster".
    const std::optional<Names> found = lastLineLike(output, R"((\d+)(?:;(\S*))?\s*)");
    if (!found) {
        throw std::runtime_error("sbatch gave no job number, but: " + output);
    }
    return {found->at(0), found->at(1)};
}

} // namespace tiltlab::slurm
