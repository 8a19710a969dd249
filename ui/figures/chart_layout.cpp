#include "ui/figures/chart_layout.h"

#include "ui/figures/key_layout.h"

#include <fmt/core.h>

namespace tiltlab::ui {
namespace {

// In ems.
constexpr qreal pageMargin = 0.2;
constexpr qreal keyGap = 0.5;
constexpr qreal slack = 0.08; // by which the boxes of two lines may overlap

void append(Layout& page, const Layout& panels, QPointF shift) {
    page.add(panels, shift);
    for (const Frame& frame : panels.frames) {
        page.frames.emplace_back(frame).rect.translate(shift);
    }
    for (const QRectF& strip : panels.countStrips) {
        page.countStrips.push_back(strip.translated(shift));
    }
}

void addKeyInside(Layout& page, const Chart& chart, const PlotStyle& style) {
    const LegendPlace place = chart.key.place;
    const QMarginsF padding = QMarginsF(1, 1, 1, 1) * keyGap * style.em() / 2;
    const QRectF room = page.frames.front().rect - padding - padding;
    const Drawing key = drawKey(chart, room.size(), Qt::Vertical, style);
    const QRectF box = key.bounds();
    const bool isLeft = place == LegendPlace::TopLeft || place == LegendPlace::BottomLeft;
    const bool isTop = place == LegendPlace::TopLeft || place == LegendPlace::TopRight;
    const QPointF shift(isLeft ? room.left() - box.left() : room.right() - box.right(),
                        isTop ? room.top() - box.top() : room.bottom() - box.bottom());
    page.add(key, shift);
    page.backing = box.isEmpty() ? QRectF() : box.translated(shift) + padding;
}

/// Tells of texts that lie off the page or on each other.
void checkTexts(Layout& page, qreal inset) {
    std::vector<std::pair<QRectF, const PlacedText*>> boxes;
    for (const PlacedText& text : page.texts) {
        boxes.emplace_back(text.outline(inset).boundingRect(), &text);
        if (!QRectF({}, page.size).adjusted(-inset, 0, inset, 0).contains(boxes.back().first)) {
            addOnce(page.warnings, "the label " + quotedLabel(text.label) + " is cut off");
        }
    }
    std::ranges::sort(boxes, {}, [](const auto& box) { return box.first.top(); });
    for (auto one = boxes.begin(); one != boxes.end(); ++one) {
        for (auto other = one + 1; other != boxes.end() && other->first.top() < one->first.bottom();
             ++other) {
            if (one->first.intersects(other->first) && one->second->overlaps(*other->second, inset)) {
                page.warnings.push_back(fmt::format("the labels {} and {} overlap",
                                                    quotedLabel(one->second->label),
                                                    quotedLabel(other->second->label)));
                return;
            }
        }
    }
}

/// Many warnings of one cause say no more than a few.
void keepFirstWarnings(Names& warnings) {
    constexpr std::size_t most = 3;
    if (warnings.size() > most + 1) {
        const std::size_t more = warnings.size() - most;
        warnings.resize(most);
        warnings.push_back(fmt::format("{} more labels do not fit", more));
    }
}

class PageLayout {
public:
    PageLayout(const Chart& chart, const PlotStyle& style, qreal width)
        : chart_(chart), style_(style), margin_(pageMargin * style.em()), width_(width - 2 * margin_) {}

    Layout layOut(std::optional<qreal> height) const {
        using enum LegendPlace;
        LegendPlace place = chart_.key.kind == KeyKind::None ? None : chart_.key.place;
        if (chart_.key.kind == KeyKind::Scale && place > Right && place != None) {
            place = Right; // it would hide the cells that it explains
        }
        Drawing title;
        title.add({{chart_.title, style_.boldFont(), {width_}}, {}, {0.5, 0}, {chart_.title}});
        std::ranges::for_each(title.texts, [](PlacedText& text) { text.option = "title"; });
        const Drawing level = place == Top || place == Bottom
                                  ? drawKey(chart_, {width_, 0}, Qt::Horizontal, style_)
                                  : Drawing();
        const qreal around = 2 * margin_ + roomOf(title).height() + roomOf(level).height();
        const std::optional<qreal> room = height ? std::optional(*height - around) : std::nullopt;

        Layout panels = layOutPanels(chart_, style_, width_, room);
        Drawing upright;
        if (place == Right) {
            upright = drawKey(chart_, {width_ / 3, 0.8 * panels.size.height()}, Qt::Vertical, style_);
            panels = layOutPanels(chart_, style_, width_ - roomOf(upright).width(), room);
        }
        const qreal middle = std::max(panels.size.height(), upright.bounds().height());

        Layout page;
        page.size = {width_ + 2 * margin_, height.value_or(around + middle)};
        qreal top = margin_ + std::max(page.size.height() - around - middle, 0.0) / 2;
        top += addCentred(page, title, top, panels);
        top += place == Top ? addCentred(page, level, top, panels) : 0;
        append(page, panels, {margin_, top});
        page.add(upright, {margin_ + width_ - upright.bounds().right(),
                           top + middle / 2 - upright.bounds().center().y()});
        if (place == Bottom) {
            addCentred(page, level, top + middle + keyGap * style_.em(), panels);
        } else if (place > Right && place != None) {
            addKeyInside(page, chart_, style_);
        }
        checkTexts(page, slack * style_.em());
        keepFirstWarnings(page.warnings);
        return page;
    }

private:
    /// With the gap that parts it from the panels.
    QSizeF roomOf(const Drawing& part) const {
        const QSizeF size = part.bounds().size();
        return size.isEmpty() ? QSizeF(0, 0) : size + QSizeF(2, 1) * keyGap * style_.em();
    }

    /// Over or under the middle of the frames, as far as the page allows. Returns the height that it takes.
    qreal addCentred(Layout& page, const Drawing& part, qreal top, const Layout& panels) const {
        QRectF frames;
        std::ranges::for_each(panels.frames, [&](const Frame& frame) { frames |= frame.rect; });
        const QRectF box = part.bounds();
        const qreal left =
            std::max(std::min(frames.center().x() - box.width() / 2, width_ - box.width()), 0.0);
        page.add(part, QPointF(margin_ + left, top) - box.topLeft());
        return roomOf(part).height();
    }

    const Chart& chart_;
    const PlotStyle& style_;
    qreal margin_;
    qreal width_; ///< within the margins
};

} // namespace

Layout layOut(const Chart& chart, const PlotStyle& style, QSizeF page) {
    return PageLayout(chart, style, page.width()).layOut(page.height());
}

Layout layOutWithin(const Chart& chart, const PlotStyle& style, QSizeF largest) {
    Layout layout = PageLayout(chart, style, largest.width()).layOut({});
    return layout.size.height() > largest.height() ? layOut(chart, style, largest) : layout;
}

} // namespace tiltlab::ui
