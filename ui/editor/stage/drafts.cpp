#include "ui/editor/stage/drafts.h"

#include "core/base/built_in_files.h"

namespace tiltlab::ui {

StageDraft newRollingStage() {
    return {R"(name = "New stage"
start = [0, 0, 0.4]

[[goal]]
position = [0, 14, 0.4]

[[body]]
shape = "box"
size = [10, 20, 0.5]
position = [0, 7, -0.25]
)",
            "new-stage.toml"};
}

StageDraft newBoard() {
    // The spells and the types of unit of a built-in board, on open ground.
    const std::string& model = builtInFiles().at("stages/meadow.toml");
    const std::string row = "    \"..........\",\n";
    return {"name = \"New board\"\nworld = \"tactics\"\n\nmap = [\n" +
                QString::fromStdString(row).repeated(8).toStdString() + R"(]

unit = [
    { team = 1, type = "warrior", position = [2, 4] },
    { team = 2, type = "warrior", position = [9, 5] },
]

)" + model.substr(model.find("spell = [")),
            "new-board.toml"};
}

StageDraft draftOf(const std::string& name, const StageFiles* copy) {
    const std::string path =
        copy != nullptr ? copy->entry : std::filesystem::absolute(name).lexically_normal().string();
    StageDraft draft{.name = stemOf(path) + ".toml", .beside = copy != nullptr ? copy->beside() : FileMap()};
    if (suffixOf(path) != ".toml") {
        draft.text = "name = " + tomlText(stemOf(path)) +
                     (suffixOf(path) == ".sol" ? "\nbase = " : "\n\n[[body]]\nmesh = ") + tomlText(path) +
                     "\n";
        if (copy != nullptr) {
            draft.beside[path] = copy->files.at(path);
        }
    } else if (copy != nullptr) {
        draft.text = copy->files.at(path);
    } else {
        draft.text = FileSource("").read(path);
        draft.file = path;
    }
    return draft;
}

} // namespace tiltlab::ui
