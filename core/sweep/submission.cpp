#include "core/sweep/submission.h"

#include "core/base/hash.h"
#include "core/base/pattern.h"
#include "core/base/process.h"
#include "core/study/merge.h"
#include "core/sweep/search.h"
#include "core/sweep/shard_runs.h"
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

/// By shard, from the first: the runs that it must have before the searches can go on, ascending.
std::vector<std::vector<std::int64_t>> dueRuns(const StudyReader& soFar, std::int64_t shards,
                                               const Worlds& worlds) {
    const Plan plan = planToResume(soFar, worlds);
    const RunTable stored = soFar.runs();
    std::vector<std::vector<std::int64_t>> due;
    for (Shard shard{1, shards}; shard.number <= shards; ++shard.number) {
        std::erase_if(due.emplace_back(gridRunsOf(plan, shard)),
                      [&](std::int64_t run) { return stored.rowOf({0, run}).has_value(); });
    }
    forEachDueRun(plan, stored, [&](const PlannedRun& run) {
        due[shardOfSearchedRun(run.number, shards) - 1].push_back(run.number);
    });
    std::ranges::for_each(due, std::ranges::sort);
    return due;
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

Submission::Submission(const Path& study, const Worlds& worlds)
    : study_(fs::weakly_canonical(fs::absolute(study))),
      folder_(Path(study_) += ".shards"),
      worlds_(worlds) {}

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

void Submission::check(const Plan& plan, std::int64_t shards) const {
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
    refuseOther(frozen(), plan, worlds_);
    refuseOther(study_, plan, worlds_);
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

Path Submission::fileOf(std::int64_t shard) const {
    return folder_ / fmt::format("shard-{}.tiltlab", shard);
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
    const StudyReader soFar(frozen());
    status.planned = soFar.schema().plannedRuns();
    status.searches = soFar.schema().hasSearch();
    const auto due =
        status.searches ? dueRuns(soFar, *count, worlds_) : std::vector<std::vector<std::int64_t>>();
    for (Shard shard{1, *count}; shard.number <= *count; ++shard.number) {
        const Path file = fileOf(shard.number);
        const auto runs = fs::exists(file) ? StudyReader(file).runNumbers() : std::vector<std::int64_t>();
        status.runs += std::ssize(runs);
        const bool isFinished = status.searches ? std::ranges::includes(runs, due[shard.number - 1])
                                                : std::ssize(runs) == shard.size(status.planned);
        std::vector<std::int64_t>& unfinished =
            queued.tasks.contains(shard.number) ? status.queued : status.stopped;
        (isFinished ? status.finished : unfinished).push_back(shard.number);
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

std::string Submission::mergeScript(bool searches, const JobOptions& options) const {
    Names words{"-o", study_.string()};
    const auto pass = [&](const char* flag, const std::string& value) {
        if (searches && !value.empty()) {
            words.push_back(flag + ("=" + value));
        }
    };
    pass("--partition", options.partition);
    pass("--time", options.time);
    pass("--cpus", options.cpus ? std::to_string(*options.cpus) : "");
    pass("--max-parallel", options.maxParallel ? std::to_string(*options.maxParallel) : "");
    std::ranges::for_each(options.sbatchArguments, std::bind_front(pass, "--sbatch-arg"));
    return fmt::format("#!/bin/sh\ncd {} || exit\nexec {} {} {}\n", shellWord(folder_.string()),
                       shellWord(tiltlabProgram().string()),
                       searches ? "submit --next-generation" : "merge shard-*.tiltlab", shellLine(words));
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
    writeFile(folder_ / "merge.sh", mergeScript(status.searches, options));
    return submitJobs(status, options, true);
}

Names Submission::advance(const JobOptions& options) const {
    const SubmissionStatus before = status();
    if (!before.stopped.empty() || !before.queued.empty()) {
        std::vector<std::int64_t> unfinished;
        std::ranges::merge(before.stopped, before.queued, std::back_inserter(unfinished));
        throw InputError(fmt::format("the generation is unfinished: shard {} of {}; submit again to go on",
                                     rangesText(unfinished), *shards()));
    }
    std::vector<Path> parts{frozen()};
    for (const std::int64_t shard : before.finished) {
        if (fs::exists(fileOf(shard))) {
            parts.push_back(fileOf(shard));
        }
    }
    if (mergeStudies(parts, frozen(), worlds_, true).missing.empty()) {
        copyStudy(frozen(), study_);
        return {};
    }
    return submitJobs(status(), options, false);
}

Names Submission::submitJobs(const SubmissionStatus& status, const JobOptions& options,
                             bool replacesMerge) const {
    // Submitted from within a job, a new one would take over that one's share of a node.
    Names withheld{"SLURM_CPU", "SLURM_MEM_", "SLURM_TRES_"};
    const std::string earlierCluster = cluster();
    const std::set<std::string> earlier = slurm::queuedAs(jobName(), earlierCluster).jobs;
    Names jobs;
    if (!status.stopped.empty()) {
        Names command = arrayCommand(status.stopped, options);
        if (!earlier.empty() && !earlierCluster.empty()) { // all shards that are queued stay in one queue
            command.insert(command.end() - 1, "--clusters=" + earlierCluster);
        }
        const slurm::Job array = slurm::submit(command, withheld);
        writeFile(folder_ / clusterFile, array.cluster);
        jobs.push_back(array.number);
    }
    if (replacesMerge) {
        slurm::cancel(slurm::queuedAs(jobName() + "-merge", earlierCluster).jobs, earlierCluster);
    }
    Names after = jobs;
    after.insert(after.end(), earlier.begin(), earlier.end());
    withheld.insert(withheld.end(), {"SBATCH_GRES", "SBATCH_GPU", "SBATCH_EXCLUSIVE", "SBATCH_MEM_PER_GPU",
                                     "SBATCH_CPUS_PER_GPU"});
    jobs.push_back(slurm::submit(mergeCommand(after, options), withheld).number);
    return jobs;
}

std::string Submission::describe(const SubmissionStatus& status, std::int64_t shards,
                                 const JobOptions& options) const {
    const std::vector<std::int64_t>& tasks = status.stopped;
    return fmt::format("# sweep.sh\n{}\n# merge.sh\n{}\n{}\n{}\n", sweepScript(shards),
                       mergeScript(status.searches, options),
                       tasks.empty() ? "" : shellLine(arrayCommand(tasks, options)),
                       shellLine(mergeCommand(tasks.empty() ? Names() : Names{"ARRAY"}, options)));
}

} // namespace tiltlab
