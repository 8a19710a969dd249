#include "ui/figures/text_block.h"

#include "core/base/markup.h"
#include "ui/base/strings.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QTextLayout>

namespace tiltlab::ui {
namespace {

void setInLines(QTextLayout& layout, const std::string& label, const QFont& font, qreal width) {
    constexpr qreal widest = 1e6; // QTextLine counts in 26 bits
    QString text;
    QList<QTextLayout::FormatRange> formats;
    for (const Span& span : spansOf(label)) {
        const QString part = qs(span.text).replace('\n', QChar::LineSeparator).replace('\t', ' ');
        QTextCharFormat format;
        format.setFontItalic(span.italic);
        if (span.script != Script::Normal) {
            format.setVerticalAlignment(span.script == Script::Sub ? QTextCharFormat::AlignSubScript
                                                                   : QTextCharFormat::AlignSuperScript);
        }
        if (span.italic || span.script != Script::Normal) {
            formats.append({static_cast<int>(text.size()), static_cast<int>(part.size()), format});
        }
        text += part;
    }
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    wrapping.setUseDesignMetrics(true);
    layout.setText(text);
    layout.setFont(font);
    layout.setFormats(formats);
    layout.setTextOption(wrapping);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(std::clamp(width, 1.0, widest));
    }
    layout.endLayout();
}

} // namespace

TextBlock::TextBlock(std::string label, const QFont& font, const TextRoom& room)
    : label_(std::move(label)), font_(font), room_(room) {
    if (label_.empty()) {
        return;
    }
    measure();
    const QString plain = lines_ > room_.lines ? qs(withoutMarkup(label_)).simplified() : QString();
    qreal length = room_.width * room_.lines;
    while (lines_ > std::max(room_.lines, 1)) {
        label_ = QFontMetricsF(font_).elidedText(plain, Qt::ElideMiddle, length).toStdString();
        length *= 0.92;
        shortened_ = true;
        measure();
    }
}

void TextBlock::measure() {
    QTextLayout layout;
    setInLines(layout, label_, font_, room_.width);
    lines_ = layout.lineCount();
    size_ = {0, lines_ * linePitch * font_.pixelSize()};
    breaksWord_ = false;
    const QString text = layout.text();
    for (int index = 0; index < lines_; ++index) {
        const QTextLine line = layout.lineAt(index);
        size_.setWidth(std::max(size_.width(), line.naturalTextWidth()));
        const QChar before = line.textStart() > 0 ? text[line.textStart() - 1] : QChar(' ');
        breaksWord_ = breaksWord_ || !(before.isSpace() || before == '-' || before == '/');
    }
}

void TextBlock::paint(QPainter& painter) const {
    QTextLayout layout;
    setInLines(layout, label_, font_, room_.width);
    const QFontMetricsF metrics(font_);
    const qreal pitch = linePitch * font_.pixelSize();
    const qreal baseline = (pitch + metrics.ascent() - metrics.descent()) / 2;
    qreal share = room_.alignment == Qt::AlignRight ? 1 : 0;
    share = room_.alignment == Qt::AlignHCenter ? 0.5 : share;
    for (int index = 0; index < lines_; ++index) {
        const QTextLine line = layout.lineAt(index);
        line.draw(&painter, {share * (size_.width() - line.naturalTextWidth()),
                             index * pitch + baseline - line.ascent()});
    }
}

} // namespace tiltlab::ui
