// Runs a plan on worker threads, into a study.
#pragma once

#include "core/experiment/plan.h"
#include "core/study/study_reader.h"
#include "core/study/study_writer.h"

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>

namespace tiltlab {

class KnownRuns;

/// Steers a sweep from any thread.
class SweepControl {
public:
    /// Workers finish the runs that they are in, and then wait.
    void setPaused(bool paused);
    bool paused() const;
    /// Workers drop the runs that they are in. All that is finished is stored.
    void cancel() { stop_.request_stop(); }

    std::stop_token token() const { return stop_.get_token(); }
    /// Returns false once cancelled.
    bool waitWhilePaused();

private:
    mutable std::mutex mutex_;
    std::condition_variable_any resumed_;
    bool paused_ = false;
    std::stop_source stop_;
};

struct Progress {
    std::int64_t done = 0; ///< stored, earlier sweeps' runs included
    std::int64_t total = 0;
    std::int64_t reused = 0; ///< of those that this sweep has stored, the ones that it did not simulate
    std::optional<double> secondsLeft;
    /// Why agents gave up, one for each agent and stage, with the first such run of this sweep.
    Names remarks;
    /// At the end: why the study could not be left as one file, if that is so.
    std::string warning;

    bool complete() const { return done == total; }
};

struct SweepOptions {
    int threads = 1;
    bool background = false; ///< whether workers give way to other threads
    /// Called on the sweep's own thread, several times a second, paused or not.
    std::function<void(const Progress&)> onProgress;
    std::shared_ptr<const KnownRuns> known; ///< of the plan; may be null
    Path soFar; ///< a study of the plan, with whose searches a shard goes on; may be empty
};

/// The run as a study of the plan stores it.
RunRecord recordOf(const Plan& plan, const PlannedRun& run, const RunResult& result);

/// Makes a study of runs that have been simulated, whole or not at all, in place of any file there.
void writeStudy(const Path& study, const Plan& plan, std::span<const RunRecord> records);

/// Simulates every run that the study, or the shard that it is, lacks. Of a search, a shard among several has
/// its part of the next generation. The calling thread writes, and returns when all are stored or the sweep
/// is cancelled; then call StudyWriter::finish.
Progress runSweep(const Plan& plan, StudyWriter& study, SweepControl& control, const SweepOptions& options);

/// The study's own plan. Throws when this program would simulate it differently.
Plan planToResume(const StudyReader& study, const Worlds& worlds);

} // namespace tiltlab
