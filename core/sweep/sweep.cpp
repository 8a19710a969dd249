#include "core/sweep/sweep.h"

#include "core/base/parallel.h"
#include "core/experiment/variable_stage.h"
#include "core/study/fit.h"
#include "core/sweep/known_runs.h"
#include "core/sweep/search.h"
#include "core/sweep/shard_runs.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <map>
#include <numeric>
#include <thread>
#include <utility>

namespace tiltlab {
namespace {

using Clock = std::chrono::steady_clock;

/// A kill loses at most this much finished work. A shard's commits each wait for a shared disk.
constexpr std::chrono::milliseconds commitInterval{250};
constexpr std::chrono::milliseconds shardCommitInterval{1000};
/// Workers wait when the disk falls this far behind, which bounds memory.
constexpr std::size_t mostWaitingRecords = 4096;

/// Carries finished runs, and the first failure, from the workers to the writer.
class Mailbox {
public:
    explicit Mailbox(std::chrono::milliseconds interval) : interval_(interval) {}

    void post(RunRecord record, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        emptied_.wait(lock, stop, [this] { return records_.size() < mostWaitingRecords; });
        records_.push_back(std::move(record));
        if (records_.size() == mostWaitingRecords / 2) {
            due_.notify_one();
        }
    }

    void countReuse() { ++reused_; }
    std::int64_t reused() const { return reused_; }

    void remark(const PlannedRun& run, const std::string& text) {
        const std::scoped_lock lock(mutex_);
        auto& first = remarks_.try_emplace(run.block, run.number, text).first->second;
        first = std::min(first, {run.number, text});
    }

    Names remarks() {
        const std::scoped_lock lock(mutex_);
        Names lines;
        for (const auto& [block, first] : remarks_) {
            lines.push_back(
                fmt::format("run {} ({} on {}): {}", first.first, block->agent, block->stage, first.second));
        }
        return lines;
    }

    void close(const std::exception_ptr& failure) {
        const std::scoped_lock lock(mutex_);
        failure_ = failure;
        open_ = false;
        due_.notify_one();
    }

    /// Waits until a commit is due. Returns false when these are the last records.
    bool collect(std::vector<RunRecord>& records) {
        std::unique_lock lock(mutex_);
        due_.wait_for(lock, interval_,
                      [this] { return !open_ || records_.size() >= mostWaitingRecords / 2; });
        records = std::exchange(records_, {});
        emptied_.notify_all();
        return open_;
    }

    /// Once it is closed.
    void rethrowFailure() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    std::mutex mutex_;
    std::condition_variable due_;
    std::condition_variable_any emptied_;
    std::vector<RunRecord> records_;
    std::map<const Block*, std::pair<std::int64_t, std::string>> remarks_;
    std::chrono::milliseconds interval_;
    std::atomic<std::int64_t> reused_ = 0;
    bool open_ = true;
    std::exception_ptr failure_;
};

/// Gives nothing unless the run is known.
std::optional<Settings> reuse(const Plan& plan, const PlannedRun& run, const KnownRuns* known,
                              Mailbox& mailbox, SweepControl& control) {
    std::optional<RunRecord> record =
        known != nullptr && control.waitWhilePaused() ? known->find(plan, run) : std::nullopt;
    if (!record) {
        return std::nullopt;
    }
    Settings row = record->row;
    mailbox.countReuse();
    mailbox.post(std::move(*record), control.token());
    return row;
}

std::optional<Settings> perform(const Plan& plan, const PlannedRun& run, Mailbox& mailbox,
                                SweepControl& control) {
    const std::optional<RunResult> result =
        control.waitWhilePaused() ? simulate(*run.stage, run.spec, control.token()) : std::nullopt;
    if (!result) {
        return std::nullopt;
    }
    RunRecord record = recordOf(plan, run, *result);
    Settings row = record.row;
    if (!result->remark.empty()) {
        mailbox.remark(run, result->remark);
    }
    mailbox.post(std::move(record), control.token());
    return row;
}

/// What a study has when its sweep begins.
struct Beginning {
    Beginning(const Plan& plan, const StudyReader& study, const Path& soFar)
        : shard(study.provenance().shard.value_or(Shard())),
          stored(plan.runCount() + 1),
          total(shard.size(plan.runCount())) {
        for (const std::int64_t number : study.runNumbers()) {
            stored.at(number) = 1;
        }
        if (plan.searches().empty()) {
            return;
        }
        if (shard.of == 1) {
            results = study.runs();
            return;
        }
        forEachDueRun(plan, soFar.empty() ? study.emptyTable() : StudyReader(soFar).runs(),
                      [this](const PlannedRun& run) {
                          if (shardOfSearchedRun(run.number, shard.of) == shard.number &&
                              stored[run.number] == 0) {
                              due.push_back(run);
                          }
                      });
        total = study.runCount() + std::ssize(due) +
                std::ranges::count_if(gridRunsOf(plan, shard),
                                      [this](std::int64_t run) { return stored[run] == 0; });
    }

