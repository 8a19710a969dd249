#include "ui/panels/text_commands.h"

#include "core/experiment/agent_files.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/panels/file_dialogs.h"

namespace tiltlab::ui {
namespace {

TextFile copyOf(const StageFiles& source) {
    return {source.entry, false, source.files.at(source.entry), source.beside()};
}

} // namespace

void TextCommands::editScript(const std::string& name) {
    const Experiment& experiment = models_.document.experiment();
    const auto agent = std::ranges::find(experiment.agents, name, &AgentSetup::file);
    attempt(&window_, [&] {
        const bool onDisk = Path(name).is_absolute() && !experiment.origin.agentFiles.contains(name);
        const std::string suffix = suffixOf(name).empty() ? models_.document.world().info().scriptSuffix : "";
        openScript({onDisk ? Path(name) : Path(name + suffix).filename(), onDisk,
                    agentFileText(experiment.origin, name)},
                   agent != experiment.agents.end() ? agent->kind : "", name);
    });
}

void TextCommands::editStage(const std::string& name) {
    attempt(&window_, [&] {
        const std::shared_ptr<const StageFiles> source = models_.document.copyOfStage(name);
        openStage(source ? copyOf(*source)
                         : TextFile{std::filesystem::absolute(name), true, FileSource("").read(name)},
                  name);
    });
}

void TextCommands::editStored(const Path& study, const StoredText& stored) {
    attempt(&window_, [&] {
        if (stored.stage.empty()) {
            const FileMap& own = models_.document.experiment().origin.agentFiles;
            const auto same = std::ranges::find(own, stored.text, &FileMap::value_type::second);
            openScript({stored.name, false, stored.text}, stored.kind,
                       same != own.end() ? same->first : stored.name);
        } else {
            const std::vector<StageChoice> stages = StudyReader(study).experiment().stages;
            openStage(copyOf(StudyReader(study).inputs().at(stored.stage)),
                      std::ranges::find(stages, stored.stage, &StageChoice::name)->file);
        }
    });
}

void TextCommands::openScript(TextFile file, const std::string& kind, const std::string& name) {
    ExperimentDocument& document = models_.document;
    const Worlds& worlds = document.worlds();
    const World* world =
        *std::ranges::find_if(worlds, [](const World* one) { return !one->info().scriptSuffix.empty(); });
    file.manual = kind.empty() ? "scripts.md#own-metrics" : "scripts.md#reference";
    file.check = [world = document.world().info().scriptSuffix.empty() ? world : &document.world(),
                  kind](const TextFile& typed) {
        if (kind.empty()) {
            world->loadMeasure(typed.path.string(), typed.text);
        } else {
            world->loadAgentFile(kind, typed.path.string(), typed.text);
        }
        return Names();
    };
    open(std::move(file), name, [&document](const std::string& from, const Path& to) {
        document.edit(tr("Change File"), [&](Experiment& changed) {
            std::ranges::replace(changed.measures, from, to.string());
            for (AgentSetup& setup : changed.agents) {
                setup.file = setup.file == from ? to.string() : setup.file;
            }
            changed.origin.agentFiles.erase(to.string()); // the disk's is now the one that counts
        });
    });
}

void TextCommands::openStage(TextFile file, const std::string& name) {
    ExperimentDocument& document = models_.document;
    file.manual = suffixOf(file.path) == ".toml" ? "stages.md#variables" : "stages.md#stages-as-scripts";
    file.check = [worlds = document.worlds()](const TextFile& typed) {
        return loadUnsavedStage(typed.path, typed.text, worlds, typed.beside).stage->warnings();
    };
    open(std::move(file), name, [this, &document](const std::string& from, const Path& to) {
        if (std::ranges::count(document.experiment().stages, from, &StageChoice::file) == 0) {
            emit stageMade(to);
        }
        document.replaceStage(from, to);
    });
}

void TextCommands::open(TextFile file, const std::string& name,
                        const std::function<void(const std::string&, const Path&)>& renamed) {
    for (TextEditor* editor : window_.findChildren<TextEditor*>()) {
        if (editor->isVisible() && editor->path() == file.path) {
            editor->raise();
            editor->activateWindow();
            return;
        }
    }
    const QString filter = tr("Files of this kind (*%1)").arg(qs(suffixOf(file.path)));
    auto* editor =
        new TextEditor(window_, std::move(file), [filter](QWidget* parent, const QString& suggested) {
            return askWhereToSave(parent, tr("Save"), suggested, {filter});
        });
    connect(editor, &TextEditor::saved, this, [renamed, known = name](const Path& path) mutable {
        renamed(std::exchange(known, path.string()), path);
    });
    connect(&models_.replay, &ReplayController::leadChanged, editor,
            [this, editor] { editor->showRemark(models_.replay.lead().notice); });
    editor->show();
}

} // namespace tiltlab::ui
