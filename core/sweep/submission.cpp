#include "core/sweep/submission.h"

#include "core/base/hash.h"
#include "core/base/pattern.h"
#include "core/base/process.h"
#include "core/study/merge.h"
#include "core/sweep/slurm.h"
#include "core/sweep/sweep.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

namespace tiltlab {
namespace {

namespace fs = std::filesystem;

constexpr const char* countFile = "shards.txt";
constexpr const char* clusterFile = "cluster.txt";

/// A merge takes one processor for some seconds, and should not wait for a GPU or a whole node.
Names withoutDevices(const Names& arguments) {
    Names kept;
    for (auto word = arguments.begin(); word != arguments.end(); ++word) {
        constexpr const char* withValue =
            R"(--gres(?:-flags)?|--gpus(?:-per-\w+)?|--gpu-\w+|--(?:cpus|mem)-per-gpu|-G)";
        if (groupsIn(*word, withValue) && word + 1 != arguments.end()) {
            ++word;
        } else if (const std::string name = word->substr(0, word->starts_with("-G") ? 2 : word->find('='));
                   name != "--exclusive" && !groupsIn(name, withValue)) {
            kept.push_back(*word);
        }
    }
    return kept;
}

/// Slurm expands % in the whole path, that of the working folder too.
std::string logOption(const Path& folder, const std::string& pattern) {
    return fmt::format("--output={}/{}", boost::replace_all_copy(folder.string(), "%", "%%"), pattern);
}

void refuseOther(const Path& study, const Plan& plan, const Worlds& worlds) {
    if (!fs::exists(study)) {
        return;
    }
    if (const auto difference = planToResume(StudyReader(study), worlds).differenceFrom(plan)) {
        throw InputError({study.string()},
                         "this is of another experiment: in it, " + *difference + "; choose another name");
    }
}

} // namespace

Submission::Submission(const Path& study)
    : study_(fs::weakly_canonical(fs::absolute(study))), folder_(Path(study_) += ".shards") {}

std::optional<std::int64_t> Submission::shards() const {
    FileSource files(folder_);
    return files.exists(countFile)
               ? std::optional(readShard("1/" + files.read(countFile), {files.describe(countFile)}).of)
               : std::nullopt;
}

std::string Submission::cluster() const {
    FileSource files(folder_);
    return files.exists(clusterFile) ? std::string(trimmed(files.read(clusterFile))) : "";
}

std::string Submission::jobName() const {
    return "tiltlab-" + hexText(hashText(folder_.string())).substr(0, 10);
}

void Submission::check(const Plan& plan, std::int64_t shards, const Worlds& worlds) const {
    checkShardable(plan);
    if (folder_.string().find('\\') != std::string::npos) {
        throw InputError({study_.string()},
                         "Slurm cannot name a log whose path has a backslash; choose another place");
    }
    if (shards > plan.runCount()) {
        throw InputError({"--shards"}, fmt::format("{} cannot fill {}", counted(plan.runCount(), "run"),
                                                   counted(shards, "shard")));
    }
    if (const std::optional<std::int64_t> earlier = this->shards(); earlier && earlier != shards) {
        throw InputError({"--shards"},
                         fmt::format("this study was submitted as {}; keep to that, or remove '{}'",
                                     counted(*earlier, "shard"), folder_.string()));
    }
    refuseOther(frozen(), plan, worlds);
    refuseOther(study_, plan, worlds);
    if (fs::exists(study_) && StudyReader(study_).runCount() < plan.runCount()) {
        throw InputError({study_.string()},
                         "an unfinished study is here; resume it with sweep, or choose another name");
    }
}

void Submission::freeze(const Plan& plan, std::int64_t shards) const {
    if (const std::optional<std::int64_t> highest = slurm::highestTaskNumber();
        highest && shards > *highest) {
        throw InputError({"--shards"}, fmt::format("this cluster's MaxArraySize allows at most {}",
                                                   counted(*highest, "shard")));
    }
    if (std::error_code error; !fs::create_directory(folder_, error) && error) {
        throw InputError(fmt::format("cannot make '{}': {}", folder_.string(), error.message()));
    }
    if (!fs::exists(frozen())) {
        const StudyWriter made(frozen(), plan);
    }
    writeFile(folder_ / countFile, std::to_string(shards) + "\n");
}

SubmissionStatus Submission::status() const {
    // The queue is asked first, so that a shard that ends in between is not taken for stopped.
    const slurm::Queued queued = slurm::queuedAs(jobName(), cluster());
    SubmissionStatus status{.running = queued.running,
                            .mergeQueued = !slurm::queuedAs(jobName() + "-merge", cluster()).jobs.empty()};
    status.merged = fs::exists(study_);
    const std::optional<std::int64_t> count = shards();
    if (!count) {
        throw InputError({study_.string()}, "this study has not been submitted");
    }
    status.planned = StudyReader(frozen()).schema().plannedRuns();
    for (Shard shard{1, *count}; shard.number <= *count; ++shard.number) {
        const Path file = folder_ / fmt::format("shard-{}.tiltlab", shard.number);
        const std::int64_t runs = fs::exists(file) ? StudyReader(file).runCount() : 0;
        status.runs += runs;
        std::vector<std::int64_t>& unfinished =
            queued.tasks.contains(shard.number) ? status.queued : status.stopped;
        (runs == shard.size(status.planned) ? status.finished : unfinished).push_back(shard.number);
    }
    return status;
}

// The scripts have no #SBATCH lines, whose quoting is not the shell's. With exec, Slurm's SIGTERM at the time
// limit reaches Tiltlab, which then stores what it has.
std::string Submission::sweepScript(std::int64_t shards) const {
    return fmt::format(
        "#!/bin/sh\ncd {} || exit\nexec {} sweep experiment.tiltlab --shard \"$SLURM_ARRAY_TASK_ID/{}\" "
        "-o \"shard-$SLURM_ARRAY_TASK_ID.tiltlab\"\n",
        shellWord(folder_.string()), shellWord(tiltlabProgram().string()), shards);
}

std::string Submission::mergeScript() const {
    return fmt::format("#!/bin/sh\ncd {} || exit\nexec {} merge shard-*.tiltlab -o {}\n",
                       shellWord(folder_.string()), shellWord(tiltlabProgram().string()),
                       shellWord(study_.string()));
}

/// The user's own arguments come before those that Tiltlab relies on, since the last of two counts.
Names Submission::sbatch(const std::string& script, const Names& own, const JobOptions& options) const {
    Names command{"sbatch", "--parsable", "--nodes=1", "--ntasks=1", "--open-mode=append"};
    if (!options.partition.empty()) {
        command.push_back("--partition=" + options.partition);
    }
    if (!options.time.empty()) {
        command.push_back("--time=" + options.time);
    }
    std::ranges::copy(options.sbatchArguments, std::back_inserter(command));
    std::ranges::copy(own, std::back_inserter(command));
    command.insert(command.end(), {"--chdir=" + folder_.string(), (folder_ / script).string()});
    return command;
}

Names Submission::arrayCommand(const std::vector<std::int64_t>& tasks, const JobOptions& options) const {
    Names own{"--job-name=" + jobName(), logOption(folder_, "shard-%a.log"),
              "--array=" + rangesText(tasks) +
                  (options.maxParallel ? fmt::format("%{}", *options.maxParallel) : "")};
    if (options.cpus) {
        own.push_back(fmt::format("--cpus-per-task={}", *options.cpus));
    }
    return sbatch("sweep.sh", own, options);
}

/// After any end, not only a good one: the merge then names what is missing, and does not wait for ever.
Names Submission::mergeCommand(const Names& after, const JobOptions& options) const {
    Names own{"--job-name=" + jobName() + "-merge", logOption(folder_, "merge.log"), "--cpus-per-task=1"};
    if (!after.empty()) {
        own.push_back("--dependency=afterany:" + joined(after, ":"));
    }
    if (!cluster().empty()) { // a job can wait only for those of its own cluster
        own.push_back("--clusters=" + cluster());
    }
    JobOptions modest = options;
    modest.sbatchArguments = withoutDevices(options.sbatchArguments);
    return sbatch("merge.sh", own, modest);
}

Names Submission::submit(const SubmissionStatus& status, const JobOptions& options) const {
    writeFile(folder_ / "sweep.sh", sweepScript(*shards()));
    writeFile(folder_ / "merge.sh", mergeScript());
    const std::string earlierCluster = cluster();
    const std::set<std::string> earlier = slurm::queuedAs(jobName(), earlierCluster).jobs;
    Names jobs;
    if (!status.stopped.empty()) {
        Names command = arrayCommand(status.stopped, options);
        if (!earlier.empty() && !earlierCluster.empty()) { // all shards that are queued stay in one queue
            command.insert(command.end() - 1, "--clusters=" + earlierCluster);
        }
        const slurm::Job array = slurm::submit(command);
        writeFile(folder_ / clusterFile, array.cluster);
        jobs.push_back(array.number);
    }
    slurm::cancel(slurm::queuedAs(jobName() + "-merge", earlierCluster).jobs, earlierCluster);
    Names after = jobs;
    after.insert(after.end(), earlier.begin(), earlier.end());
    jobs.push_back(
        slurm::submit(mergeCommand(after, options), {"SBATCH_GRES", "SBATCH_GPU", "SBATCH_EXCLUSIVE",
                                                     "SBATCH_MEM_PER_GPU", "SBATCH_CPUS_PER_GPU"})
            .number);
    return jobs;
}

std::string Submission::describe(const std::vector<std::int64_t>& tasks, std::int64_t shards,
                                 const JobOptions& options) const {
    return fmt::format("# sweep.sh\n{}\n# merge.sh\n{}\n{}\n{}\n", sweepScript(shards), mergeScript(),
                       tasks.empty() ? "" : shellLine(arrayCommand(tasks, options)),
                       shellLine(mergeCommand(tasks.empty() ? Names() : Names{"ARRAY"}, options)));
}

} // namespace tiltlab
