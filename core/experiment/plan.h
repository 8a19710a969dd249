// An experiment joined with its loaded stages, checked, and able to give any run by its number.
#pragma once

#include "core/experiment/grid.h"
#include "core/experiment/library.h"
#include "core/experiment/planned_search.h"
#include "core/experiment/schema.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tiltlab {

struct PlannedRun {
    std::int64_t number = 0;
    std::int64_t repeat = 1;
    const Block* block = nullptr;
    const Stage* stage = nullptr;
    RunSpec spec;           ///< with a value for every parameter but those that its stage's variant sets
    std::int64_t trial = 0; ///< whose setting it has; a search gives it these two
    std::int64_t generation = 0;
};

/// It depends on nothing but these three, so that all settings meet the same noise and can be paired.
std::uint32_t runSeed(std::int64_t experimentSeed, const std::string& stage, std::int64_t repeat);

/// Of an experiment's stages or agents.
template <class Items>
Names labelsOf(const Items& items) {
    Names labels;
    for (const auto& item : items) {
        labels.push_back(item.name());
    }
    return labels;
}

class Plan {
public:
    /// `stages` has one for each of the experiment's. Throws on anything wrong with the experiment.
    Plan(Experiment experiment, std::vector<LoadedStage> stages);

    const Experiment& experiment() const { return experiment_; }
    const std::vector<LoadedStage>& stages() const { return stages_; }
    const World& world() const { return *stages_.front().world; }
    const Schema& schema() const { return schema_; }
    std::int64_t runCount() const { return schema_.plannedRuns(); }
    const std::vector<PlannedSearch>& searches() const { return searches_; }
    /// Whether the run is one of a search's, whose values that search has yet to give it.
    bool isSearched(std::int64_t number) const;
    /// The experiment's, and for what has no label: words for an agent's kind or file, and a stage's own
    /// name.
    Titles titles() const;
    /// The varied parameters for whose values something costly is made: a variant of a stage, or what an
    /// agent prepares.
    Names costlyParameters() const;
    /// Builds the variants that the runs need, for some seconds at most, and throws on one that is invalid.
    /// Returns the warnings on the stages and the titles.
    Names checkVariants() const;
    /// The texts of the agents' and the measures' files, as a study embeds them.
    const FileMap& agentFiles() const { return experiment_.origin.agentFiles; }

    /// Runs are numbered from 1 by stage, agent, setting and repeat, the last fastest. `chosen` are the
    /// values that a search gives the run.
    PlannedRun run(std::int64_t number, const Settings& chosen = {}) const;
    /// The run's value in each of the schema's columns, by their names.
    Settings row(const PlannedRun& run, const RunResult& result) const;

    /// The first thing in which this is another experiment than `other`, in words; nothing if they are one.
    std::optional<std::string> differenceFrom(const Plan& other) const;

private:
    struct Source {
        std::size_t stage = 0;
        std::size_t agent = 0;
        std::int64_t firstRepeat = 1; ///< later for a search's winner
        std::int64_t repeats = 1;
        bool isWinner = false; ///< of a search, scored again on fresh seeds
        std::shared_ptr<const Grid> grid;
        Names lacking;    ///< what the agent varies on other stages, and this one does not have
        Names dependents; ///< parameters whose defaults follow from what the agent varies
    };

    void checkStages() const;
    void addMeasures();
    void addAgents();
    void addBlocks();
    /// Gives it the part of the grid that its stage has.
    Source onItsStage(Source source, const std::shared_ptr<const Grid>& whole) const;
    void addBlock(Source source, const std::string& label, std::int64_t trials = 1);
    void addSearches();
    const Source& sourceOf(const Block& block) const { return sources_[&block - schema_.blocks.data()]; }
    /// The searches' winners come last.
    Names agentLabels() const;
    void addColumns();
    void addResultColumns();
    void addSearchColumns();
    void addSearchCells(Settings& row, const PlannedRun& run, bool succeeded) const;
    /// Titles that are of nothing in the study.
    Names idleTitles() const;

    Experiment experiment_;
    std::vector<LoadedStage> stages_;
    std::vector<std::shared_ptr<const AgentFile>> measures_;
    std::vector<std::shared_ptr<const Grid>> grids_;                  ///< one for each agent
    std::map<std::size_t, std::shared_ptr<const Grid>> winnersGrids_; ///< by agent
    std::vector<RunSpec> agents_; ///< the kind, the file and the measures of each
    std::vector<Source> sources_; ///< one for each block
    Parameters parameters_;       ///< those that any agent has
    std::vector<PlannedSearch> searches_;
    Schema schema_;
};

/// Loads the experiment's stages and plans it.
Plan planExperiment(const Experiment& experiment, const Worlds& worlds);

/// Every parameter that some agent of the experiment has on these stages.
Parameters parametersOf(const Experiment& experiment, const std::vector<LoadedStage>& stages);

} // namespace tiltlab
