#include "core/sweep/sweep.h"

#include "core/base/parallel.h"
#include "core/study/fit.h"
#include "core/sweep/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <numbers>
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
    bool open_ = true;
    std::exception_ptr failure_;
};

std::optional<Settings> perform(const Plan& plan, const PlannedRun& run, Mailbox& mailbox,
                                SweepControl& control) {
    const std::optional<RunResult> result =
        control.waitWhilePaused() ? simulate(*run.stage, run.spec, control.token()) : std::nullopt;
    if (!result) {
        return std::nullopt;
    }
    Settings row = plan.row(run, *result);
    RunRecord record{row};
    if (plan.experiment().tracks) {
        std::ranges::transform(result->tracks, std::back_inserter(record.tracks), pack);
    }
    if (!result->remark.empty()) {
        mailbox.remark(run, result->remark);
    }
    mailbox.post(std::move(record), control.token());
    return row;
}

/// What a study has when its sweep begins.
struct Beginning {
    Beginning(const Plan& plan, const StudyReader& study)
        : shard(study.provenance().shard.value_or(Shard())), stored(plan.runCount() + 1) {
        for (const std::int64_t number : study.runNumbers()) {
            stored.at(number) = true;
        }
        if (!plan.searches().empty()) {
            results = study.runs();
        }
    }

    Shard shard;
    std::vector<bool> stored;
    RunTable results; ///< only if there is a search
};

/// The grids first, and then each search.
void work(const Plan& plan, const Beginning& before, int threads, const Perform& perform) {
    const CoarseFirstOrder order(plan.runCount());
    inParallel(threads, before.shard.size(plan.runCount()), [&](std::int64_t index) {
        const std::int64_t number = order[before.shard.begin(plan.runCount()) + index];
        return before.stored[number] || plan.isSearched(number) || perform(plan.run(number));
    });
    for (const PlannedSearch& search : plan.searches()) {
        runSearch(plan, search, before.results, threads, perform);
    }
}

void store(Mailbox& mailbox, StudyWriter& study, const SweepControl& control, const SweepOptions& options,
           Progress& progress) {
    const std::int64_t doneBefore = progress.done;
    std::chrono::duration<double> worked{};
    std::vector<RunRecord> records;
    for (bool more = true; more;) {
        const Clock::time_point began = Clock::now();
        more = mailbox.collect(records);
        study.append(records);
        progress.done += std::ssize(records);
        progress.remarks = mailbox.remarks();
        if (!control.paused()) {
            worked += Clock::now() - began;
        }
        if (progress.done > doneBefore) { // the order mixes slow and fast runs, so the mean so far holds
            progress.secondsLeft = worked.count() * static_cast<double>(progress.total - progress.done) /
                                   static_cast<double>(progress.done - doneBefore);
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

CoarseFirstOrder::CoarseFirstOrder(std::int64_t count)
    : count_(count), stride_(std::llround(static_cast<double>(count) / std::numbers::phi)) {
    // Steps of the golden ratio fill an interval most evenly; one with no common factor visits every run.
    while (std::gcd(stride_, count_) != 1) {
        ++stride_;
    }
}

void checkShardable(const Plan& plan) {
    if (!plan.searches().empty()) {
        const std::size_t agent = plan.searches().front().agent;
        throw InputError(
            plan.experiment().origin.at(fmt::format("agent.{}.search", agent)),
            "a search cannot be sharded, since each trial depends on those before it; sweep it whole");
    }
}

Progress runSweep(const Plan& plan, StudyWriter& study, SweepControl& control, const SweepOptions& options) {
    study.append({}); // starts the log, so that a reader who comes now cannot hold up the first commit
    const Beginning before(plan, StudyReader(study.path()));
    Progress progress{.done = std::ranges::count(before.stored, true),
                      .total = before.shard.size(plan.runCount())};
    Mailbox mailbox(study.isShard() ? shardCommitInterval : commitInterval);

    const std::jthread worker([&] {
        try {
            if (options.background) {
                lowerThreadPriority(); // the threads that it starts take this over
            }
            work(plan, before, options.threads,
                 [&](const PlannedRun& run) { return perform(plan, run, mailbox, control); });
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
