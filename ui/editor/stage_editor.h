// The window in which stages of the rolling world are made.
#pragma once

#include "core/world/world.h"

#include <QStringList>

class QWidget;

namespace tiltlab::ui {

/// What the editor needs of the program around it.
struct EditorHost {
    std::function<QString(QWidget* parent, const QString& suggested)> askWhereToSave;
    std::function<QStringList(QWidget* parent)> askForMeshes;
    std::function<void(const Path& file)> saved;
    std::function<void(const Path& file)> editAsText;
};

/// Whether the editor has a field for all that is in a stage's file. It has none for variables or
/// expressions.
bool fitsStageEditor(const std::string& text);

/// `name` and `builtIn` are as for a StageDocument. Throws when the stage cannot be read.
void openStageEditor(QWidget& parent, const std::string& name, FileMap builtIn, EditorHost host);

} // namespace tiltlab::ui
