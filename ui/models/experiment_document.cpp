#include "ui/models/experiment_document.h"

#include "core/base/system.h"
#include "core/experiment/agent_files.h"
#include "core/experiment/experiment_file.h"
#include "ui/base/edit.h"
#include "ui/base/strings.h"

namespace tiltlab::ui {
namespace {

bool isBuiltIn(const StageChoice& stage) {
    return contains(builtInStages(), stage.file);
}

void readAgentFiles(const Experiment& experiment, const World& world, Validation& validation) {
    for (std::size_t agent = 0; agent < experiment.agents.size(); ++agent) {
        try {
            if (const std::shared_ptr<const AgentFile> file = loadAgentFile(experiment, agent, world)) {
                std::shared_ptr<const AgentFile>& known = validation.agentFiles[file->name];
                known = known && known->text == file->text ? known : file;
            }
        } catch (const InputError&) {
            continue; // planning meets the same fault, and reports it
        }
    }
}

/// Adds what it has to load to `cache`.
Plan planFrom(const Experiment& experiment, const Worlds& worlds, StageCache& cache) {
    std::vector<LoadedStage> stages;
    for (const StageChoice& stage : experiment.stages) {
        const SourceLocation place{.field = "stages." + std::to_string(stages.size())};
        try {
            if (!cache.contains(stage.file)) {
                cache.emplace(stage.file, loadStage(stage.file, worlds, experiment.origin.folder));
            }
        } catch (const InputError& error) {
            throw InputError(place, error.what());
        }
        stages.push_back(cache.at(stage.file));
    }
    return {experiment, std::move(stages)};
}

} // namespace

ExperimentDocument::ExperimentDocument(Worlds worlds) : worlds_(std::move(worlds)) {
    settling_.setSingleShot(true);
    settling_.setInterval(150);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    // A file that is replaced, and not overwritten, shows only as a change of its folder.
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &settling_, qOverload<>(&QTimer::start));
    connect(&settling_, &QTimer::timeout, this, &ExperimentDocument::check);
}

void ExperimentDocument::reset(Experiment experiment, const Path& file, StageCache embedded) {
    // Paths are kept whole while editing, so that saving in another folder changes nothing but the text.
    for (StageChoice& stage : experiment.stages) {
        if (!isBuiltIn(stage) && !embedded.contains(stage.file)) {
            stage.file =
                std::filesystem::absolute(experiment.origin.folder / stage.file).lexically_normal().string();
        }
    }
    for (AgentSetup& agent : experiment.agents) {
        if (!agent.file.empty() && !contains(builtInExamples(), agent.file) &&
            !experiment.origin.agentFiles.contains(agent.file)) {
            agent.file =
                std::filesystem::absolute(experiment.origin.folder / agent.file).lexically_normal().string();
        }
    }
    experiment.origin = {.agentFiles = experiment.origin.agentFiles}; // its lines will not hold after an edit
    file_ = file;
    embedded_ = std::move(embedded);
    validation_ = {.stages = embedded_};
    undoStack_.clear();
    apply(experiment, false);
    emit fileChanged();
}

void ExperimentDocument::save(const Path& file) {
    if (!validation_.error.empty() && !checking()) {
        throw InputError("the experiment cannot be saved until this is mended: " + validation_.error);
    }
    const Path folder = std::filesystem::absolute(file).parent_path();
    Experiment saved = experiment_;
    const auto shorten = [&](std::string& path) {
        path = Path(path).is_absolute() ? Path(path).lexically_proximate(folder).string() : path;
    };
    std::ranges::for_each(saved.stages, shorten, &StageChoice::file);
    std::ranges::for_each(saved.agents, shorten, &AgentSetup::file);
    writeFile(file, experimentText(saved));
    file_ = file;
    undoStack_.setClean();
    emit fileChanged();
}

void ExperimentDocument::reloadStages() {
    validation_.stages = embedded_;
    apply(experiment_, false);
}

void ExperimentDocument::edit(const QString& description, const Change& change) {
    Experiment after = experiment_;
    change(after);
    if (after != experiment_) {
        push(description, std::move(after), false);
    }
}

