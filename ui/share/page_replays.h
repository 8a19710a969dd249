// Packs runs for the page's player, as many as there is room for.
#pragma once

#include "core/study/replay.h"
#include "ui/share/replay_data.h"

namespace tiltlab::ui {

class PageReplays {
public:
    /// `room` is in bytes of the page.
    PageReplays(Path study, const Worlds& worlds, const Redactor& redact, double room);

    /// Adds those that it lacks, from the first on, until the room is used up.
    void add(std::vector<std::int64_t> runs, Detail detail);

    const QByteArray& parts() const { return parts_; }
    /// The runs in each part.
    const std::vector<std::vector<std::int64_t>>& contents() const { return contents_; }
    bool has(std::int64_t run) const { return kept_.contains(run); }
    std::int64_t count() const { return std::ssize(kept_); }
    /// Why some run could not be replayed; empty if all could.
    const std::string& failure() const { return failure_; }

private:
    struct Batch {
        std::vector<std::int64_t> runs;
        QByteArray part;
        SharedParts needs;
        std::string failure;
    };

    Batch pack(std::span<const std::int64_t> runs, Detail detail);
    bool keep(const Batch& batch);

    Path study_;
    Replayer replayer_;
    ReplayData data_;
    double room_;

    QByteArray parts_;
    std::set<std::string> keptParts_;
    std::set<std::int64_t> kept_;
    std::vector<std::vector<std::int64_t>> contents_;
    std::string failure_;
};

} // namespace tiltlab::ui
