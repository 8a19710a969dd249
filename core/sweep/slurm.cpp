#include "core/sweep/slurm.h"

#include "core/base/pattern.h"
#include "core/base/process.h"
#include "core/base/value.h"

#include <sstream>

namespace tiltlab::slurm {
namespace {

std::string ask(const Names& command) {
    try {
        ChildProcess program(command);
        std::string output = program.channel().receiveAll();
        if (const ExitStatus status = program.wait().value(); status.code != 0 || status.signal != 0) {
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
    std::string settings;
    try {
        settings = ask({"scontrol", "show", "config"});
    } catch (const std::runtime_error&) { // not every site lets its users ask
        return std::nullopt;
    }
    const std::optional<Names> found = lastLineLike(settings, R"(MaxArraySize\s*=\s*(\d{1,9})\s*)");
    return found ? std::optional(std::stoll(found->front()) - 1) : std::nullopt;
}

std::string submit(const Names& command) {
    const std::string output = ask(command);
    // A site's wrapper may print more, and a federation adds ";cluster".
    const std::optional<Names> found = lastLineLike(output, R"((\d+)(?:;.*)?\s*)");
    if (!found) {
        throw std::runtime_error("sbatch gave no job number, but: " + output);
    }
    return found->front();
}

} // namespace tiltlab::slurm
