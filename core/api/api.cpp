#include "core/api/api.h"

#include "core/base/system.h"
#include "core/rolling/world/rolling_world.h"
#include "core/sweep/known_runs.h"
#include "core/tactics/tactics_world.h"

namespace tiltlab {

namespace {

void checkWhole(const char* name, std::optional<std::int64_t> value, double least, double most) {
    if (value) {
        Parameter{.name = name, .type = ValueType::Integer, .min = least, .max = most}.check(
            static_cast<double>(*value), {});
    }
}

/// A study's searches go on as they began, whether its experiment's file says `distinct` or not.
Plan searchingLike(const Plan& stored, const Plan& plan) {
    Experiment experiment = plan.experiment();
    for (const PlannedSearch& search : stored.searches()) {
        if (search.agent < experiment.agents.size() && experiment.agents[search.agent].searches()) {
            experiment.agents[search.agent].searchSpec->distinct =
                stored.experiment().agents[search.agent].searchSpec->distinct;
        }
    }
    return experiment == plan.experiment() ? plan : Plan(std::move(experiment), plan.stages());
}

} // namespace

const Worlds& worlds() {
    static const Worlds all{&rolling::world(), &tactics::world()};
    return all;
}

std::shared_ptr<const Stage> variantOf(const Stage& stage, const Names& assignments) {
    return stage.variant(parseAssignments(assignments, stage.parameters({})));
}

SingleRun::SingleRun(const RunRequest& request) {
    checkWhole("seed", request.seed, 0, UINT32_MAX);
    checkWhole("repeat", request.repeat, 1, maxRuns);
    const LoadedStage stage = loadStage(request.stage, worlds());
    Experiment experiment{.stages = {{request.stage}},
                          .repeats = request.repeat,
                          .measures = request.measures,
                          .agents = {{.kind = request.agent, .file = request.file}},
                          .origin = {.places = {{"agent.0.file", {"--file"}}, {"measures", {"--measure"}}}}};
    experiment.set = parseAssignments(request.assignments, parametersOf(experiment, {stage}));
    plan_ = std::make_shared<Plan>(std::move(experiment), std::vector{stage});
    planned_ = plan_->run(plan_->runCount());
    planned_.spec.seed = request.seed.value_or(planned_.spec.seed);
}

std::unique_ptr<Run> SingleRun::start(Recording* recording) const {
    return planned_.stage->start(planned_.spec, recording);
}

bool SweepSource::isStudyAsItIs() const {
    return assignments.empty() && !repeats && kindOf(name, worlds()) == FileKind::Study;
}

Plan SweepSource::plan() const {
    const std::optional<Plan> stored = kindOf(name, worlds()) == FileKind::Study
                                           ? std::optional(StudyReader(name).plan(worlds()))
                                           : std::nullopt;
    Experiment experiment = stored ? stored->experiment() : loadExperiment(name);
    std::vector<LoadedStage> stages = stored ? stored->stages() : loadStages(experiment, worlds());
    if (!assignments.empty()) {
        for (const auto& [parameter, value] :
             parseAssignments(assignments, parametersOf(experiment, stages))) {
            experiment.fix(parameter, value, {"--set"});
        }
    }
    checkWhole("repeats", repeats, 1, maxRuns);
    if (repeats) {
        experiment.repeats = *repeats;
        experiment.origin.places["repeats"] = {"--repeats"};
    }
    return {std::move(experiment), std::move(stages)};
}

Sweep::Sweep(Plan plan, SweepTarget target) : plan_(std::move(plan)), target_(std::move(target)) {

    resumeIfThere();
    warnings_ = plan_.checkVariants();
    known_ = std::make_shared<KnownRuns>(plan_, target_.reuse);
    std::ranges::copy(known_->warnings(), std::back_inserter(warnings_));
}

void Sweep::resumeIfThere() {
    if (std::error_code ignored; target_.force || !std::filesystem::exists(study(), ignored)) {
        return;
    }
    try {
        const StudyReader existing(study());
        Plan stored = planToResume(existing, worlds());
        if (const std::optional<std::string> difference =
                stored.differenceFrom(searchingLike(stored, plan_))) {
            throw InputError({study().string()},
                             "this is a study of another experiment: in it, " + *difference);
        }
        if (const std::optional<Shard> own = existing.provenance().shard; own != target_.shard) {
            throw InputError({study().string()},
                             own ? "this is shard " + own->text() : "this is a whole study, and no shard");
        }
        plan_ = std::move(stored);
        resumes_ = true;
    } catch (const InputError& error) {
        throw InputError(error.place(),
                         error.cause() + "; choose another name, or replace the file with --force");
    }
}

Sweep::Sweep(const Path& study)
    : plan_(planToResume(StudyReader(study), worlds())),
      target_{study},
      warnings_(plan_.checkVariants()),
      resumes_(true) {}

std::int64_t Sweep::countKnown() const {
    return known_ ? known_->count(plan_) : 0;
}

std::unique_ptr<StudyWriter> Sweep::open() const {
    if (resumes_) {
        return std::make_unique<StudyWriter>(study());
    }
    auto writer = std::make_unique<StudyWriter>(study(), plan_, target_.shard);
    auto [notebook, figures, titles] = known_->extras();
    if (!titles.given.empty()) {
        titles.add(plan_.titles());
        writer->setTitles(titles);
    }
    if (!figures.empty() || !notebook.empty()) {
        writer->setFigures(figures);
        writer->changeNotebook(notebook);
    }
    return writer;
}

Progress Sweep::run(StudyWriter& writer, SweepControl& control, const SweepOptions& options) const {
    SweepOptions reusing = options;
    reusing.known = known_;
    reusing.soFar = target_.soFar;
    Progress progress = runSweep(plan_, writer, control, reusing);
    progress.warning = writer.finish();
    return progress;
}

Sweep sweepOf(const SweepSource& source, SweepTarget target) {
    if (source.isStudyAsItIs() && target.shard) {
        target.soFar = source.name;
    }
    if (source.isStudyAsItIs() && target.study.empty() && !target.shard) {
        return target.reuse.empty()
                   ? Sweep(source.name)
                   : Sweep(source.plan(),
                           {source.name, false, StudyReader(source.name).provenance().shard, target.reuse});
    }
    return sweepOf(source.plan(), std::move(target), source.name);
}

Sweep sweepOf(Plan plan, SweepTarget target, const Path& source) {
    if (target.study.empty()) {
        throw InputError("say where the study goes, as in -o study.tiltlab");
    }
    if (target.force) {
        refuseToReplaceSources(target.study, target.reuse);
        refuseToReplaceSources(target.study, {source});
    }
    return {std::move(plan), std::move(target)};
}

void refuseToReplaceSources(const Path& study, const std::vector<Path>& sources) {
    for (const Path& source : sources) {
        if (std::error_code ignored; std::filesystem::equivalent(study, source, ignored)) {
            throw InputError({study.string()},
                             "this is what the new study is made from; choose another name");
        }
    }
}

int checkedThreads(std::optional<std::int64_t> threads) {
    checkWhole("threads", threads, 1, 1024);
    return static_cast<int>(threads.value_or(availableProcessors()));
}

} // namespace tiltlab
