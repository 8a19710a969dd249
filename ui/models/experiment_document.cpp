#include "ui/models/experiment_document.h"

#include "core/base/system.h"
#include "core/experiment/agent_files.h"
#include "core/experiment/experiment_file.h"
#include "core/sweep/known_runs.h"
#include "ui/base/edit.h"
#include "ui/base/strings.h"

namespace tiltlab::ui {
namespace {

bool isBuiltIn(const StageChoice& stage) {
    return contains(builtInStages(), stage.file);
}

void readAgentFiles(const Experiment& experiment, const World& world, Validation& validation) {
    const std::size_t agents = experiment.agents.size();
    for (std::size_t index = 0; index < agents + experiment.measures.size(); ++index) {
        try {
            if (const std::shared_ptr<const AgentFile> file =
                    index < agents ? loadAgentFile(experiment, index, world)
                                   : loadMeasure(experiment, index - agents, world)) {
                std::shared_ptr<const AgentFile>& known = validation.agentFiles[file->name];
                known = known && known->text == file->text ? known : file;
            }
        } catch (const InputError&) {
            continue; // planning meets the same fault, and reports it
        }
    }
}

/// Forgets the stages whose text is no longer that on the disk.
void dropStale(StageCache& cache, const StageCache& embedded) {
    std::erase_if(cache, [&](const auto& entry) {
        const auto& [file, loaded] = entry;
        if (embedded.contains(file) || !Path(file).is_absolute() ||
            !contains({".toml", ".lua"}, suffixOf(file))) {
            return false;
        }
        FileSource disk("");
        return !disk.exists(file) || disk.read(file) != loaded.source->files.at(loaded.source->entry);
    });
}

std::vector<const Stage*> stagesIn(const StageCache& cache) {
    std::vector<const Stage*> stages;
    for (const auto& [file, loaded] : cache) {
        stages.push_back(loaded.stage.get());
    }
    return stages;
}

/// The names of the agents' and the measures' files.
std::vector<std::string*> scriptsOf(Experiment& experiment) {
    std::vector<std::string*> names;
    names.reserve(experiment.agents.size() + experiment.measures.size());
    for (AgentSetup& agent : experiment.agents) {
        names.push_back(&agent.file);
    }
    for (std::string& measure : experiment.measures) {
        names.push_back(&measure);
    }
    return names;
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
    for (std::string* script : scriptsOf(experiment)) {
        if (!script->empty() && !contains(builtInExamples(), *script) &&
            !contains(builtInMeasures(), *script) && !experiment.origin.agentFiles.contains(*script)) {
            *script =
                std::filesystem::absolute(experiment.origin.folder / *script).lexically_normal().string();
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
    std::ranges::for_each(scriptsOf(saved), [&](std::string* script) { shorten(*script); });
    writeFile(file, experimentText(saved));
    file_ = file;
    undoStack_.setClean();
    emit fileChanged();
}

void ExperimentDocument::reloadStages() {
    validation_.stages = embedded_;
    apply(experiment_, false);
}

void ExperimentDocument::replaceStage(const std::string& stage, const Path& file) {
    embedded_.erase(file.string());
    edit(tr("Change File"), [&](Experiment& experiment) {
        for (StageChoice& choice : experiment.stages) {
            if (const std::string name = choice.name(); choice.file == stage) {
                choice.file = file.string();
                for (AgentSetup& agent : experiment.agents) {
                    std::ranges::replace(agent.stages, name, choice.name());
                }
            }
        }
    });
    check();
}

std::shared_ptr<const StageFiles> ExperimentDocument::copyOfStage(const std::string& stage) const {
    if (embedded_.contains(stage)) {
        return embedded_.at(stage).source;
    }
    return contains(builtInStages(), stage) ? loadStage(stage, worlds_).source : nullptr;
}

void ExperimentDocument::setEarlierStudies(std::vector<Path> studies) {
    if (studies != earlier_) {
        earlier_ = std::move(studies);
        countKnown();
    }
}

void ExperimentDocument::countKnown() {
    const auto count = [plan = plan_, earlier = earlier_](const std::stop_token& /*stop*/) {
        try {
            const KnownRuns known(*plan, earlier);
            return std::pair(known.count(*plan), known.warnings());
        } catch (const InputError& error) {
            return std::pair(std::int64_t{0}, Names{error.what()});
        }
    };
    counting_.cancel();
    if (plan_) {
        counting_.start(count, [this](const std::pair<std::int64_t, Names>& found) {
            std::tie(validation_.known, validation_.whyUnknown) = found;
            emit validationChanged();
        });
    }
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

void ExperimentDocument::watchFiles() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    std::vector<std::string*> files = scriptsOf(experiment_);
    for (StageChoice& stage : experiment_.stages) {
        files.push_back(&stage.file);
    }
    std::set<Path> paths;
    for (const std::string* file : files) {
        paths.insert({*file, Path(*file).parent_path()});
    }
    for (const Path& path : paths) {
        if (std::error_code error; path.is_absolute() && std::filesystem::exists(path, error)) {
            watcher_.addPath(qs(path.string()));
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
    watchFiles();
    const auto judge = [experiment = experiment_, worlds = worlds_, world = &world(),
                        cache = validation_.stages, embedded = embedded_,
                        files = validation_.agentFiles](const std::stop_token& /*stop*/) {
        Checked checked{{.stages = cache, .agentFiles = files}, nullptr};
        auto& [validation, plan] = checked;
        readAgentFiles(experiment, *world, validation);
        try {
            dropStale(validation.stages, embedded);
            const auto made = std::make_shared<Plan>(planFrom(experiment, worlds, validation.stages));
            validation.warnings = made->checkVariants();
            validation.runs = made->runCount();
            plan = made;
        } catch (const InputError& error) {
            const SourceLocation& place = error.place();
            validation.error = located({Path(place.file).filename().string(), place.line}, error.cause());
            validation.field = error.place().field;
        }
        return checked;
    };
    estimating_.cancel();
    counting_.cancel();
    plan_.reset();
    checking_.start(judge, [this](Checked checked) {
        const bool sameFiles = checked.first.agentFiles == validation_.agentFiles;
        const bool sameStages = stagesIn(checked.first.stages) == stagesIn(validation_.stages);
        const auto shape = [this] {
            Names declared;
            for (const Parameter& parameter : parameters(world().info().agents.front().name)) {
                declared.push_back(parameter.name + parameter.accepted() + toText(parameter.byDefault));
            }
            return std::pair(&world(), declared);
        };
        const auto before = shape();
        validation_ = std::move(checked.first);
        plan_ = checked.second;
        countKnown();
        if (!sameFiles || shape() != before) {
            emit reshaped();
        }
        if (!sameFiles || !sameStages) {
            emit inputsChanged();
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
    Parameters ofStages;
    for (const StageChoice& choice : experiment_.stages) {
        if (const auto loaded = validation_.stages.find(choice.file); (known != nullptr || agent.empty()) &&
                                                                      loaded != validation_.stages.end() &&
                                                                      loaded->second.world == &world()) {
            addNew(ofStages, loaded->second.stage->parameters(agent));
        }
    }
    std::ranges::copy_if(ofStages, std::back_inserter(all), isStageVariable, &Parameter::name);
    addNew(all, grouped(agent, known != nullptr ? known->parameters : Parameters()));
    addNew(all, world().info().parameters);
    addNew(all, ofStages);
    for (const std::string& measure : experiment_.measures) {
        addNew(all, validation_.agentFiles.contains(measure) ? validation_.agentFiles.at(measure)->parameters
                                                             : Parameters());
    }
    return grouped(tr("Run").toStdString(), all);
}

std::vector<Column> ExperimentDocument::metrics(const AgentSetup& agent) const {
    std::vector<Column> all;
    const auto add = [&](const std::vector<Column>& more) {
        std::ranges::copy_if(more, std::back_inserter(all),
                             [&](const Column& own) { return findNamed(all, own.name) == nullptr; });
    };
    for (const StageChoice& choice : experiment_.stages) {
        if (const auto loaded = validation_.stages.find(choice.file);
            loaded != validation_.stages.end() &&
            findNamed(loaded->second.world->info().agents, agent.kind) != nullptr) {
            add(loaded->second.stage->resultColumns(agent.kind).metrics);
        }
    }
    for (const auto& [name, file] : validation_.agentFiles) {
        if (name == agent.file || contains(experiment_.measures, name)) {
            add(file->metrics);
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
