#include "ui/figures/key_layout.h"

#include "ui/figures/axis_layout.h"

#include <numeric>

namespace tiltlab::ui {
namespace {

// In ems.
constexpr qreal sampleWidth = 2.2;
constexpr qreal narrowSampleWidth = 1.1;
constexpr qreal sampleHeight = 0.9;
constexpr qreal sampleGap = 0.4;
constexpr qreal entryGap = 1;
constexpr qreal rowGap = 0.2;
constexpr qreal barThickness = 0.7;
constexpr qreal longestBar = 20;

PlacedText keyLabel(const Key& key, TextBlock block, QPointF at, QPointF anchor, qreal degrees = 0) {
    PlacedText text(std::move(block), at, anchor, key.label, degrees);
    text.option = key.kind == KeyKind::Scale ? "colour-label" : "legend-title";
    return text;
}

bool hasLines(const Chart& chart) {
    return std::ranges::any_of(chart.panels, [](const Panel& panel) {
        return !panel.layers.empty() &&
               (panel.layers.back().kind == LayerKind::Line || panel.layers.back().kind == LayerKind::Paths);
    });
}

class LegendLayout {
public:
    LegendLayout(const Chart& chart, qreal width, const PlotStyle& style)
        : key_(chart.key),
          width_(width),
          style_(style),
          sample_((hasLines(chart) ? sampleWidth : narrowSampleWidth) * style.em()),
          indent_(sample_ + sampleGap * style.em()) {
        for (int index = 0; const Category& category : key_.categories) {
            if (category.occurs) {
                entries_.emplace_back(
                    index, TextBlock(category.label.text, style.font, {width - indent_, 4, Qt::AlignLeft}));
            }
            ++index;
        }
    }

    /// In as few rows as fit, or else in one column.
    Drawing draw(Qt::Orientation orientation) const {
        if (entries_.empty()) {
            return {};
        }
        const bool isLevel = orientation == Qt::Horizontal;
        std::size_t columns = isLevel ? entries_.size() : 1;
        for (std::size_t rows = 2; columns > 1 && startsOf(columns).back() > width_; ++rows) {
            columns = (entries_.size() + rows - 1) / rows;
        }
        Drawing legend = drawEntries(columns);
        const QRectF box = legend.bounds();
        TextBlock title(key_.label.text, style_.font,
                        {width_, 4, isLevel ? Qt::AlignHCenter : Qt::AlignLeft});
        const qreal gap = entryGap * style_.em();
        if (isLevel && columns == entries_.size() && title.size().width() + gap + box.width() <= width_) {
            legend.add(keyLabel(key_, std::move(title), {-gap, box.center().y()}, {1, 0.5}));
        } else {
            const qreal share = isLevel ? 0.5 : 0;
            legend.add(
                keyLabel(key_, std::move(title), {share * box.width(), -rowGap * style_.em()}, {share, 1}));
        }
        return legend;
    }

private:
    /// Where each column begins, and last, where they all end.
    std::vector<qreal> startsOf(std::size_t columns) const {
        std::vector<qreal> starts(columns + 1);
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            qreal& width = starts[i % columns + 1];
            width = std::max(width, indent_ + entries_[i].second.size().width() + entryGap * style_.em());
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        starts.back() -= entryGap * style_.em();
        return starts;
    }

    Drawing drawEntries(std::size_t columns) const {
        const std::vector<qreal> starts = startsOf(columns);
        const qreal em = style_.em();
        Drawing legend;
        qreal top = 0;
        qreal next = 0;
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            const auto& [category, block] = entries_[i];
            top = i % columns == 0 ? next : top;
            next = std::max(next, top + block.size().height() + rowGap * em);
            const qreal left = starts[i % columns];
            legend.samples.push_back(
                {{left, top + (TextBlock::linePitch - sampleHeight) * em / 2, sample_, sampleHeight * em},
                 category});
            legend.add({block, {left + indent_, top}, {0, 0}, key_.categories.at(category).label});
        }
        return legend;
    }

    const Key& key_;
    qreal width_;
    const PlotStyle& style_;
    qreal sample_;
    qreal indent_;
    std::vector<std::pair<int, TextBlock>> entries_;
};

} // namespace

Drawing drawColourBar(const Key& key, const ColourScale& scale, qreal length, Qt::Orientation orientation,
                      const PlotStyle& style) {
    const bool isLevel = orientation == Qt::Horizontal;
    const ChartAxis axis{.min = scale.min, .max = scale.max, .log = scale.log, .percent = key.percent};
    const auto barOf = [&](qreal own) {
        const QSizeF size(std::clamp(own, style.em(), longestBar * style.em()), barThickness * style.em());
        const QRectF rect({}, isLevel ? size : size.transposed());
        Drawing bar = drawAxis(axis, {rect, isLevel ? Qt::BottomEdge : Qt::RightEdge}, style);
        bar.gridLines.clear();
        bar.lines.removeFirst(); // the bar is its own line
        bar.colourBars.push_back({rect});
        return bar;
    };
    // The numbers at its ends stand half outside it.
    qreal widest = style.em();
    for (const PlacedText& number : barOf(length).texts) {
        widest = std::max(widest, isLevel ? number.bounds().width() : number.bounds().height());
    }
    return barOf(length - widest);
}

Drawing drawKey(const Chart& chart, QSizeF room, Qt::Orientation orientation, const PlotStyle& style) {
    const Key& key = chart.key;
    if (key.kind != KeyKind::Scale) {
        return LegendLayout(chart, room.width(), style).draw(orientation);
    }
    const bool isLevel = orientation == Qt::Horizontal;
    const qreal length = isLevel ? room.width() : room.height();
    Drawing drawing;
    if (key.shared) {
        drawing =
            drawColourBar(key, chart.panels.front().scale, (isLevel ? 0.8 : 1) * length, orientation, style);
    }
    const QRectF box = drawing.bounds();
    const qreal gap = rowGap * style.em();
    drawing.add(keyLabel(key, {key.label.text, style.font, {length}},
                         isLevel ? QPointF(box.center().x(), box.bottom() + gap)
                                 : QPointF(box.right() + 2 * gap, box.center().y()),
                         {0.5, 0}, isLevel ? 0 : -90));
    return drawing;
}

} // namespace tiltlab::ui
