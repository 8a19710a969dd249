#include "ui/editor/code_view.h"

#include "ui/base/colours.h"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QTextBlock>

namespace tiltlab::ui {

CodeView::CodeView(Language language) : highlighter_(new Highlighter(*document(), language)) {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    setFont(fixed);
    setFrameShape(QFrame::NoFrame);
    setLineWrapMode(NoWrap);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    margin_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeView::fitMargin);
    connect(this, &QPlainTextEdit::updateRequest, margin_, qOverload<>(&QWidget::update));
}

void CodeView::markLine(int line) {
    marked_ = std::min(line, blockCount());
    QTextEdit::ExtraSelection mark{QTextCursor(document()->findBlockByNumber(marked_ - 1)), {}};
    mark.format.setBackground(
        mixed(palette().color(QPalette::Base), palette().color(QPalette::BrightText), 0.2));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    setExtraSelections(marked_ > 0 ? QList{mark} : QList<QTextEdit::ExtraSelection>());
    margin_->update();
}

void CodeView::goToLine(int line) {
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
    centerCursor();
    setFocus();
}

bool CodeView::eventFilter(QObject* watched, QEvent* event) {
    if (watched == margin_ && event->type() == QEvent::Paint) {
        paintMargin();
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeView::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fitMargin();
}

void CodeView::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        highlighter_->rehighlight();
        markLine(marked_);
    }
}

/// A new line is indented as the one before, and Tab is two spaces.
void CodeView::keyPressEvent(QKeyEvent* event) {
    static const QRegularExpression indent("^[ \t]*");
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        insertPlainText(
            "\n" + indent.match(textCursor().block().text().left(textCursor().positionInBlock())).captured());
        ensureCursorVisible();
    } else if (event->key() == Qt::Key_Tab && event->modifiers() == Qt::NoModifier &&
               !textCursor().hasSelection()) {
        insertPlainText("  ");
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void CodeView::fitMargin() {
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10)) + "00");
    setViewportMargins(width, 0, 0, 0);
    margin_->setGeometry(0, 0, width, height());
}

void CodeView::paintMargin() {
    QPainter painter(margin_);
    painter.fillRect(margin_->rect(), palette().alternateBase());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > height()) {
            return;
        }
        painter.setPen(palette().color(block.blockNumber() + 1 == marked_ ? QPalette::BrightText
                                                                          : QPalette::PlaceholderText));
        painter.drawText(QRectF(0, line.top(), margin_->width() - fontMetrics().horizontalAdvance('0'),
                                fontMetrics().height()),
                         Qt::AlignRight, QString::number(block.blockNumber() + 1));
    }
}

} // namespace tiltlab::ui
