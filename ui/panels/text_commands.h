// Opens the experiment's scripts and stages in the script editor, and points the experiment at what is saved.
#pragma once

#include "core/study/stored_texts.h"
#include "ui/editor/text_editor.h"
#include "ui/models/models.h"

namespace tiltlab::ui {

class TextCommands : public QObject {
    Q_OBJECT

public:
    /// Editors open over `window`.
    TextCommands(Models& models, QWidget& window) : models_(models), window_(window) {}

    /// An agent's or a measure's file, as the experiment spells it.
    void editScript(const std::string& name);
    /// A built-in name, a stage of the experiment, or a path.
    void editStage(const std::string& name);

    /// A copy of what a study holds. If the experiment has the same, saving points it at the copy.
    void editStored(const Path& study, const StoredText& stored);

signals:
    /// A stage has been saved that takes the place of none of the experiment's.
    void stageMade(const tiltlab::Path& file);

private:
    /// `renamed` is called with the old and the new name, when the file is saved under another.
    void openScript(TextFile file, const std::string& kind, const std::string& name);
    void openStage(TextFile file, const std::string& name);
    void open(TextFile file, const std::string& name,
              const std::function<void(const std::string&, const Path&)>& renamed);

    Models& models_;
    QWidget& window_;
};

} // namespace tiltlab::ui
