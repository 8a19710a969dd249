#include "ui/panels/text_commands.h"

#include "core/experiment/agent_files.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/panels/file_dialogs.h"

namespace tiltlab::ui {

void TextCommands::editScript(const std::string& name) {
    ExperimentDocument& document = models_.document;
    const Experiment& experiment = document.experiment();
    const auto agent = std::ranges::find(experiment.agents, name, &AgentSetup::file);
    const std::string kind = agent != experiment.agents.end() ? agent->kind : "";
    const World* world = &document.world();
    const auto check = [world, kind](const TextFile& file) {
        if (kind.empty()) {
            world->loadMeasure(file.path.string(), file.text);
        } else {
            world->loadAgentFile(kind, file.path.string(), file.text);
        }
        return Names();
    };
    const auto rename = [&document](const std::string& from, const Path& to) {
        document.edit(tr("Change File"), [&](Experiment& changed) {
            std::ranges::replace(changed.measures, from, to.string());
            for (AgentSetup& setup : changed.agents) {
                setup.file = setup.file == from ? to.string() : setup.file;
            }
            changed.origin.agentFiles.erase(to.string()); // the disk's is now the one that counts
        });
    };
    attempt(&window_, [&] {
        const bool onDisk = Path(name).is_absolute() && !experiment.origin.agentFiles.contains(name);
        open({.path = suffixOf(name).empty() && !onDisk ? name + world->info().scriptSuffix : name,
              .onDisk = onDisk,
              .text = agentFileText(experiment.origin, name),
              .manual = kind.empty() ? "scripts.md#own-metrics" : "scripts.md#reference",
              .check = check},
             name, rename);
    });
}

void TextCommands::editStage(const std::string& name) {
    ExperimentDocument& document = models_.document;
    const auto check = [worlds = document.worlds()](const TextFile& file) {
        StageFiles copy{file.path.filename().string(), file.beside};
        copy.files[copy.entry] = file.text;
        return (file.onDisk ? loadUnsavedStage(file.path, file.text, worlds) : loadStage(copy, worlds, ""))
            .stage->warnings();
    };
    const auto rename = [this, &document](const std::string& from, const Path& to) {
        if (std::ranges::count(document.experiment().stages, from, &StageChoice::file) == 0) {
            emit stageMade(to);
        }
        document.replaceStage(from, to);
    };
    attempt(&window_, [&] {
        TextFile file{.path = std::filesystem::absolute(name), .onDisk = true, .check = check};
        if (const std::shared_ptr<const StageFiles> source = document.copyOfStage(name)) {
            file = {source->entry, false, source->files.at(source->entry), source->files, {}, check};
            file.beside.erase(source->entry);
        } else {
            file.text = FileSource("").read(name);
        }
        file.manual = suffixOf(file.path) == ".toml" ? "stages.md#variables" : "stages.md#stages-as-scripts";
        open(std::move(file), name, rename);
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
