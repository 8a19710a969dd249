// A field for a few lines of plain text, which grows with them.
#pragma once

#include <QPlainTextEdit>

namespace tiltlab::ui {

class TextBox : public QPlainTextEdit {
    Q_OBJECT

public:
    /// `name` is shown while it is empty.
    TextBox(const QString& name, int mostLines);

signals:
    /// It has lost the focus or been hidden, or Ctrl+Return was pressed.
    void finished();

protected:
    void focusOutEvent(QFocusEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace tiltlab::ui
