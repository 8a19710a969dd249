#include "ui/models/experiment_document.h"

#include "core/base/system.h"
#include "core/experiment/experiment_file.h"

namespace tiltlab::ui {
namespace {

bool isBuiltIn(const StageChoice& stage) {
    return contains(builtInStages(), stage.file);
}

/// Adds what it has to load to `shelf`.
Plan planFrom(const Experiment& experiment, const Worlds& worlds, StageShelf& shelf) {
    std::vector<LoadedStage> stages;
    for (const StageChoice& stage : experiment.stages) {
        const Place place{.field = "stages." + std::to_string(stages.size())};
        try {
            if (!shelf.contains(stage.file)) {
                shelf.emplace(stage.file, loadStage(stage.file, worlds, experiment.origin.folder));
            }
        } catch (const InputError& error) {
            throw InputError(place, error.what());
        }
        stages.push_back(shelf.at(stage.file));
    }
    return {experiment, std::move(stages)};
}

} // namespace

class ExperimentDocument::Edit : public QUndoCommand {
public:
    Edit(ExperimentDocument& document, const QString& text, Experiment after, bool typed)
        : QUndoCommand(text),
          document_(document),
          before_(document.experiment_),
          after_(std::move(after)),
          typed_(typed),
          shownAlready_(typed) {}

    void undo() override { document_.apply(before_, false); }
    void redo() override { document_.apply(after_, std::exchange(shownAlready_, false)); }
    int id() const override { return typed_ ? 1 : -1; }

    bool mergeWith(const QUndoCommand* next) override {
        if (next->text() != text()) {
            return false;
        }
        after_ = dynamic_cast<const Edit&>(*next).after_;
        return true;
    }

private:
    ExperimentDocument& document_;
    Experiment before_;
    Experiment after_;
    bool typed_;
    bool shownAlready_;
};

ExperimentDocument::ExperimentDocument(Worlds worlds) : worlds_(std::move(worlds)) {}

void ExperimentDocument::reset(Experiment experiment, const Path& file, StageShelf embedded) {
    // Paths are kept whole while editing, so that saving in another folder changes nothing but the text.
    for (StageChoice& stage : experiment.stages) {
        if (!isBuiltIn(stage) && !embedded.contains(stage.file)) {
            stage.file =
                std::filesystem::absolute(experiment.origin.folder / stage.file).lexically_normal().string();
        }
    }
    experiment.origin = {}; // its lines will not hold after an edit
    file_ = file;
    embedded_ = std::move(embedded);
    verdict_ = {.stages = embedded_};
    undoStack_.clear();
    apply(experiment, false);
    emit fileChanged();
}

void ExperimentDocument::save(const Path& file) {
    if (!verdict_.error.empty() && !checking()) {
        throw InputError("the experiment cannot be saved until this is mended: " + verdict_.error);
    }
    const Path folder = std::filesystem::absolute(file).parent_path();
    Experiment saved = experiment_;
    for (StageChoice& stage : saved.stages) {
        if (Path(stage.file).is_absolute()) {
            stage.file = Path(stage.file).lexically_proximate(folder).string();
        }
    }
    writeFile(file, experimentText(saved));
    file_ = file;
    undoStack_.setClean();
    emit fileChanged();
}

void ExperimentDocument::reloadStages() {
    verdict_.stages = embedded_;
    apply(experiment_, false);
}

void ExperimentDocument::edit(const QString& description, const Change& change) {
    Experiment after = experiment_;
    change(after);
    if (after != experiment_) {
        undoStack_.push(new Edit(*this, description, std::move(after), false));
    }
}

void ExperimentDocument::type(const QString& field, const Change& change) {
    Experiment after = experiment_;
    change(after);
    undoStack_.push(new Edit(*this, tr("Change %1").arg(field), std::move(after), true));
}

void ExperimentDocument::apply(const Experiment& experiment, bool shownAlready) {
    experiment_ = experiment;
    check();
    if (!shownAlready) {
        emit reshaped();
    }
}

void ExperimentDocument::check() {
    using Checked = std::pair<Verdict, std::shared_ptr<const Plan>>;
    const auto judge = [experiment = experiment_, worlds = worlds_,
                        shelf = verdict_.stages](const std::stop_token& /*stop*/) {
        Checked checked{{.stages = shelf}, nullptr};
        auto& [verdict, plan] = checked;
        try {
            plan = std::make_shared<Plan>(planFrom(experiment, worlds, verdict.stages));
            verdict.runs = plan->runCount();
            verdict.warnings = plan->warnings();
        } catch (const InputError& error) {
            verdict.error = error.cause();
            verdict.field = error.place().field;
        }
        return checked;
    };
    estimating_.cancel();
    checking_.start(judge, [this](Checked checked) {
        verdict_ = std::move(checked.first);
        emit verdictChanged();
        if (const std::shared_ptr<const Plan> plan = checked.second) {
            estimating_.start(
                [plan](const std::stop_token& stop) {
                    return estimateSweep(*plan, availableProcessors(), stop);
                },
                [this](std::optional<Estimate> estimate) {
                    verdict_.estimate = estimate;
                    emit verdictChanged();
                });
        }
    });
}

const World& ExperimentDocument::world() const {
    for (const StageChoice& stage : experiment_.stages) {
        if (verdict_.stages.contains(stage.file)) {
            return *verdict_.stages.at(stage.file).world;
        }
    }
    return *worlds_.front();
}

Parameters ExperimentDocument::parameters(const std::string& agent) const {
    const AgentInfo* known = findNamed(world().info().agents, agent);
    Parameters all = known != nullptr ? known->parameters : Parameters();
    addNew(all, world().info().parameters);
    return all;
}

std::function<Plan()> ExperimentDocument::planner() const {
    return [experiment = experiment_, worlds = worlds_, embedded = embedded_] {
        StageShelf shelf = embedded;
        return planFrom(experiment, worlds, shelf);
    };
}

} // namespace tiltlab::ui
