#include "ui/figures/chart_plot.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/figures/guide_painter.h"
#include "ui/figures/key_painter.h"
#include "ui/figures/mark_painter.h"
#include "ui/figures/ticks.h"

#include <qcustomplot.h>

#include <cmath>

namespace tiltlab::ui {
namespace {

// In ems.
constexpr qreal titleHeight = 1.5;
constexpr qreal countsHeight = 2.2;
constexpr qreal gap = 0.7;
constexpr qreal pageMargin = 0.3;

constexpr qreal pleasantAspect = 0.72; // height over width

/// Paints with a function, at its place among the plot's layers.
class Painted : public QCPLayerable {
public:
    Painted(QCustomPlot* plot, const QString& layer, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, layer), paint_(std::move(paint)) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override { paint_(*painter); }

private:
    std::function<void(QPainter&)> paint_;
};

void styleAxis(QCPAxis& axis, const ChartAxis& described, const PlotStyle& style) {
    const QPen pen = style.pen(mixed(style.ink, style.paper, 0.25));
    const auto ems = [&](qreal count) { return qRound(count * style.em()); };
    axis.setRange(described.min, described.max);
    axis.setLabel(qs(described.label));
    axis.setLabelFont(style.font);
    axis.setTickLabelFont(style.font);
    axis.setLabelColor(style.ink);
    axis.setTickLabelColor(style.ink);
    // With "b", a label is searched for a power of ten, which would also be found in a name like "rate1e-3".
    axis.setNumberFormat(described.ticks.empty() ? "gb" : "g");

    axis.setBasePen(pen);
    axis.setTickPen(pen);
    axis.setSubTicks(false);
    axis.setTickLength(0, ems(0.3));
    axis.setTickLabelPadding(ems(0.2));
    axis.setLabelPadding(ems(0.35));
    axis.setPadding(0);
    axis.grid()->setPen(style.pen(style.faint(), 0.7));
    axis.grid()->setZeroLinePen(Qt::NoPen);
    axis.grid()->setVisible(described.ticks.empty());
}

void setTicks(QCPAxis& axis, const ChartAxis& described, qreal length, const PlotStyle& style) {
    const FittedTicks fitted = fitTicks(described, axis.orientation(), length, style);
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    ticker->setTicks(fitted.labels);
    axis.setTicker(ticker);
    axis.setTickLabelRotation(fitted.turned ? -40 : 0);
}

qreal aspectOf(const Panel& panel) {
    return panel.equalAspect ? (panel.y.max - panel.y.min) / (panel.x.max - panel.x.min) : pleasantAspect;
}

/// The largest frame for the panel within `room`.
Frame frameIn(const QRectF& room, const Panel& panel) {
    const QSizeF most = room.size().expandedTo({8, 8});
    QRectF rect({}, panel.equalAspect ? QSizeF(1, aspectOf(panel)).scaled(most, Qt::KeepAspectRatio) : most);
    rect.moveCenter(room.center());
    return {rect.toRect(), {panel.x.min, panel.y.min}, {panel.x.max, panel.y.max}};
}

} // namespace

class ChartPlot::Plot : public QCustomPlot {
public:
    explicit Plot(QWidget* parent) : QCustomPlot(parent) {
        setLocale(QLocale::c());
        plotLayout()->clear();
        setPlottingHint(QCP::phCacheLabels, false);
        setAntialiasedElements(QCP::aePlottables | QCP::aeFills);
        new Painted(this, "grid", [this](QPainter& painter) { paintUnder(painter); });
        new Painted(this, "legend", [this](QPainter& painter) { paintOver(painter); });
    }

    ~Plot() override { clear(); }

    void setChart(std::shared_ptr<const Chart> chart, const PlotStyle& style) {
        clear();
        chart_ = std::move(chart);
        style_ = style;
        setBackground(style.paper);
        for (const Panel& panel : chart_->panels) {
            auto* axes = new QCPAxisRect(this, false);
            axes->setMinimumMargins({});
            for (const auto type : {QCPAxis::atBottom, QCPAxis::atLeft}) {
                QCPAxis* axis = axes->addAxis(type);
                styleAxis(*axis, type == QCPAxis::atBottom ? panel.x : panel.y, style);
                axis->setLayer("axes");
                axis->grid()->setLayer("background");
                axis->setVisible(panel.framed);
            }
            for (const Layer& layer : panel.layers) {
                if (layer.kind == LayerKind::Line && !layer.marks.empty()) {
                    addLine(*axes, layer);
                }
            }
            places_.push_back({axes});
        }
    }

