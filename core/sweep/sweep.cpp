#include "core/sweep/sweep.h"

#include "core/study/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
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

/// A kill loses at most this much finished work.
constexpr std::chrono::milliseconds commitInterval{250};
/// Workers wait when the disk falls this far behind, which bounds memory.
constexpr std::size_t mostWaitingRecords = 4096;

/// Carries finished runs, and the first failure, from the workers to the writer.
class Mailbox {
public:
    explicit Mailbox(int workers) : working_(workers) {}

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

    void leave(const std::exception_ptr& failure) {
        const std::scoped_lock lock(mutex_);
        failure_ = failure_ ? failure_ : failure;
        --working_;
        due_.notify_one();
    }

    /// Waits until a commit is due. Returns false when these are the last records.
    bool collect(std::vector<RunRecord>& records) {
        std::unique_lock lock(mutex_);
        due_.wait_for(lock, commitInterval,
                      [this] { return working_ == 0 || records_.size() >= mostWaitingRecords / 2; });
        records = std::exchange(records_, {});
        emptied_.notify_all();
        return working_ > 0;
    }

    /// Once all workers have left.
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
    int working_;
    std::exception_ptr failure_;
};

/// Hands out each run that is not yet stored, once.
class Agenda {
public:
    Agenda(std::int64_t total, const std::vector<std::int64_t>& stored)
        : order_(total), total_(total), stored_(total + 1) {
        for (const std::int64_t number : stored) {
            stored_.at(number) = true;
        }
    }

    std::optional<std::int64_t> next() {
        for (std::int64_t index = next_++; index < total_; index = next_++) {
            if (!stored_[order_[index]]) {
                return order_[index];
            }
        }
        return std::nullopt;
    }

private:
    CoarseFirstOrder order_;
    std::int64_t total_;
    std::vector<bool> stored_;
    std::atomic<std::int64_t> next_ = 0;
};

void work(const Plan& plan, Agenda& agenda, Mailbox& mailbox, SweepControl& control) {
    const std::stop_token stop = control.token();
    while (control.waitWhilePaused()) {
        const std::optional<std::int64_t> number = agenda.next();
        if (!number) {
            return;
        }
        const PlannedRun run = plan.run(*number);
        if (const std::optional<RunResult> result = simulate(*run.stage, run.spec, stop)) {
            RunRecord record{plan.row(run, *result)};
            if (plan.experiment().tracks) {
                std::ranges::transform(result->tracks, std::back_inserter(record.tracks), pack);
            }
            if (!result->remark.empty()) {
                mailbox.remark(run, result->remark);
            }
            mailbox.post(std::move(record), stop);
        }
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

Progress runSweep(const Plan& plan, StudyWriter& study, SweepControl& control, const SweepOptions& options) {
    study.append({}); // starts the log, so that a reader who comes now cannot hold up the first commit
    const std::vector<std::int64_t> stored = StudyReader(study.path()).runNumbers();
    Progress progress{.done = std::ssize(stored), .total = plan.runCount()};
    Agenda agenda(plan.runCount(), stored);
    Mailbox mailbox(options.threads);

    std::vector<std::jthread> workers;
    try {
        for (int i = 0; i < options.threads; ++i) {
            workers.emplace_back([&] {
                try {
                    if (options.background) {
                        lowerThreadPriority();
                    }
                    work(plan, agenda, mailbox, control);
                    mailbox.leave(nullptr);
                } catch (...) {
                    control.cancel();
                    mailbox.leave(std::current_exception());
                }
            });
        }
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
    const WorldInfo& world = plan.world().info();
    if (study.provenance().simulationVersion != world.simulationVersion) {
        throw InputError({study.path().string()}, "its runs and new ones would not match, since " +
                                                      likelyCauseOfMismatch(study.provenance(), world));
    }
    return plan;
}

} // namespace tiltlab
