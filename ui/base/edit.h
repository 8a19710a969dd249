// A step on a document's undo stack, as the document's state before it and after it.
#pragma once

#include <QUndoCommand>
#include <functional>
#include <utility>

namespace tiltlab::ui {

template <class State>
class Edit : public QUndoCommand {
public:
    using Apply = std::function<void(const State& state, bool shownAlready)>;

    /// A `typed` edit is one that its widget shows already. Those with one text in a row are undone together.
    Edit(const QString& text, State before, State after, bool typed, Apply apply)
        : QUndoCommand(text),
          before_(std::move(before)),
          after_(std::move(after)),
          typed_(typed),
          shownAlready_(typed),
          apply_(std::move(apply)) {}

    void undo() override { apply_(before_, false); }
    void redo() override { apply_(after_, std::exchange(shownAlready_, false)); }
    int id() const override { return typed_ ? 1 : -1; }

    bool mergeWith(const QUndoCommand* next) override {
        if (next->text() != text()) {
            return false;
        }
        after_ = dynamic_cast<const Edit&>(*next).after_;
        return true;
    }

private:
    State before_;
    State after_;
    bool typed_;
    bool shownAlready_;
    Apply apply_;
};

} // namespace tiltlab::ui
