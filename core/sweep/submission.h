// A sweep on a Slurm cluster. Its state is a folder beside the study, and Slurm's queue.
#pragma once

#include "core/experiment/plan.h"
#include "core/study/shard.h"

namespace tiltlab {

struct JobOptions {
    std::string partition;
    std::string time;
    std::optional<std::int64_t> cpus;
    std::optional<std::int64_t> maxParallel;
    Names sbatchArguments;
};

struct SubmissionStatus {
    std::int64_t runs = 0;
    std::int64_t planned = 0;
    std::vector<std::int64_t> finished; ///< shards
    std::vector<std::int64_t> queued;
    std::vector<std::int64_t> stopped; ///< neither of those
    std::int64_t running = 0;
    bool merged = false;
    bool mergeQueued = false;
    bool searches =
        false; ///< whether it goes a generation at a time; the shards are then those of the present one
};

class Submission {
public:
    Submission(const Path& study, const Worlds& worlds);

    const Path& folder() const { return folder_; }
    /// The study that holds the experiment and all its inputs. Its only runs are a search's finished
    /// generations.
    Path frozen() const { return folder_ / "experiment.tiltlab"; }
    /// Nothing until it has been frozen.
    std::optional<std::int64_t> shards() const;
    std::string jobName() const;

    /// Throws when it was frozen with another experiment or number of shards, or the study is another's.
    void check(const Plan& plan, std::int64_t shards) const;
    void freeze(const Plan& plan, std::int64_t shards) const;
    SubmissionStatus status() const;

    /// Submits the shards that are neither finished nor queued, and a merge after all. Returns the jobs'
    /// numbers.
    Names submit(const SubmissionStatus& status, const JobOptions& options) const;
    /// The work of a search's merge job: merges a finished generation, and then submits the next or makes the
    /// study. Returns the jobs' numbers, or throws if the generation is unfinished.
    Names advance(const JobOptions& options) const;
    /// The scripts and commands of a submission of these shards.
    std::string describe(const SubmissionStatus& status, std::int64_t shards,
                         const JobOptions& options) const;

private:
    /// Where the shards were last submitted; empty for the usual cluster.
    std::string cluster() const;
    std::string sweepScript(std::int64_t shards) const;
    std::string mergeScript(bool searches, const JobOptions& options) const;
    Path fileOf(std::int64_t shard) const;
    Names submitJobs(const SubmissionStatus& status, const JobOptions& options, bool replacesMerge) const;
    Names sbatch(const std::string& script, const Names& own, const JobOptions& options) const;
    Names arrayCommand(const std::vector<std::int64_t>& tasks, const JobOptions& options) const;
    Names mergeCommand(const Names& after, const JobOptions& options) const;

    Path study_;
    Path folder_;
    const Worlds& worlds_;
};

} // namespace tiltlab