    Shard shard;
    std::vector<std::uint8_t> stored; ///< by run; bytes, which threads can set side by side
    std::int64_t total;               ///< the runs that it will have
    RunTable results;                 ///< only if it makes whole searches
    std::vector<PlannedRun> due;      ///< otherwise, its part of their next generations
};

/// Where the runs need more costly things than are sure to be kept, puts those that share one together, so
/// that it is made once.
void gatherByCost(std::vector<std::int64_t>& numbers, const Plan& plan, const Names& costly) {
    std::map<std::pair<const Stage*, Settings>, std::size_t> places;
    std::vector<std::vector<std::int64_t>> groups;
    for (const std::int64_t number : numbers) {
        PlannedRun run = plan.run(number);
        std::erase_if(run.spec.settings, [&](const auto& entry) { return !contains(costly, entry.first); });
        const std::size_t place =
            places.try_emplace({run.stage, std::move(run.spec.settings)}, groups.size()).first->second;
        groups.resize(std::max(groups.size(), place + 1));
        groups[place].push_back(number);
    }
    if (groups.size() > (std::ranges::all_of(costly, isStageVariable) ? keptVariants : 1)) {
        numbers.clear();
        std::ranges::for_each(
            groups, [&](const auto& group) { std::ranges::copy(group, std::back_inserter(numbers)); });
    }
}

/// Hands each run that is not stored, and belongs to no search, to `perform`, until `stop` is requested.
/// Those that it gives a row for count as stored.
void workThroughGrids(const Plan& plan, Beginning& before, int threads, const Perform& perform,
                      const std::stop_token& stop) {
    constexpr std::size_t batchSize = 1 << 16;
    const CoarseFirstOrder order(plan.runCount());
    const std::int64_t end = before.shard.end(plan.runCount());
    for (std::int64_t index = before.shard.begin(plan.runCount()); index < end && !stop.stop_requested();) {
        std::vector<std::int64_t> batch;
        for (; index < end && batch.size() < batchSize; ++index) {
            if (before.stored[order[index]] == 0 && !plan.isSearched(order[index])) {
                batch.push_back(order[index]);
            }
        }
        if (const Names costly = plan.costlyParameters(); !costly.empty()) {
            gatherByCost(batch, plan, costly);
        }
        inParallel(threads, std::ssize(batch), [&](std::int64_t place) {
            before.stored[batch[place]] = perform(plan.run(batch[place])) ? 1 : 0;
            return !stop.stop_requested();
        });
    }
}

/// The known runs first, then the rest of the grids, and then each search.
void work(const Plan& plan, Beginning& before, Mailbox& mailbox, SweepControl& control,
          const SweepOptions& options) {
    const Perform reusing = [&](const PlannedRun& run) {
        return reuse(plan, run, options.known.get(), mailbox, control);
    };
    const Perform simulating = [&](const PlannedRun& run) { return perform(plan, run, mailbox, control); };
    if (options.known && !options.known->empty()) {
        workThroughGrids(plan, before, options.threads, reusing, control.token());
    }
    workThroughGrids(plan, before, options.threads, simulating, control.token());
    const Perform either = [&](const PlannedRun& run) {
        const std::optional<Settings> row = reusing(run);
        return row ? row : simulating(run);
    };
    if (before.shard.of > 1) {
        inParallel(options.threads, std::ssize(before.due),
                   [&](std::int64_t i) { return either(before.due[i]).has_value(); });
        return;
    }
    for (const PlannedSearch& search : plan.searches()) {
        runSearch(plan, search, before.results, options.threads, either, control.token());
    }
}

void store(Mailbox& mailbox, StudyWriter& study, const SweepControl& control, const SweepOptions& options,
           Progress& progress) {
    std::int64_t simulated = 0;
    std::chrono::duration<double> worked{};
    std::vector<RunRecord> records;
    for (bool more = true; more;) {
        const Clock::time_point began = Clock::now();
        more = mailbox.collect(records);
        study.append(records);
        progress.done += std::ssize(records);
        progress.remarks = mailbox.remarks();
        const bool isReusing = std::exchange(progress.reused, mailbox.reused()) != mailbox.reused();
        if (!control.paused() && !isReusing) {
            worked += Clock::now() - began;
            simulated += std::ssize(records);
        }
        if (simulated > 0) { // the order mixes slow and fast runs, so the mean so far holds
            progress.secondsLeft = worked.count() * static_cast<double>(progress.total - progress.done) /
                                   static_cast<double>(simulated);
        }
        if (options.onProgress) {
            options.onProgress(progress);
        }
    }
}

} // namespace

void SweepControl::setPaused(bool paused) {
    const std::scoped_lock lock(mutex_);
    paused_ = paused;
    resumed_.notify_all();
}

bool SweepControl::paused() const {
    const std::scoped_lock lock(mutex_);
    return paused_;
}

bool SweepControl::waitWhilePaused() {
    std::unique_lock lock(mutex_);
    resumed_.wait(lock, token(), [this] { return !paused_; });
    return !stop_.stop_requested();
}

RunRecord recordOf(const Plan& plan, const PlannedRun& run, const RunResult& result) {
    RunRecord record{.row = plan.row(run, result), .solution = compressed(result.solution)};
    if (plan.experiment().tracks) {
        std::ranges::transform(result.tracks, std::back_inserter(record.tracks), pack);
    }
    return record;
}

void writeStudy(const Path& study, const Plan& plan, std::span<const RunRecord> records) {
    PendingFile file(study);
    {
        StudyWriter writer(file.path(), plan);
        writer.append(records);
        writer.finish();
    }
    file.commit();
}

Progress runSweep(const Plan& plan, StudyWriter& study, SweepControl& control, const SweepOptions& options) {
    study.append({}); // starts the log, so that a reader who comes now cannot hold up the first commit
    Beginning before(plan, StudyReader(study.path()), options.soFar);
    Progress progress{.done = std::ranges::count(before.stored, 1), .total = before.total};
    Mailbox mailbox(study.isShard() ? shardCommitInterval : commitInterval);

    const std::jthread worker([&] {
        try {
            if (options.background) {
                lowerThreadPriority(); // the threads that it starts take this over
            }
            work(plan, before, mailbox, control, options);
            mailbox.close(nullptr);
        } catch (...) {
            mailbox.close(std::current_exception());
        }
    });
    try {
        store(mailbox, study, control, options, progress);
    } catch (...) {
        control.cancel();
        throw;
    }
    mailbox.rethrowFailure();
    return progress;
}

Plan planToResume(const StudyReader& study, const Worlds& worlds) {
    Plan plan = study.plan(worlds);
    requireFit(study, provenanceOf(plan), plan.schema(), "this Tiltlab");
    return plan;
}

} // namespace tiltlab
