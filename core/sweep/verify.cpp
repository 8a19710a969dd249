#include "core/sweep/verify.h"

#include "core/study/replay.h"

#include <algorithm>
#include <atomic>
#include <future>

namespace tiltlab {

Verification verifyStudy(const Path& study, const Worlds& worlds, std::int64_t sample, SweepControl& control,
                         const SweepOptions& options) {
    StudyReader(study).requireSimulated();
    const std::vector<std::int64_t> stored = StudyReader(study).runNumbers();
    const std::int64_t total = std::min<std::int64_t>(sample, std::ssize(stored));
    if (total == 0) {
        return {};
    }
    const CoarseFirstOrder order(std::ssize(stored));
    Replayer replayer(worlds);
    std::atomic<std::int64_t> next = 0;
    std::atomic<std::int64_t> done = 0;
    const auto check = [&] {
        const StudyReader reader(study);
        std::vector<std::int64_t> differing;
        for (std::int64_t index = next++; index < total && control.waitWhilePaused(); index = next++) {
            if (const std::int64_t run = stored[order[index] - 1]; !replayer.reproduces(reader, run)) {
                differing.push_back(run);
            }
            ++done;
        }
        return differing;
    };

    std::vector<std::future<std::vector<std::int64_t>>> workers(options.threads);
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, check); });
    Verification result;
    for (auto& worker : workers) {
        while (worker.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready) {
            if (options.onProgress) {
                options.onProgress({done, total});
            }
        }
        std::ranges::copy(worker.get(), std::back_inserter(result.differing));
    }
    result.checked = done;
    std::ranges::sort(result.differing);
    if (!result.differing.empty()) {
        const StudyReader reader(study);
        const LoadedStage stage =
            replayer.stage(reader, reader.schema().blockOf(result.differing.front()).stage);
        result.likelyCause = likelyCauseOfMismatch(reader.provenance(), stage.world->info());
    }
    return result;
}

} // namespace tiltlab
