#include "ui/figures/drawing.h"

#include "core/base/markup.h"
#include "ui/base/strings.h"

namespace tiltlab::ui {

PlacedText::PlacedText(TextBlock text, QPointF at, QPointF anchor, Label of, qreal degrees)
    : block(std::move(text)), label(std::move(of)) {
    transform.translate(at.x(), at.y())
        .rotate(degrees)
        .translate(-anchor.x() * block.size().width(), -anchor.y() * block.size().height());
}

QPolygonF PlacedText::outline(qreal inset) const {
    return transform.map(QPolygonF(QRectF({}, block.size()).adjusted(0, inset, 0, -inset)));
}

bool PlacedText::overlaps(const PlacedText& other, qreal inset) const {
    const QPolygonF own = outline(inset);
    const QPolygonF theirs = other.outline(inset);
    return own.boundingRect().intersects(theirs.boundingRect()) && own.intersects(theirs);
}

void Drawing::add(PlacedText text) {
    if (text.block.isShortened()) {
        addOnce(warnings, "the label " + quotedLabel(text.label) + " is shortened");
    }
    if (text.block.lines() > 0) {
        texts.push_back(std::move(text));
    }
}

void Drawing::add(const Drawing& other, QPointF shift) {
    for (const PlacedText& text : other.texts) {
        texts.emplace_back(text).transform *= QTransform::fromTranslate(shift.x(), shift.y());
    }
    const auto shifted = [shift](const QLineF& line) { return line.translated(shift); };
    std::ranges::transform(other.lines, std::back_inserter(lines), shifted);
    std::ranges::transform(other.gridLines, std::back_inserter(gridLines), shifted);
    for (const KeySample& sample : other.samples) {
        samples.push_back({sample.rect.translated(shift), sample.category});
    }
    for (const ColourBar& bar : other.colourBars) {
        colourBars.push_back({bar.rect.translated(shift)});
    }
    std::ranges::for_each(other.warnings, [this](const std::string& warning) { addOnce(warnings, warning); });
}

QRectF Drawing::bounds() const {
    QRectF all;
    std::ranges::for_each(texts, [&](const PlacedText& text) { all |= text.bounds(); });
    std::ranges::for_each(lines, [&](const QLineF& line) { all |= QRectF(line.p1(), line.p2()); });
    std::ranges::for_each(samples, [&](const KeySample& sample) { all |= sample.rect; });
    std::ranges::for_each(colourBars, [&](const ColourBar& bar) { all |= bar.rect; });
    return all;
}

std::string quotedLabel(const Label& label) {
    constexpr int longest = 40;
    const QString plain = qs(withoutMarkup(label.text)).simplified();
    return ("'" + (plain.size() > longest ? plain.left(longest - 1) + "…" : plain) + "'").toStdString();
}

} // namespace tiltlab::ui