    std::vector<Frame> frames() const {
        std::vector<Frame> all;
        all.reserve(places_.size());
        for (const SourceLocation& place : places_) {
            all.push_back(place.frame);
        }
        return all;
    }

    void updateLayout() override {
        if (places_.empty()) {
            return;
        }
        const QRectF room = roomForPanels(viewport());
        std::size_t columns = std::min(chart_->panelColumns, places_.size());
        if (columns == 0) {
            columns = bestColumns(room);
        }
        arrange(room, columns);
    }

    int heightFor(int width) {
        const QRectF tall(0, 0, width, width * 10);
        const QRectF room = roomForPanels(tall);
        const auto fitting = static_cast<std::size_t>(std::max(room.width() / (12 * style_.em()), 1.0));
        // Three plots that do not fit side by side are better stacked than left with a hole.
        const bool stacked = places_.size() == 3 && fitting < 3 && !chart_->panels.front().equalAspect;
        std::size_t columns = chart_->panelColumns > 0 ? chart_->panelColumns : fitting;
        const std::size_t rows = stacked ? 3 : (places_.size() + columns - 1) / columns;
        columns = (places_.size() + rows - 1) / rows;
        arrange(room, columns);
        qreal frameHeight = 0;
        for (std::size_t i = 0; i < places_.size(); ++i) {
            frameHeight = std::max(frameHeight, places_[i].frame.rect.width() *
                                                    std::min(aspectOf(chart_->panels[i]), 2.2));
        }
        frameHeight = std::clamp(frameHeight, 5 * style_.em(), (stacked ? 7 : 26) * style_.em());
        const qreal cell = frameHeight + margins_.top() + margins_.bottom() + gap * style_.em();
        return qRound(tall.height() - room.height() + static_cast<qreal>(rows) * cell);
    }

    std::optional<std::vector<QImage>> pictures; ///< of the panels' marks; without them they are vectors
    std::function<void(QPainter&)> overlay;

protected:
    void paintEvent(QPaintEvent* event) override {
        QCustomPlot::paintEvent(event);
        if (overlay) {
            QPainter painter(this);
            overlay(painter);
        }
    }

private:
    struct SourceLocation {
        QCPAxisRect* axes = nullptr; ///< owned; in none of the plot's layouts
        Frame frame;
        QRectF cell;
    };

    void clear() {
        clearPlottables();
        for (const SourceLocation& place : std::exchange(places_, {})) {
            delete place.axes;
        }
    }

    void addLine(QCPAxisRect& axes, const Layer& layer) {
        const auto graphOf = [&](const auto& y, const QPen& pen) {
            QCPGraph* graph = addGraph(axes.axis(QCPAxis::atBottom), axes.axis(QCPAxis::atLeft));
            graph->setAdaptiveSampling(false);
            graph->setPen(pen);
            graph->setLineStyle(layer.steps ? QCPGraph::lsStepLeft : QCPGraph::lsLine);
            for (const Mark& mark : layer.marks) {
                graph->addData(mark.at.x, y(mark));
            }
            return graph;
        };
        const QPen pen = style_.linePen(chart_->key, layer.marks.front().colour);
        QColor band = pen.color();
        band.setAlphaF(0.22F);
        QCPGraph* high = graphOf([](const Mark& mark) { return mark.estimation.interval.high; }, Qt::NoPen);
        high->setChannelFillGraph(
            graphOf([](const Mark& mark) { return mark.estimation.interval.low; }, Qt::NoPen));
        high->setBrush(band);
        graphOf([](const Mark& mark) { return mark.at.y; }, pen);
    }

    bool hasOwnColourBars() const { return chart_->key.kind == KeyKind::Scale && !chart_->key.shared; }

    qreal keyHeight(qreal width) const {
        if (chart_->key.kind == KeyKind::Scale) {
            return chart_->key.shared ? colourBarHeight(style_) : 0;
        }
        return legendHeight(*chart_, width, style_);
    }

    /// The page without its margins, the title and the key.
    QRectF roomForPanels(const QRectF& page) const {
        const qreal margin = pageMargin * style_.em();
        const QRectF inner = page.adjusted(margin, margin, -margin, -margin);
        return inner.adjusted(0, chart_->title.empty() ? 0 : titleHeight * style_.em(), 0,
                              -keyHeight(inner.width()));
    }

