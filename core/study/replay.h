// Brings a stored run back to life, and never passes off a different run as the stored one.
#pragma once

#include "core/study/study_reader.h"

#include <cstdint>
#include <map>
#include <mutex>
#include <string>

namespace tiltlab {

struct Replay {
    Recording recording;
    Settings row; ///< as stored
    RunSpec spec;
    /// Empty when the simulation gave all that is stored. Otherwise it says why not, and what `recording` is.
    std::string mismatch;
    std::string remark; ///< as in RunResult
};

/// How a run that is simulated again differs from the stored one.
struct Discrepancy {
    bool inHash = false;
    std::string inResults; ///< the first outcome, metric or track that differs, in words; empty if none does
};

/// Keeps the stages that it has loaded from one study. Any thread may call.
class Replayer {
public:
    explicit Replayer(Worlds worlds) : worlds_(std::move(worlds)) {}

    /// If the hash differs the recording is the stored track. Throws when there is none to fall back on.
    Replay replay(const StudyReader& study, std::int64_t run);
    /// The same from its stored tracks, which is far quicker, if those hold all that moves. It has no layers,
    /// series or events, and its balls do not spin.
    std::optional<Recording> fromStore(const StudyReader& study, std::int64_t run);

    /// An agent that searches plays what it found, unless it is to `searchAgain`.
    Discrepancy check(const StudyReader& study, std::int64_t run, bool searchAgain = false);

    LoadedStage stage(const StudyReader& study, const std::string& name);

private:
    Discrepancy compare(const StudyReader& study, std::int64_t run, const Settings& row,
                        const RunResult& result);
    bool keepsTracks(const StudyReader& study);

    Worlds worlds_;
    std::mutex mutex_;
    std::map<std::string, LoadedStage> stages_;
    std::optional<bool> keepsTracks_;
};

/// Why this program's runs may differ from the study's.
std::string likelyCauseOfMismatch(const Provenance& study, const LoadedStage& stage);

} // namespace tiltlab
