#include "core/sweep/verify.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/study/replay.h"
#include "core/sweep/shard_runs.h"

#include <algorithm>
#include <atomic>
#include <future>

namespace tiltlab {

Verification verifyStudy(const Path& study, const Worlds& worlds, std::int64_t sample, SweepControl& control,
                         const SweepOptions& options, bool searchAgain) {
    StudyReader(study).requireSimulated();
    const std::vector<std::int64_t> stored = StudyReader(study).runNumbers();
    const std::int64_t total = std::min<std::int64_t>(sample, std::ssize(stored));
    if (total == 0) {
        return {};
    }
    // By number, since neighbours share their variant of a stage.
    const CoarseFirstOrder order(std::ssize(stored));
    std::vector<std::int64_t> chosen(total);
    std::ranges::generate(chosen,
                          [&, next = std::int64_t{0}]() mutable { return stored[order[next++] - 1]; });
    std::ranges::sort(chosen);
    Replayer replayer(worlds);
    Verification result;
    std::mutex noting;
    std::atomic<std::int64_t> done = 0;
    // Each batch opens a reader of its own. They are many, so that the threads end together.
    const std::int64_t batchSize = std::clamp<std::int64_t>(total / options.threads / 16, 1, 256);
    const auto checkBatch = [&](std::int64_t batch) {
        const CancellationScope scope(control.token());
        const StudyReader reader(study);
        for (std::int64_t i = batch * batchSize; i < std::min((batch + 1) * batchSize, total); ++i) {
            if (!control.waitWhilePaused()) {
                throw Cancelled();
            }
            const std::int64_t run = chosen[i];
            if (Discrepancy found = replayer.check(reader, run, searchAgain);
                found.inHash || !found.inResults.empty()) {
                const std::scoped_lock turn(noting);
                if (found.inHash) {
                    result.differing.push_back(run);
                } else {
                    result.altered.emplace(run, std::move(found.inResults));
                }
            }
            ++done;
        }
        return true;
    };

    std::future<void> checking = std::async(std::launch::async, [&] {
        inParallel(options.threads, (total + batchSize - 1) / batchSize, checkBatch);
    });
    while (checking.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready) {
        if (options.onProgress) {
            options.onProgress({done, total});
        }
    }
    try {
        checking.get();
    } catch (const Cancelled&) { // what has been checked so far still counts
        result.cancelled = true;
    }
    result.checked = done;
    std::ranges::sort(result.differing);

    if (!result.differing.empty()) {
        const StudyReader reader(study);
        const LoadedStage stage =
            replayer.stage(reader, reader.schema().blockOf(result.differing.front()).stage);
        result.likelyCause = likelyCauseOfMismatch(reader.provenance(), stage);
    }
    return result;
}

} // namespace tiltlab
