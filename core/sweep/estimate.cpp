#include "core/sweep/estimate.h"

#include "core/base/cancellation.h"
#include "core/study/track_codec.h"
#include "core/sweep/shard_runs.h"
#include "core/sweep/sweep.h"

#include <algorithm>
#include <chrono>

namespace tiltlab {

namespace {

/// Tries two repeats of the first and the last setting of a few blocks, the last block among them.
bool repeatsAreCopies(const Plan& plan) {
    constexpr std::size_t mostBlocks = 6;
    const std::vector<Block>& blocks = plan.schema().blocks;
    const auto areCopies = [&](std::int64_t number) {
        PlannedRun run = plan.run(number);
        const std::uint64_t hash = simulate(*run.stage, run.spec).hash;
        run.spec.seed = runSeed(plan.experiment().seed, run.block->stage, run.repeat + 1);
        return simulate(*run.stage, run.spec).hash == hash;
    };
    for (std::size_t back = 0; back < std::min(mostBlocks, blocks.size()); ++back) {
        const Block& block = blocks[blocks.size() - 1 - back];
        if (!areCopies(block.firstRun + block.runs - 1) || !areCopies(block.firstRun)) {
            return false;
        }
    }
    return true;
}

} // namespace

std::optional<Estimate> estimateSweep(const Plan& plan, int threads, const std::stop_token& stop) {
    constexpr double sampleSeconds = 0.1;
    // SQLite's overheads, as measured on the weight study.
    constexpr double emptyStudyBytes = 50'000;
    constexpr double cellBytes = 8.5;
    constexpr double trackBytes = 32;

    const auto began = std::chrono::steady_clock::now();
    const CoarseFirstOrder order(plan.runCount());
    Estimate sample;
    std::int64_t sampled = 0;
    while (sampled < plan.runCount() && sample.seconds < sampleSeconds) {
        const PlannedRun run = plan.run(order[sampled++]);
        const std::optional<RunResult> result = simulate(*run.stage, run.spec, stop);
        if (!result) {
            return std::nullopt;
        }
        sample.bytes += cellBytes * static_cast<double>(plan.schema().columns.size());
        for (const Track& track : result->tracks) {
            sample.bytes +=
                plan.experiment().tracks ? trackBytes + static_cast<double>(pack(track).bytes.size()) : 0;
        }
        sample.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    }

    const double scale = static_cast<double>(plan.runCount()) / static_cast<double>(sampled);
    Estimate whole{sample.seconds * scale /
                       static_cast<double>(std::min<std::int64_t>(threads, plan.runCount())),
                   emptyStudyBytes + sample.bytes * scale};
    for (const LoadedStage& stage : plan.stages()) {
        for (const auto& [path, bytes] : stage.source->files) {
            whole.bytes += static_cast<double>(bytes.size());
        }
    }
    try {
        const CancellationScope scope(stop);
        whole.repeatsAreCopies = plan.experiment().repeats > 1 && repeatsAreCopies(plan);
    } catch (const Cancelled&) {
        return std::nullopt;
    }
    return whole;
}

} // namespace tiltlab
