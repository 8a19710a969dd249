// The runs of a plan that earlier studies hold already. A run is a pure function, so one with the same stage,
// agent, values and seed need not be simulated again.
#pragma once

#include "core/study/study_reader.h"
#include "core/study/study_writer.h"

#include <mutex>
#include <unordered_map>

namespace tiltlab {

class KnownRuns {
public:
    /// Reads the studies, and keeps open those that have anything to give. Throws on a file that is no study.
    KnownRuns(const Plan& plan, const std::vector<Path>& studies);

    /// Why studies give nothing, where that could surprise.
    const Names& warnings() const { return warnings_; }
    /// How many of the plan's runs are known. Those of a search show only as it goes, and are not counted.
    std::int64_t count(const Plan& plan) const;
    /// The run as a study of the plan stores it, with its star and its note. Any thread may call.
    std::optional<RunRecord> find(const Plan& plan, const PlannedRun& run) const;
    /// Of the studies that give runs: their titles, and the first one's figures and notes that are on no run.
    StudyExtras extras() const;
    bool empty() const { return places_.empty(); }

private:
    /// What the runs of one of the plan's blocks share.
    struct Inputs {
        std::uint64_t hash = 0; ///< of the stage's files, the kind of agent and its file
        Parameters parameters;  ///< without a default where the stage's variant sets one
        Names metrics;
        PlannedRun first;
    };
    struct Earlier {
        std::unique_ptr<StudyReader> study;
        std::function<RunRecord(std::int64_t)> read;
    };
    struct Place {
        std::uint32_t study = 0;
        std::uint32_t run = 0;
    };

    static std::uint64_t keyOf(const Inputs& inputs, const Settings& settings, std::uint32_t seed);
    std::uint64_t keyOf(const Plan& plan, const PlannedRun& run) const;
    /// Returns why the study gives nothing, if that is worth saying.
    std::string add(const Plan& plan, std::unique_ptr<StudyReader> study);
    std::vector<std::pair<const Block*, const Inputs*>> matchingBlocks(const StudyReader& study) const;

    std::vector<Inputs> inputs_; ///< one for each block
    std::vector<Earlier> studies_;
    std::unordered_map<std::uint64_t, Place> places_;
    std::unordered_map<std::uint64_t, Notebook> notes_; ///< as of the run 1
    Names warnings_;
    mutable std::mutex reading_;
};

} // namespace tiltlab
