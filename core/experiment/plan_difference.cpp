// Whether two plans are one experiment, which resuming and merging need to know.
#include "core/experiment/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace tiltlab {
namespace {

std::optional<std::string> differenceOfRuns(const PlannedRun& run, const PlannedRun& other) {
    for (const auto& [name, value] : run.spec.settings) {
        const auto found = other.spec.settings.find(name);
        if (found == other.spec.settings.end() || found->second != value) {
            return fmt::format("{} of agent '{}' is {}, not {}", name, run.block->agent, toText(value),
                               found == other.spec.settings.end() ? "absent" : toText(found->second));
        }
    }
    for (const auto& [name, value] : other.spec.settings) {
        if (!run.spec.settings.contains(name)) {
            return fmt::format("{} of agent '{}' is the stage's own, not {}", name, run.block->agent,
                               toText(value));
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> Plan::differenceFrom(const Plan& other) const {
    const auto facts = [](const Plan& plan) {
        const Experiment& experiment = plan.experiment_;
        Names blocks;
        for (const Block& block : plan.schema_.blocks) {
            blocks.push_back(fmt::format("{} {} on {}", block.runs, block.kind, block.stage));
        }
        return std::vector<std::pair<std::string, std::string>>{
            {"the stages are", joined(labelsOf(experiment.stages))},
            {"the agents are", joined(labelsOf(experiment.agents))},
            {"the number of measures is", std::to_string(experiment.measures.size())},
            {"repeats is", std::to_string(experiment.repeats)},
            {"first_repeat is", std::to_string(experiment.firstRepeat)},
            {"seed is", std::to_string(experiment.seed)},
            {"tracks is", toText(experiment.tracks)},
            {"the number of runs is", withThousands(plan.runCount())},
            {"the runs are", joined(blocks, " + ")}};
    };
    const auto mine = facts(*this);
    const auto theirs = facts(other);
    if (const auto [a, b] = std::ranges::mismatch(mine, theirs); a != mine.end()) {
        return fmt::format("{} {}, not {}", a->first, a->second, b->second);
    }
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        if (stages_[i].source->files != other.stages_[i].source->files) {
            return fmt::format("the files of stage '{}' differ", experiment_.stages[i].name());
        }
    }
    for (std::size_t i = 0; i < measures_.size(); ++i) {
        if (measures_[i]->text != other.measures_[i]->text) {
            return fmt::format("the measure '{}' differs", measures_[i]->name);
        }
    }
    for (std::size_t i = 0; i < agents_.size(); ++i) {
        const auto& [own, others] = std::tie(agents_[i].file, other.agents_[i].file);
        if (own && others && own->text != others->text) {
            return fmt::format("the file of agent '{}' differs", experiment_.agents[i].name());
        }
        if ((experiment_.agents[i].searches() || other.experiment_.agents[i].searches()) &&
            experiment_.agents[i].searchSpec != other.experiment_.agents[i].searchSpec) {
            return fmt::format("the search of agent '{}' differs", experiment_.agents[i].name());
        }
    }
    if (experiment_.set == other.experiment_.set && experiment_.sweep == other.experiment_.sweep &&
        experiment_.agents == other.experiment_.agents) {
        return std::nullopt;
    }
    // Written differently, the two may still resolve to the same values.
    for (std::int64_t number = 1; number <= runCount(); number += sourceOf(schema_.blockOf(number)).repeats) {
        if (auto difference = differenceOfRuns(run(number), other.run(number))) {
            return difference;
        }
    }
    return std::nullopt;
}

} // namespace tiltlab
