#include "core/environment/episode_study.h"

#include "core/sweep/sweep.h"
#include "core/world/controls_file.h"

#include <fmt/format.h>

#include <sstream>

namespace tiltlab {

void storeEpisodes(const std::shared_ptr<const Environment>& environment,
                   std::span<const EpisodeState> episodes, const std::string& label, const Path& study) {
    const LoadedStage& stage = environment->stage();
    Experiment experiment{.name = fmt::format("{} on {}", label, stemOf(stage.source->entry)),
                          .stages = {{stage.source->entry}},
                          .set = environment->settings()};
    std::map<std::uint32_t, std::size_t> uses;
    std::vector<std::vector<std::uint64_t>> hashes; // by agent
    for (const auto& [history, hash, shortcut] : episodes) {
        const std::size_t index = uses[history.seed]++;
        const bool isNew = index == experiment.agents.size();
        if (isNew) {
            experiment.agents.push_back(
                {.kind = recordedAgentInfo().name,
                 .label = index == 0 ? label : fmt::format("{} ({})", label, index + 1),
                 .file = fmt::format("controls-{}.csv", index + 1)});
            hashes.emplace_back();
        }
        AgentSetup& agent = experiment.agents[index];
        agent.episodes.push_back({history.seed, history.settings});
        hashes[index].push_back(hash);

        std::vector<ActionValues> controls;
        Episode episode(environment, {history.seed, history.settings});
        episode.catchUp(history.actions, &controls);
        Parameters parts = episode.run().actions(); // a learner leaves off those that only some runs have
        parts.resize(controls.empty() ? parts.size() : controls.front().size());
        std::ostringstream rows;
        writeControlsOfSeed(rows, parts, controls, history.seed, isNew);
        experiment.origin.agentFiles[agent.file] += rows.str();
    }

    const Plan plan(experiment, {stage});
    std::vector<RunRecord> records;
    for (const std::vector<std::uint64_t>& ofAgent : hashes) {
        for (const std::uint64_t hash : ofAgent) {
            const PlannedRun run = plan.run(std::ssize(records) + 1);
            const RunResult result = simulate(*run.stage, run.spec);
            if (result.hash != hash) {
                throw InputError(fmt::format(
                    "the episode with the seed {} goes otherwise in this environment", run.spec.seed));
            }
            records.push_back(recordOf(plan, run, result));
        }
    }
    writeStudy(study, plan, records);
}

} // namespace tiltlab
