// The stage that is being edited, with its undo stack, and how it looks after each edit.
#pragma once

#include "core/rolling/stage/stage_builder.h"
#include "ui/base/job.h"
#include "ui/scene/replay_set.h"

#include <QUndoStack>

namespace tiltlab::ui {

/// The last version of the stage that could be built.
struct StagePreview {
    std::shared_ptr<const rolling::StageLayout> layout;
    std::shared_ptr<const ReplaySet> replays;
    Names warnings;
};

class StageDocument : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(rolling::StageSpec&)>;

    /// `name` is a stage file, a mesh, or empty for a new stage. It is among `builtIn`, if there are any such
    /// files. Throws when it cannot be read.
    StageDocument(const std::string& name, FileMap builtIn);

    const rolling::StageSpec& spec() const { return spec_; }
    const StagePreview& preview() const { return preview_; }
    /// Why the present version cannot be built; empty if it can.
    const QString& error() const { return error_; }
    /// Empty until it is saved.
    const Path& file() const { return file_; }
    QUndoStack& undoStack() { return undoStack_; }

    /// Changes with the same description in a row are undone together, if they are `typed`; a typed one is
    /// not followed by `reshaped`, since its widget shows it already.
    void edit(const QString& description, const Change& change, bool typed = false);

    /// Throws on a stage that would not load. A built-in stage's meshes are written beside the file.
    void save(const Path& file);

signals:
    void reshaped();
    void previewChanged();

private:
    class Models;

    void apply(const rolling::StageSpec& spec, bool shownAlready);

    rolling::StageSpec spec_; ///< the paths of its meshes are absolute, or those of built-in files
    Path file_;
    std::shared_ptr<Models> models_;
    StagePreview preview_;
    QString error_;
    Job building_;
    QUndoStack undoStack_;
};

} // namespace tiltlab::ui