    std::size_t bestColumns(const QRectF& room) {
        std::size_t best = 1;
        qreal largest = 0;
        const std::size_t count = places_.size();
        for (std::size_t columns = 1; columns <= count; ++columns) {
            const std::size_t rows = (count + columns - 1) / columns;
            if ((columns - 1) * rows >= count) {
                continue; // the same rows would do with fewer columns
            }
            arrange(room, columns);
            const QRectF rect = places_.front().frame.rect;
            // A full grid is worth slightly smaller panels.
            const qreal fill = std::sqrt(static_cast<qreal>(count) / static_cast<qreal>(rows * columns));
            if (const qreal size =
                    fill * std::min(rect.width(), rect.height() / aspectOf(chart_->panels.front()));
                size > largest) {
                largest = size;
                best = columns;
            }
        }
        return best;
    }

    /// The room that a panel needs around its frame.
    QMarginsF marginsOf(const Panel& panel, const SourceLocation& place) const {
        QMarginsF margins = captionMargins(panel, place.frame, place.cell.width(), style_);
        if (panel.framed) {
            setTicks(*place.axes->axis(QCPAxis::atBottom), panel.x, place.frame.rect.width(), style_);
            setTicks(*place.axes->axis(QCPAxis::atLeft), panel.y, place.frame.rect.height(), style_);
            place.axes->setAutoMargins(QCP::msAll);
            place.axes->update(QCPLayoutElement::upPreparation);
            place.axes->update(QCPLayoutElement::upMargins);
            // The outermost labels stand half outside the frame.
            margins = QMarginsF(place.axes->margins()) | QMarginsF(0, style_.em() / 2, style_.em(), 0);
        }
        if (chart_->counts) {
            margins = margins | QMarginsF(2.6, countsHeight + 2 * gap, 0, 0) * style_.em();
        }
        return margins + QMarginsF(0, panel.title.empty() ? 0 : titleHeight * style_.em(), 0,
                                   hasOwnColourBars() ? colourBarHeight(style_) + style_.em() / 2 : 0);
    }

    /// Margins depend on ticks, and ticks on the size that the margins leave, so this goes round twice.
    void arrange(const QRectF& room, std::size_t columns) {
        const std::size_t rows = (places_.size() + columns - 1) / columns;
        const qreal space = gap * style_.em();
        const QSizeF pitch((room.width() + space) / static_cast<qreal>(columns),
                           room.height() / static_cast<qreal>(rows));
        const auto placeFrames = [&](QSizeF step, qreal top) {
            for (std::size_t i = 0; i < places_.size(); ++i) {
                const std::size_t line = i / columns;
                const QPointF corner(room.left() + step.width() * static_cast<qreal>(i % columns),
                                     top + step.height() * static_cast<qreal>(line));
                places_[i].cell = {corner, step - QSizeF(space, space)};
                places_[i].frame = frameIn(places_[i].cell - margins_, chart_->panels[i]);
            }
        };
        margins_ = QMarginsF(2, 1, 1, 2) * style_.em();
        for (int round = 0; round < 2; ++round) {
            placeFrames(pitch, room.top());
            margins_ = {};
            for (std::size_t i = 0; i < places_.size(); ++i) {
                margins_ = margins_ | marginsOf(chart_->panels[i], places_[i]);
            }
        }
        placeFrames(pitch, room.top());

        // Panels that keep their shape close up, with the key straight under them.
        qreal tallest = 0;
        for (const SourceLocation& place : places_) {
            tallest = std::max(tallest, place.frame.rect.height());
        }
        const qreal step = std::min(pitch.height(), tallest + 1 + margins_.top() + margins_.bottom() + space);
        const qreal spare = room.height() - step * static_cast<qreal>(rows);
        placeFrames({pitch.width(), step}, room.top() + spare / 2);
        used_ = room.adjusted(0, spare / 2, 0, -spare / 2);
        for (const SourceLocation& place : places_) {
            place.axes->setAutoMargins(QCP::msNone);
            place.axes->setMargins({});
            place.axes->setOuterRect(place.frame.rect.toRect());
        }
    }

