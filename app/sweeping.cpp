#include "app/sweeping.h"

#include "app/console.h"
#include "core/base/system.h"

#include <fmt/format.h>

#include <iostream>

namespace tiltlab::app {

void SweepSource::declareOverrides(Command& command) {
    command.repeated("--set", assignments, "NAME=VALUE", "Fix a parameter for every agent");
    command.integer("--repeats", repeats, 1, maxRuns, "Run each setting this often");
}

Plan SweepSource::plan(const Worlds& worlds) const {
    const std::optional<Plan> stored = kindOf(name, worlds) == FileKind::Study
                                           ? std::optional(StudyReader(name).plan(worlds))
                                           : std::nullopt;
    Experiment experiment = stored ? stored->experiment() : loadExperiment(name);
    std::vector<LoadedStage> stages = stored ? stored->stages() : loadStages(experiment, worlds);
    if (!assignments.empty()) {
        for (const auto& [parameter, value] :
             parseAssignments(assignments, parametersOf(experiment, stages))) {
            experiment.fix(parameter, value, {"--set"});
        }
    }
    if (repeats) {
        experiment.repeats = *repeats;
        experiment.origin.places["repeats"] = {"--repeats"};
    }
    return {std::move(experiment), std::move(stages)};
}

void SweepTarget::declare(Command& command) {
    command.text("-o,--output", output, "STUDY",
                 "The study to make, or to resume if it is of this experiment");
    command.integer("--threads", threads, 1, 1024, "Worker threads; by default one for each processor");
    command.flag("--force", force, "Replace the file that is there");
}

int SweepTarget::threadCount() const {
    return static_cast<int>(threads.value_or(availableProcessors()));
}

SweepJob SweepTarget::jobFor(Plan plan, const Path& source, const Worlds& worlds) const {
    std::error_code ignored;
    if (output.empty()) {
        throw InputError("say where the study goes, as in -o study.tiltlab");
    }
    if (force) {
        refuseToOverwrite(output, force, {source.string()});
    }
    if (force || !std::filesystem::exists(output, ignored)) {
        return {std::move(plan), output};
    }
    try {
        Plan stored = planToResume(StudyReader(output), worlds);
        if (const std::optional<std::string> difference = stored.differenceFrom(plan)) {
            throw InputError({output}, "this is a study of another experiment: in it, " + *difference);
        }
        if (const std::optional<Shard> own = StudyReader(output).provenance().shard; own != shard) {
            throw InputError({output},
                             own ? "this is shard " + own->text() : "this is a whole study, and no shard");
        }
        return {std::move(stored), output, true};
    } catch (const InputError& error) {
        throw InputError(error.place(),
                         error.cause() + "; choose another name, or replace the file with --force");
    }
}

bool SweepTarget::sweep(const SweepJob& job) const {
    std::ranges::for_each(job.plan.warnings(), warn);
    catchInterrupts();
    const auto study = job.resumes ? std::make_unique<StudyWriter>(job.study)
                                   : std::make_unique<StudyWriter>(job.study, job.plan, shard);
    SweepControl control;
    const Progress progress = runSweep(job.plan, *study, control, withProgressBar(threadCount(), control));
    warn(study->finish());
    std::ranges::for_each(progress.remarks, warn);
    if (!progress.complete()) {
        std::cerr << fmt::format(
            "tiltlab: interrupted with {} of {} stored; this resumes: tiltlab sweep {}\n",
            withThousands(progress.done), counted(progress.total, "run"), shellWord(job.study.string()));
    }
    return progress.complete();
}

} // namespace tiltlab::app
