// Tiltlab as a library: the worlds, single runs, and sweeping and resuming. The commands, the window and any
// other program go through this, so that they do the same. docs/environment.md has an example.
//
// It is position-independent, takes over no signal, and never forks. Bad input throws an InputError with the
// command's message. To read a user's mesh it starts the program that `setTiltlabProgram` names.
#pragma once

#include "core/base/process.h"
#include "core/sweep/sweep.h"

namespace tiltlab {

/// Every world that Tiltlab has.
const Worlds& worlds();

/// The stage for some values of its variables, each given as stage.NAME=VALUE.
std::shared_ptr<const Stage> variantOf(const Stage& stage, const Names& assignments);

/// One run outside any study, as `tiltlab run` states it.
struct RunRequest {
    std::string stage; ///< a built-in name or a path
    std::string agent; ///< its kind
    std::string file;  ///< the agent's, if its kind has one
    Names assignments; ///< each as NAME=VALUE
    Names measures;    ///< built-in names or paths
    std::int64_t repeat = 1;
    std::optional<std::int64_t> seed; ///< by default, that of this repeat of a sweep with seed 1
};

/// A request that has been loaded and checked.
class SingleRun {
public:
    explicit SingleRun(const RunRequest& request);

    /// With the columns of `row`, and the stage's warnings.
    const Plan& plan() const { return *plan_; }
    /// A fresh run, to be stepped. It fills `recording` as it goes, unless that is null.
    std::unique_ptr<Run> start(Recording* recording = nullptr) const;
    /// The row that a study would have for it, by the columns' names.
    Settings row(const RunResult& result) const { return plan_->row(planned_, result); }

private:
    std::shared_ptr<const Plan> plan_;
    PlannedRun planned_;
};

/// An experiment, or a study's, with some changes.
struct SweepSource {
    std::string name;  ///< a built-in name, or the path of an experiment or a study
    Names assignments; ///< each as NAME=VALUE, for every agent
    std::optional<std::int64_t> repeats;

    bool isStudyAsItIs() const;
    Plan plan() const;
};

/// Where a sweep's runs go.
struct SweepTarget {
    Path study;
    bool force = false; ///< replace any file that is there
    std::optional<Shard> shard;
    std::vector<Path> reuse; ///< earlier studies, whose runs are not simulated again
    Path soFar;              ///< the study with whose searches a shard goes on
};

/// A plan with the study that it fills. Making one checks the variants of its stages, and changes no file.
class Sweep {
public:
    /// Into a new study, or into the one that is there if that is of this very plan and shard.
    Sweep(Plan plan, SweepTarget target);
    /// Goes on with a study's own plan. Throws when this program would simulate it differently.
    explicit Sweep(const Path& study);

    const Plan& plan() const { return plan_; }
    const Path& study() const { return target_.study; }

    /// What is allowed but probably not meant, in its stages and the studies that it reuses.
    const Names& warnings() const { return warnings_; }
    /// How many of its runs it will take from earlier studies.
    std::int64_t countKnown() const;
    /// Makes the study, unless it is resumed, and opens its one writer.
    std::unique_ptr<StudyWriter> open() const;
    /// Simulates every run that the study lacks, until it is whole or `control` cancels, and leaves it one
    /// file. `writer` is from `open`, or is any other of this study.
    Progress run(StudyWriter& writer, SweepControl& control, const SweepOptions& options) const;

private:
    void resumeIfThere();

    Plan plan_;
    SweepTarget target_;
    Names warnings_;
    std::shared_ptr<const KnownRuns> known_;
    bool resumes_ = false;
};

/// What `tiltlab sweep` does with these. Without a target's study, the source is a study that is resumed.
Sweep sweepOf(const SweepSource& source, SweepTarget target);

/// The same for a plan that was made from the file `source`.
Sweep sweepOf(Plan plan, SweepTarget target, const Path& source);

/// Throws if the study is one of the files that it is to be made from.
void refuseToReplaceSources(const Path& study, const std::vector<Path>& sources);

/// By default, one for each processor.
int checkedThreads(std::optional<std::int64_t> threads);

} // namespace tiltlab
