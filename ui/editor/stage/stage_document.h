// The stage that is being edited: its file's text, with the selection and the undo stack.
#pragma once

#include "core/base/toml_edit.h"
#include "core/experiment/library.h"

#include <QUndoStack>

namespace tiltlab::ui {

/// Parts, by where they are written.
using Selection = std::vector<TomlPath>;

/// A stage's text, and the files that it may refer to.
struct StageDraft {
    std::string text;
    std::string name; ///< of its file
    Path file;        ///< empty unless it is on the disk
    FileMap beside;   ///< of one that is built in or came out of a study
};

class StageDocument : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(TomlEdit&)>;

    /// Throws unless the text is TOML.
    explicit StageDocument(StageDraft draft);

    const std::string& text() const { return state_.text; }
    /// Bound to its variables' defaults.
    const TomlNode& root() const { return root_; }
    const TomlNode* at(const TomlPath& path) const { return nodeAt(root_, path); }
    /// The items of a list, if there is one.
    std::span<const TomlNode> itemsAt(const TomlPath& path) const;
    /// A single value as text; empty if there is none.
    std::string textAt(const TomlPath& path) const;
    /// The value of a number or an expression, if it has one.
    std::optional<double> numberAt(const TomlPath& path) const;
    /// The defaults.
    const Settings& variables() const { return variables_; }
    /// Reads what the text refers to. Each mesh is parsed once.
    FileSource files() const { return files_; }
    /// Loads it as it is now, on any thread.
    std::function<LoadedStage()> loader(const Worlds& worlds) const;

    const Selection& selection() const { return state_.selection; }
    void select(Selection selection);

    QUndoStack& undoStack() { return undoStack_; }
    /// One step of undo, made of changes that each see the one before. `selection` follows it, if there is
    /// one.
    void edit(const QString& description, const std::vector<Change>& changes,
              std::optional<Selection> selection = {});
    /// A change that its widget shows already. Those with one description in a row are undone together.
    void type(const QString& description, const Change& change);

    /// Shows a change of the text as it was when the drag began. The last is kept as one step, or all are
    /// dropped.
    void drag(const Change& change);
    void finishDrag(const QString& description);
    void cancelDrag();
    bool isDragging() const { return beforeDrag_.has_value(); }

    /// Empty until it is saved.
    const Path& file() const { return file_; }
    std::string stem() const { return stemOf(file_.empty() ? Path(draft_.name) : file_); }
    /// Whether another program has written its file since it was read or saved.
    bool changedOnDisk() const;
    /// `references` are the values that name other files. Those that were built in are written beside it.
    void save(const Path& file, const std::vector<TomlPath>& references);

signals:
    void changed();
    /// Follows a change that no widget shows yet, and a change of the selection.
    void reshaped();

private:
    struct State {
        std::string text;
        Selection selection;
    };

    void apply(const State& state, bool shownAlready);
    void push(const QString& description, const State& before, State after, bool typed);

    StageDraft draft_; ///< as it was opened. Paths in the text stay relative to that folder.
    Path file_;
    std::string onDisk_;
    FileSource files_;
    State state_;
    std::optional<State> beforeDrag_;
    TomlNode root_;
    Settings variables_;
    QUndoStack undoStack_;
};

} // namespace tiltlab::ui
