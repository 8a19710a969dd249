#include "core/sweep/attempts.h"

#include "core/sweep/sweep.h"
#include "core/world/controls_file.h"

#include <fmt/core.h>

#include <sstream>

namespace tiltlab {
namespace {

/// Those that a recorded run has, and that say anything.
Settings telling(const Venue& venue) {
    const Names variable = venue.stage.stage->variableDefaults();
    Settings settings;
    for (const Parameter& parameter :
         parametersOf(*venue.stage.stage, {.agent = recordedAgentInfo().name, .measures = venue.measures})) {
        const auto given = venue.settings.find(parameter.name);
        if (given != venue.settings.end() &&
            (given->second != parameter.byDefault || isStageVariable(parameter.name) ||
             contains(variable, parameter.name))) {
            settings.insert(*given);
        }
    }
    addOverrides(settings, *venue.stage.stage, {.settings = venue.settings});
    return settings;
}

} // namespace

RunSpec Venue::specOf(std::int64_t repeat, const std::string& helper) const {
    return {helper, telling(*this), runSeed(seed, label, repeat)};
}

std::vector<ActionValues> actionsUntil(const Stage& stage, const RunSpec& spec, int frame) {
    Recording recording;
    const std::unique_ptr<Run> run = stage.start(spec, &recording);
    std::vector<ActionValues> actions;
    while (!run->hasEnded() && run->step() && recording.lastFrame <= frame) {
        std::ranges::move(run->lastActions(), std::back_inserter(actions));
    }
    return actions;
}

Attempts::Attempts(Venue venue, std::string player, Path study, bool sameSeed)
    : venue_(std::move(venue)), player_(std::move(player)), study_(std::move(study)), sameSeed_(sameSeed) {
    experiment_ = {.name = fmt::format("{} on {}", player_, venue_.label),
                   .stages = {{venue_.stage.source->entry, venue_.label}},
                   .firstRepeat = venue_.firstRepeat,
                   .seed = venue_.seed,
                   .set = telling(venue_)};
    for (const std::shared_ptr<const AgentFile>& measure : venue_.measures) {
        experiment_.measures.push_back(measure->name);
        experiment_.origin.agentFiles[measure->name] = measure->text;
    }
}

Settings Attempts::add(const Parameters& declared, std::span<const ActionValues> actions) {
    const bool isNewAgent = sameSeed_ || experiment_.agents.empty();
    if (isNewAgent) {
        const std::size_t number = experiment_.agents.size() + 1;
        experiment_.agents.push_back(
            {.kind = recordedAgentInfo().name,
             .label = number == 1 ? player_ : fmt::format("{} ({})", player_, number),
             .file = fmt::format("controls-{}.csv", number)});
    } else {
        ++experiment_.repeats;
    }
    const std::uint32_t seed = venue_.specOf(venue_.firstRepeat + experiment_.repeats - 1).seed;
    std::ostringstream rows;
    writeControlsOfSeed(rows, declared, actions, seed, isNewAgent);
    experiment_.origin.agentFiles[experiment_.agents.back().file] += rows.str();

    const Plan plan(experiment_, {venue_.stage});
    while (std::ssize(records_) < plan.runCount()) {
        const PlannedRun run = plan.run(std::ssize(records_) + 1);
        records_.push_back(recordOf(plan, run, simulate(*run.stage, run.spec)));
    }
    writeStudy(study_, plan, records_);
    return records_.back().row;
}

} // namespace tiltlab