    void paintUnder(QPainter& painter) const {
        for (std::size_t i = 0; i < places_.size(); ++i) {
            const Panel& panel = chart_->panels[i];
            const Frame& frame = places_[i].frame;
            paintGuides(painter, panel, frame, style_, true);
            if (pictures && i < pictures->size()) {
                painter.drawImage(frame.rect, (*pictures)[i]);
            } else if (!pictures) {
                painter.save();
                painter.setClipRect(frame.rect);
                paintMarks(painter, *chart_, panel, frame, style_);
                painter.restore();
            }
        }
    }

    void paintTitle(QPainter& painter, const std::string& title, const QRectF& under, qreal width) const {
        QFont bold = style_.font;
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(style_.ink);
        const QString text = QFontMetricsF(bold).elidedText(qs(title), Qt::ElideMiddle, width);
        const qreal half = QFontMetricsF(bold).horizontalAdvance(text) / 2;
        const qreal x = std::max(std::min(under.center().x(), used_.right() - half), used_.left() + half);
        painter.drawText(QRectF(x, under.top() - titleHeight * style_.em(), 0, titleHeight * style_.em()),
                         Qt::AlignCenter | Qt::TextDontClip, text);
    }

    void paintOver(QPainter& painter) const {
        if (places_.empty()) {
            return;
        }
        for (std::size_t i = 0; i < places_.size(); ++i) {
            const Panel& panel = chart_->panels[i];
            const SourceLocation& place = places_[i];
            paintGuides(painter, panel, place.frame, style_, false);
            paintCaptions(painter, panel, place.frame, place.cell.width(), style_);
            if (chart_->counts) {
                const QRectF& under = place.frame.rect;
                paintCounts(painter, *chart_, panel,
                            {under.left(), under.top() - (countsHeight + gap) * style_.em(), under.width(),
                             countsHeight * style_.em()},
                            style_);
            }
            const QRectF column(place.frame.rect.left(), place.cell.top() + titleHeight * style_.em(),
                                place.frame.rect.width(), 0);
            paintTitle(painter, panel.title, column, place.cell.width());
            if (hasOwnColourBars()) {
                paintColourBar(painter, chart_->key, panel.scale,
                               place.cell.adjusted(0, place.cell.height() - colourBarHeight(style_), 0, 0),
                               style_);
            }
        }
        paintTitle(painter, chart_->title, used_, used_.width());
        const QRectF key(used_.bottomLeft(), QSizeF(used_.width(), keyHeight(used_.width())));
        if (chart_->key.kind != KeyKind::Scale) {
            paintLegend(painter, *chart_, key, style_);
        } else if (chart_->key.shared) {
            paintColourBar(painter, chart_->key, chart_->panels.front().scale, key, style_);
        }
    }

    std::shared_ptr<const Chart> chart_;
    PlotStyle style_;
    std::vector<SourceLocation> places_;
    QMarginsF margins_; ///< the same for every panel, so that they line up
    QRectF used_;       ///< by all panels together
};

Canvas::Canvas(QPaintDevice& device) : painter_(std::make_unique<QCPPainter>()) {
    if (!painter_->begin(&device)) {
        throw std::runtime_error("the figure cannot be painted at this size");
    }
    painter_->setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
}

Canvas::~Canvas() = default;

QPainter& Canvas::painter() const {
    return *painter_;
}

ChartPlot::ChartPlot(QWidget* parent) : plot_(std::make_unique<Plot>(parent)) {}
ChartPlot::~ChartPlot() = default;

QWidget& ChartPlot::widget() const {
    return *plot_;
}

void ChartPlot::setChart(std::shared_ptr<const Chart> chart, const PlotStyle& style) {
    plot_->setChart(std::move(chart), style);
}

std::vector<Frame> ChartPlot::layOut(QSize page) {
    plot_->setViewport({{}, page});
    plot_->updateLayout();
    return plot_->frames();
}

int ChartPlot::heightFor(int width) {
    return plot_->heightFor(width);
}

void ChartPlot::paint(Canvas& canvas, QSize page) {
    plot_->setAntialiasedElements(QCP::aeAll);
    plot_->toPainter(canvas.painter_.get(), page.width(), page.height());
}

void ChartPlot::show(std::vector<QImage> marks) {
    plot_->pictures = std::move(marks);
    plot_->replot(QCustomPlot::rpQueuedRefresh);
}

void ChartPlot::setOverlay(std::function<void(QPainter&)> paint) {
    plot_->overlay = std::move(paint);
}

} // namespace tiltlab::ui
