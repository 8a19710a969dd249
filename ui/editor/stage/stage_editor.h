// The window in which stages of either world are made.
#pragma once

#include "ui/editor/stage/stage_document.h"

#include <QStringList>

class QWidget;

namespace tiltlab::ui {

/// What the editor needs of the program around it.
struct EditorHost {
    Worlds worlds;
    std::function<QString(QWidget* parent, const QString& suggested)> askWhereToSave;
    std::function<QStringList(QWidget* parent)> askForMeshes;
    /// A stage that loads has been saved.
    std::function<void(const Path& file)> saved;
    std::function<void(const Path& file)> editAsText;
    std::function<void(const std::string& name, const std::function<LoadedStage()>& load)> play;
};

/// Throws when the text is not TOML.
void openStageEditor(QWidget& parent, StageDraft draft, EditorHost host);

} // namespace tiltlab::ui
