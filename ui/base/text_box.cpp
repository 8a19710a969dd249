#include "ui/base/text_box.h"

#include <QAbstractTextDocumentLayout>

namespace tiltlab::ui {

TextBox::TextBox(const QString& name, int mostLines) {
    setAccessibleName(name);
    setPlaceholderText(name);
    setTabChangesFocus(true);
    // A plain text's height is counted in lines.
    const auto fit = [this, mostLines](QSizeF size) {
        setFixedHeight(std::clamp(qRound(size.height()), 1, mostLines) * fontMetrics().lineSpacing() + 12);
    };
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, fit);
    fit({});
}

void TextBox::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason) {
        emit finished();
    }
}

void TextBox::hideEvent(QHideEvent* /*event*/) {
    emit finished();
}

void TextBox::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
        event->modifiers().testFlag(Qt::ControlModifier)) {
        emit finished();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

} // namespace tiltlab::ui
