#include "ui/figures/panel_grid.h"

#include "ui/figures/axis_layout.h"
#include "ui/figures/caption_layout.h"
#include "ui/figures/key_layout.h"
#include "ui/figures/panel_shape.h"

#include <numeric>

namespace tiltlab::ui {
namespace {

// In ems.
constexpr qreal panelGap = 0.5;
constexpr qreal labelGap = 0.3;
constexpr qreal countsHeight = 2.4;
constexpr qreal leastFrame = 2;

/// What a row or a column needs beside its frames. It only grows, so that the layout comes to rest.
struct Track {
    qreal before = 0; ///< to the left, or above
    qreal after = 0;
    qreal title = 0; ///< of a row: above all that
    qreal strip = 0; ///< of a row: above the titles; of a column: after all else
    qreal bar = 0;   ///< of a row: under all else

    qreal total() const { return before + after + title + strip + bar; }
};

qreal totalOf(const std::vector<Track>& tracks, qreal gap) {
    return std::transform_reduce(tracks.begin(), tracks.end(), -gap, std::plus(),
                                 [gap](const Track& track) { return track.total() + gap; });
}

std::string letterOf(std::size_t index) {
    constexpr std::size_t letters = 26;
    return "(" + std::string(index / letters + 1, static_cast<char>('a' + index % letters)) + ")";
}

/// The middle nearest to `wanted` at which something of this size lies between the two ends.
qreal middleWithin(qreal wanted, qreal size, qreal from, qreal to) {
    return std::max(std::min(wanted, to - size / 2), from + size / 2);
}

class PanelGrid {
public:
    PanelGrid(const Chart& chart, const PlotStyle& style, qreal width, std::optional<qreal> height)
        : chart_(chart), style_(style), width_(width), height_(height) {
        const bool isGrid = !chart.rowTitles.empty();
        columns_.resize(isGrid ? chart.columnTitles.size() : columnsFor(chart, style, width, height));
        rows_.resize(isGrid ? chart.rowTitles.size()
                            : (chart.panels.size() + columns_.size() - 1) / columns_.size());
        for (std::size_t index = 0; const Panel& panel : chart.panels) {
            const Cell cell = isGrid ? Cell{panel.row, panel.column}
                                     : Cell{index / columns_.size(), index % columns_.size()};
            cells_.push_back(cell);
            panels_[cell] = &panel;
            ++index;
        }
        std::size_t named = 0;
        for (const auto& [cell, panel] : panels_) {
            named += cell.first == 0 && showsOwn(cell, &Panel::y, std::identity()) ? 1 : 0;
        }
        reach_ = {0.45 * width / static_cast<qreal>(std::max<std::size_t>(named, 1)),
                  height ? 0.4 * *height / static_cast<qreal>(rows_.size()) : 16 * style.em()};
    }

    /// Margins depend on ticks, and ticks on the size that the margins leave, so this goes round.
    Layout layOut() {
        constexpr int mostRounds = 8;
        for (int round = 0; round < mostRounds && std::exchange(grown_, false); ++round) {
            layout_ = {};
            placeCells();
            std::ranges::for_each(cells_, std::bind_front(&PanelGrid::addPanel, this));
            addStrips();
            addSharedLabels();
        }
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            layout_.add(drawCellTexts(chart_, chart_.panels[i], layout_.frames[i], style_));
        }
        return std::move(layout_);
    }

private:
    using Cell = std::pair<std::size_t, std::size_t>; ///< a row and a column

    qreal ems(qreal count) const { return count * style_.em(); }

    void need(qreal& room, qreal size) {
        grown_ = grown_ || size > room + ems(0.02);
        room = std::max(room, size);
    }

    /// Whether this part of a panel's axis is not the same in the panel under it, or to its left.
    template <class Part>
    bool showsOwn(Cell cell, ChartAxis Panel::* axis, Part part) const {
        const auto next = panels_.find(axis == &Panel::x ? Cell{cell.first + 1, cell.second}
                                                         : Cell{cell.first, cell.second - 1});
        return next == panels_.end() ||
               std::invoke(part, next->second->*axis) != std::invoke(part, panels_.at(cell)->*axis);
    }

    bool hasOwnBars() const {
        return chart_.key.kind == KeyKind::Scale && !chart_.key.shared &&
               chart_.key.place != LegendPlace::None;
    }

    /// Under the panels' own colour bars, a label would pass for theirs.
    bool sharesLabel(ChartAxis Panel::* axis) const {
        return (axis != &Panel::x || !hasOwnBars()) &&
               std::ranges::all_of(chart_.panels, [&](const Panel& panel) {
                   return panel.framed && (panel.*axis).label == (chart_.panels.front().*axis).label;
               });
    }

