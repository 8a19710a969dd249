#include "ui/base/manual_view.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QFile>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace tiltlab::ui {
namespace {

/// Qt's own are cramped, and its code runs out of a narrow view.
void loosen(QTextDocument& document, const QPalette& palette) {
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(0);
            format.setCellPadding(4);
            format.setBottomMargin(10);
            table->setFormat(format);
            for (int cell = 0; cell < table->rows() * table->columns(); ++cell) {
                QTextTableCell one = table->cellAt(cell / table->columns(), cell % table->columns());
                QTextTableCellFormat rule = one.format().toTableCellFormat();
                rule.setBottomBorder(1);
                rule.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
                rule.setBottomBorderBrush(palette.midlight());
                one.setFormat(rule);
            }
        }
    }
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.hasProperty(QTextFormat::BlockCodeFence)) {
            format.setNonBreakableLines(false);
            format.setBackground(palette.alternateBase());
        } else if (format.headingLevel() > 0) {
            format.setTopMargin(14);
        }
        QTextCursor(block).setBlockFormat(format);
    }
}

} // namespace

ManualView::ManualView() {
    setAccessibleName(tr("Manual"));
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    document()->setDocumentMargin(12);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (link.isRelative()) {
            showPage(link.toString());
        } else {
            QDesktopServices::openUrl(link);
        }
    });
}

void ManualView::showPage(const QString& link) {
    const QString page = link.startsWith('#') ? page_ : link.section('#', 0, 0);
    if (QFile file(":/docs/" + page); file.open(QIODevice::ReadOnly)) {
        static const QRegularExpression picture(R"(^!\[.*\)$)", QRegularExpression::MultilineOption);
        page_ = page;
        setExtraSelections({});
        heading_ = link.section('#', 1);
        setMarkdown(QString::fromUtf8(file.readAll()).remove(picture));
        loosen(*document(), palette());
        scrollToHeading();
    }
}

void ManualView::showEvent(QShowEvent* event) {
    QTextBrowser::showEvent(event);
    if (!event->spontaneous()) {
        QMetaObject::invokeMethod(this, &ManualView::scrollToHeading,
                                  Qt::QueuedConnection); // once it has its width
    }
}

void ManualView::highlight(const QStringList& words) {
    QTextCharFormat marker;
    marker.setBackground(QColor(0xffe27aU));
    marker.setForeground(Qt::black);
    QList<QTextEdit::ExtraSelection> found;
    for (const QString& word : words) {
        for (QTextCursor at = document()->find(word); !at.isNull(); at = document()->find(word, at)) {
            found.append({at, marker});
        }
    }
    setExtraSelections(found);
}

QString ManualView::anchorOf(const QString& heading) {
    static const QRegularExpression marks("[^\\w -]");
    return heading.toLower().remove(marks).replace(' ', '-');
}

void ManualView::scrollToHeading() {
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == heading_) {
            document()->documentLayout()->documentSize(); // which lays out all of it
            verticalScrollBar()->setValue(
                qRound(document()->documentLayout()->blockBoundingRect(block).top()));
        }
    }
}

} // namespace tiltlab::ui
