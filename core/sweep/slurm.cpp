#include "core/sweep/slurm.h"

#include "core/base/system.h"
#include "core/base/value.h"

#include <regex>
#include <sstream>

namespace tiltlab::slurm {
namespace {

std::string ask(const Names& command) {
    const auto [status, output] = runProgram(command);
    if (status == programNotFound) {
        throw InputError("Slurm's " + command.front() + " is not here; submit from the cluster's login node");
    }
    if (status != 0) {
        throw std::runtime_error(command.front() + " failed, for the reason above");
    }
    return output;
}

} // namespace

Queued queuedAs(const std::string& name) {
    // The states are named, since SQUEUE_STATES could otherwise hide some, or show jobs that have ended.
    std::istringstream lines(
        ask({"squeue", "--noheader", "--array", "--all", "--name=" + name,
             "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED,COMPLETING", "--format=%F %K %T"}));
    Queued queued;
    for (std::string job, task, state; lines >> job >> task >> state;) {
        queued.jobs.insert(job);
        if (const std::optional<double> number = parseNumber(task)) {
            queued.tasks.insert(static_cast<std::int64_t>(*number));
        }
        queued.running += state == "RUNNING" ? 1 : 0;
    }
    return queued;
}

void cancel(const std::set<std::string>& jobs) {
    for (const std::string& job : jobs) {
        ask({"scancel", job});
    }
}

std::optional<std::int64_t> highestTaskNumber() {
    const std::string settings = runProgram({"scontrol", "show", "config"}).output;
    std::smatch found;
    return std::regex_search(settings, found, std::regex(R"(MaxArraySize\s*=\s*(\d{1,9}))"))
               ? std::optional(std::stoll(found[1]) - 1)
               : std::nullopt;
}

std::string submit(const Names& command) {
    const std::string output = ask(command);
    std::smatch found; // a site's wrapper may print more, and a federation adds ";cluster"
    if (!std::regex_search(output, found, std::regex(R"((?:^|\n)(\d+)(?:;[^\n]*)?\s*$)"))) {
        throw std::runtime_error("sbatch gave no job number, but: " + output);
    }
    return found[1];
}

} // namespace tiltlab::slurm