    void placeCells() {
        const auto share = [](qreal room, const std::vector<Track>& tracks) {
            return room / static_cast<qreal>(tracks.size());
        };
        const qreal across = totalOf(columns_, ems(panelGap)) + labelRoom_.width();
        const qreal down = totalOf(rows_, ems(panelGap)) + labelRoom_.height();
        QSizeF size(share(width_ - across, columns_), height_ ? share(*height_ - down, rows_) : 0);
        if (!height_) {
            size.setHeight(pleasantHeight(chart_, {rows_.size(), columns_.size()}, size.width(),
                                          reach_.width(), style_));
        }
        if (std::min(size.width(), size.height()) < ems(leastFrame)) {
            layout_.warnings.emplace_back("the panels have too little room");
        }
        size = size.expandedTo(QSizeF(1, 1) * ems(leastFrame / 2));
        // Panels that keep their shape close up.
        frameWidth_ = size.width();
        frameHeights_.assign(rows_.size(), 0);
        for (const auto& [cell, panel] : panels_) {
            frameHeights_[cell.first] =
                std::max(frameHeights_[cell.first], frameWithin({{}, size}, *panel).height());
        }
        lefts_ = {labelRoom_.width()};
        tops_ = {0};
        for (const Track& column : columns_) {
            lefts_.push_back(lefts_.back() + column.total() + size.width() + ems(panelGap));
        }
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            tops_.push_back(tops_.back() + rows_[row].total() + frameHeights_[row] + ems(panelGap));
        }
        placed_ = {rows_, columns_};
        layout_.size = {width_, tops_.back() - ems(panelGap) + labelRoom_.height()};
    }

    /// The room for a cell's frame.
    QRectF roomOf(Cell cell) const {
        const Track& row = placed_.first[cell.first];
        return {{lefts_[cell.second] + placed_.second[cell.second].before,
                 tops_[cell.first] + row.strip + row.title + row.before},
                QSizeF(frameWidth_, frameHeights_[cell.first])};
    }

    /// The same with its margins.
    QRectF outerOf(Cell cell) const {
        const Track& row = placed_.first[cell.first];
        const Track& column = placed_.second[cell.second];
        return roomOf(cell) + QMarginsF(column.before, row.before, column.after, row.after);
    }

    PlacedText axisLabel(const Panel& panel, ChartAxis Panel::* axis, qreal length, QPointF at) const {
        const bool isLevel = axis == &Panel::x;
        const Label& label = (panel.*axis).label;
        PlacedText text({label.text, style_.font, {length}}, at, {0.5, isLevel ? 0.0 : 1.0}, label,
                        isLevel ? 0 : -90);
        text.option = isLevel ? "x-label" : "y-label";
        return text;
    }

    Drawing drawAxes(Cell cell, const QRectF& frame) const {
        const Panel& panel = *panels_.at(cell);
        Drawing axes = drawAxis(
            panel.x, {frame, Qt::BottomEdge, reach_.height(), showsOwn(cell, &Panel::x, std::identity())},
            style_);
        axes.add(drawAxis(panel.y,
                          {frame, Qt::LeftEdge, reach_.width(), showsOwn(cell, &Panel::y, std::identity())},
                          style_));
        if (!chart_.gridded) {
            axes.gridLines.clear();
        }
        const QRectF box = axes.bounds();
        if (!sharesLabel(&Panel::x) && showsOwn(cell, &Panel::x, &ChartAxis::label)) {
            axes.add(
                axisLabel(panel, &Panel::x, frameWidth_, {frame.center().x(), box.bottom() + ems(labelGap)}));
        }
        if (!sharesLabel(&Panel::y) && showsOwn(cell, &Panel::y, &ChartAxis::label)) {
            axes.add(axisLabel(panel, &Panel::y, frameHeights_[cell.first],
                               {box.left() - ems(labelGap), frame.center().y()}));
        }
        return axes;
    }

    void addPanel(Cell cell) {
        const Panel& panel = *panels_.at(cell);
        const QRectF room = roomOf(cell);
        const Frame& frame = layout_.frames.emplace_back(Frame{frameWithin(room, panel), &panel.x, &panel.y});
        Drawing around = panel.framed ? drawAxes(cell, frame.rect) : Drawing();
        around.add(drawCaptions(panel, frame, style_));
        QRectF box = around.bounds() | room;
        if (chart_.counts) {
            const QRectF strip(room.left(), room.top() - ems(countsHeight + 0.7), room.width(),
                               ems(countsHeight));
            layout_.countStrips.push_back(strip);
            const std::string most = "n ≤\n" + std::to_string(mostRunsOfAMark(panel));
            around.add({{most, style_.font, {.alignment = Qt::AlignRight}},
                        {strip.left() - ems(0.4), strip.center().y()},
                        {1, 0.5},
                        {most}});
            box |= strip | around.bounds();
        }
        auto& [row, column] = cell;
        need(columns_[column].before, room.left() - box.left());
        need(columns_[column].after, box.right() - room.right());
        need(rows_[row].before, room.top() - box.top());
        need(rows_[row].after, box.bottom() - room.bottom());
        layout_.add(around);
        addTitle(cell, layout_.frames.size() - 1);
        if (hasOwnBars()) {
            const Drawing bar = drawColourBar(chart_.key, panel.scale, room.width(), Qt::Horizontal, style_);
            need(rows_[row].bar, bar.bounds().height() + ems(panelGap));
            layout_.add(
                bar, {room.center().x() - bar.bounds().center().x(), outerOf(cell).bottom() + ems(panelGap)});
        }
    }

