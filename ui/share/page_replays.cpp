#include "ui/share/page_replays.h"

#include "core/base/cancellation.h"
#include "core/base/parallel.h"
#include "core/base/system.h"

namespace tiltlab::ui {

PageReplays::PageReplays(Path study, const Worlds& worlds, const Redactor& redact, double room)
    : study_(std::move(study)), replayer_(worlds), data_(redact), room_(room) {}

PageReplays::Batch PageReplays::pack(std::span<const std::int64_t> runs, Detail detail) {
    const StudyReader study(study_);
    Batch batch;
    PageJson replays = PageJson::object();
    for (const std::int64_t run : runs) {
        try {
            std::optional<Recording> stored =
                detail == Detail::Motion ? replayer_.fromStore(study, run) : std::nullopt;
            const Replay replay = stored ? Replay{std::move(*stored)} : replayer_.replay(study, run);
            replays[std::to_string(run)] =
                data_.of(replay, stored ? Track::stride : Track::stride / 2, detail, batch.needs);
            batch.runs.push_back(run);
        } catch (const std::runtime_error& error) {
            batch.failure = error.what();
        }
    }
    batch.part =
        packedPart("replays-" + std::to_string(batch.runs.empty() ? 0 : batch.runs.front()), replays);
    return batch;
}

bool PageReplays::keep(const Batch& batch) {
    failure_ = failure_.empty() ? batch.failure : failure_;
    QByteArray added = batch.part;
    for (const auto& [name, part] : batch.needs) {
        added += keptParts_.contains(name) ? QByteArray() : *part;
    }
    if (static_cast<double>(parts_.size() + added.size()) > room_) {
        return false;
    }
    if (!batch.runs.empty()) {
        parts_ += added;
        std::ranges::for_each(batch.needs, [this](const auto& need) { keptParts_.insert(need.first); });
        kept_.insert(batch.runs.begin(), batch.runs.end());
        contents_.push_back(batch.runs);
    }
    return true;
}

void PageReplays::add(std::vector<std::int64_t> runs, Detail detail) {
    constexpr std::size_t batchesAtOnce = 8;
    const std::size_t length = detail == Detail::Motion ? 24 : 1; // like runs pack better together
    std::erase_if(runs, [this](std::int64_t run) { return has(run); });
    for (std::span<const std::int64_t> rest = runs; !rest.empty();) {
        cancellationPoint();
        const std::span wave = rest.first(std::min(rest.size(), batchesAtOnce * length));
        rest = rest.subspan(wave.size());
        std::vector<Batch> batches((wave.size() + length - 1) / length);
        inParallel(availableProcessors(), std::ssize(batches), [&](std::int64_t index) {
            const std::span from = wave.subspan(index * length);
            batches[index] = pack(from.first(std::min(length, from.size())), detail);
            return true;
        });
        if (!std::ranges::all_of(batches, std::bind_front(&PageReplays::keep, this))) {
            return;
        }
    }
}

} // namespace tiltlab::ui