void ExperimentDocument::type(const QString& field, const Change& change) {
    Experiment after = experiment_;
    change(after);
    push(tr("Change %1").arg(field), std::move(after), true);
}

void ExperimentDocument::push(const QString& description, Experiment after, bool typed) {
    undoStack_.push(new Edit<Experiment>(description, experiment_, std::move(after), typed,
                                         std::bind_front(&ExperimentDocument::apply, this)));
}

void ExperimentDocument::watchAgentFiles() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    for (const AgentSetup& agent : experiment_.agents) {
        for (const Path& path : {Path(agent.file), Path(agent.file).parent_path()}) {
            if (std::error_code error; path.is_absolute() && std::filesystem::exists(path, error)) {
                watcher_.addPath(qs(path.string()));
            }
        }
    }
}

void ExperimentDocument::apply(const Experiment& experiment, bool shownAlready) {
    experiment_ = experiment;
    check();
    if (!shownAlready) {
        emit reshaped();
    }
}

void ExperimentDocument::check() {
    using Checked = std::pair<Validation, std::shared_ptr<const Plan>>;
    watchAgentFiles();
    const auto judge = [experiment = experiment_, worlds = worlds_, world = &world(),
                        cache = validation_.stages,
                        files = validation_.agentFiles](const std::stop_token& /*stop*/) {
        Checked checked{{.stages = cache, .agentFiles = files}, nullptr};
        auto& [validation, plan] = checked;
        readAgentFiles(experiment, *world, validation);
        try {
            plan = std::make_shared<Plan>(planFrom(experiment, worlds, validation.stages));
            validation.runs = plan->runCount();
            validation.warnings = plan->warnings();
        } catch (const InputError& error) {
            const SourceLocation& place = error.place();
            validation.error = located({Path(place.file).filename().string(), place.line}, error.cause());
            validation.field = error.place().field;
        }
        return checked;
    };
    estimating_.cancel();
    checking_.start(judge, [this](Checked checked) {
        const bool sameFiles = checked.first.agentFiles == validation_.agentFiles;
        const auto shape = [this] {
            return std::pair(&world(), namesOf(parameters(world().info().agents.front().name)));
        };
        const auto before = shape();
        validation_ = std::move(checked.first);
        if (!sameFiles || shape() != before) {
            emit reshaped();
        }
        if (!sameFiles) {
            emit agentFilesChanged();
        }
        emit validationChanged();
        if (const std::shared_ptr<const Plan> plan = checked.second) {
            estimating_.start(
                [plan](const std::stop_token& stop) {
                    return estimateSweep(*plan, availableProcessors(), stop);
                },
                [this](std::optional<Estimate> estimate) {
                    validation_.estimate = estimate;
                    emit validationChanged();
                });
        }
    });
}

const World& ExperimentDocument::world() const {
    for (const StageChoice& stage : experiment_.stages) {
        if (validation_.stages.contains(stage.file)) {
            return *validation_.stages.at(stage.file).world;
        }
    }
    return *worlds_.front();
}

Parameters ExperimentDocument::parameters(const std::string& agent, const std::string& file) const {
    const AgentInfo* known = findNamed(world().info().agents, agent);
    Parameters all =
        validation_.agentFiles.contains(file) ? validation_.agentFiles.at(file)->parameters : Parameters();
    addNew(all, known != nullptr ? known->parameters : Parameters());
    addNew(all, world().info().parameters);
    for (const StageChoice& choice : experiment_.stages) {
        if (const auto loaded = validation_.stages.find(choice.file);
            known != nullptr && loaded != validation_.stages.end() && loaded->second.world == &world()) {
            addNew(all, loaded->second.stage->parameters(agent));
        }
    }
    return all;
}

std::function<Plan()> ExperimentDocument::planner() const {
    return [experiment = experiment_, worlds = worlds_, embedded = embedded_] {
        StageCache cache = embedded;
        return planFrom(experiment, worlds, cache);
    };
}

} // namespace tiltlab::ui