    /// Over the middle of a cell's frame, and within the cell.
    PlacedText headingOver(Cell cell, const Label& label, qreal bottom) const {
        const QRectF outer = outerOf(cell);
        TextBlock block(label.text, style_.font, {outer.width()});
        const qreal x =
            middleWithin(roomOf(cell).center().x(), block.size().width(), outer.left(), outer.right());
        return {std::move(block), {x, bottom - ems(labelGap / 2)}, {0.5, 1}, label};
    }

    /// In a single row, the columns' titles are the panels' own.
    bool hasStrip() const { return chart_.rowTitles.size() != 1; }

    void addTitle(Cell cell, std::size_t index) {
        const Label& title = hasStrip() ? panels_.at(cell)->title : chart_.columnTitles.at(cell.second);
        const std::string letter = chart_.lettered ? letterOf(index) : "";
        const qreal bottom = outerOf(cell).top();
        PlacedText text =
            headingOver(cell, {letter + (letter.empty() ? "" : " ") + title.text, title.subject}, bottom);
        text.label = title;
        if (title.text.empty()) {
            text = {
                {letter, style_.font}, {roomOf(cell).left(), bottom - ems(labelGap / 2)}, {0, 1}, {letter}};
        }
        need(rows_[cell.first].title,
             text.block.lines() > 0 ? text.block.size().height() + ems(labelGap / 2) : 0);
        layout_.add(std::move(text));
    }

    void addStrips() {
        for (std::size_t column = 0;
             const Label& title : hasStrip() ? chart_.columnTitles : std::vector<Label>()) {
            PlacedText text = headingOver({0, column++}, title, placed_.first.front().strip);
            need(rows_.front().strip,
                 title.text.empty() ? 0 : text.block.size().height() + ems(labelGap / 2));
            layout_.add(std::move(text));
        }
        for (std::size_t row = 0; const Label& title : chart_.rowTitles) {
            const Cell last{row++, columns_.size() - 1};
            TextBlock block(title.text, style_.font, {frameHeights_[last.first]});
            need(columns_.back().strip, title.text.empty() ? 0 : block.size().height() + ems(labelGap));
            layout_.add({std::move(block),
                         {outerOf(last).right() + ems(labelGap), roomOf(last).center().y()},
                         {0.5, 1},
                         title,
                         90});
        }
    }

    void addSharedLabels() {
        const Panel& first = chart_.panels.front();
        const QPointF middle = (roomOf({0, 0}) | roomOf({rows_.size() - 1, columns_.size() - 1})).center();
        const qreal foot = tops_.back() - ems(panelGap);
        if (sharesLabel(&Panel::x) && !first.x.label.text.empty()) {
            const QSizeF size = axisLabel(first, &Panel::x, width_, {}).block.size();
            const qreal x = middleWithin(middle.x(), size.width(), 0, width_);
            layout_.add(axisLabel(first, &Panel::x, width_, {x, foot + ems(labelGap)}));
            need(labelRoom_.rheight(), size.height() + ems(labelGap));
        }
        if (sharesLabel(&Panel::y) && !first.y.label.text.empty()) {
            const QSizeF size = axisLabel(first, &Panel::y, foot, {}).block.size();
            const qreal y = middleWithin(middle.y(), size.width(), 0, foot);
            // Beside a narrow frame it stays near its ticks.
            const qreal spare =
                layout_.frames.size() == 1 ? layout_.frames.front().rect.left() - roomOf({0, 0}).left() : 0;
            const qreal x = std::max(lefts_.front(), spare > 0 ? layout_.bounds().left() : 0);
            layout_.add(axisLabel(first, &Panel::y, foot, {x - ems(labelGap), y}));
            need(labelRoom_.rwidth(), size.height() + ems(labelGap));
        }
    }

    const Chart& chart_;
    const PlotStyle& style_;
    qreal width_;
    std::optional<qreal> height_;
    std::vector<Cell> cells_; ///< of each panel
    std::map<Cell, const Panel*> panels_;
    QSizeF reach_; ///< of the names beside an upright axis, and under a level one

    std::vector<Track> rows_;
    std::vector<Track> columns_;
    QSizeF labelRoom_{0, 0}; ///< for the labels that all panels share
    bool grown_ = true;

    // Of the present round.
    std::pair<std::vector<Track>, std::vector<Track>> placed_; ///< the rows and the columns, as it began
    std::vector<qreal> lefts_;
    std::vector<qreal> tops_;
    qreal frameWidth_ = 0;
    std::vector<qreal> frameHeights_; ///< of each row
    Layout layout_;
};

} // namespace

Layout layOutPanels(const Chart& chart, const PlotStyle& style, qreal width, std::optional<qreal> height) {
    return PanelGrid(chart, style, width, height).layOut();
}

} // namespace tiltlab::ui
