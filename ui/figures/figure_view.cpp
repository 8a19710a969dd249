#include "ui/figures/figure_view.h"

#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/figures/mark_painter.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace tiltlab::ui {
namespace {

constexpr qreal reach = 8; // pixels from which a mark can be picked

std::vector<RunId> idsOf(std::span<const Row> rows, const RunTable& table) {
    std::vector<RunId> ids;
    ids.reserve(rows.size());
    for (const Row row : rows) {
        ids.push_back(table.id(row));
    }
    return ids;
}

bool isDrag(const QPolygonF& drag) {
    const QSizeF size = drag.boundingRect().size();
    return std::max(size.width(), size.height()) >= QApplication::startDragDistance();
}

/// A stroke that encloses nothing is the diagonal of a box.
QPolygonF spaceOf(const QPolygonF& drag) {
    qreal length = 0;
    for (qsizetype i = 1; i < drag.size(); ++i) {
        length += QLineF(drag[i - 1], drag[i]).length();
    }
    const bool straight = length < 1.25 * QLineF(drag.first(), drag.last()).length();
    return straight ? QPolygonF(QRectF(drag.first(), drag.last()).normalized()) : drag;
}

} // namespace

FigureView::FigureView() {
    setAccessibleName(tr("Figure"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(240, 160);
    plot_.widget().setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_.widget().setFocusPolicy(Qt::NoFocus);
    plot_.setOverlay([this](QPainter& painter) { paintOverlay(painter); });
    setChart(chart_, {});
}

void FigureView::setChart(std::shared_ptr<const Chart> chart, std::shared_ptr<const RunTable> table,
                          Job::Earlier earlier) {
    chart_ = std::move(chart);
    table_ = std::move(table);
    hovered_.reset();
    setAccessibleDescription(qs(chart_->panels.empty() ? chart_->message : chart_->note));
    plot_.setChart(chart_, PlotStyle::onScreen(font(), palette()));
    repaintMarks(earlier);
    findSelectedMarks();
}

void FigureView::repaintMarks(Job::Earlier earlier) {
    frames_ = plot_.layOut(size());
    if (frames_.empty()) {
        painting_.cancel();
        plot_.show({});
        return;
    }
    const auto paint = [chart = chart_, frames = frames_, style = PlotStyle::onScreen(font(), palette()),
                        ratio = devicePixelRatioF()](const std::stop_token& stop) {
        std::vector<QImage> pictures;
        for (const Frame& frame : frames) {
            QImage picture((frame.rect.size() * ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
            picture.setDevicePixelRatio(ratio);
            picture.fill(Qt::transparent);
            QPainter painter(&picture);
            painter.translate(-frame.rect.topLeft());
            paintMarks(painter, *chart, chart->panels[pictures.size()], frame, style, stop);
            painter.end();
            pictures.push_back(std::move(picture));
        }
        return pictures;
    };
    painting_.start(
        paint, [this](std::vector<QImage> pictures) { plot_.show(std::move(pictures)); }, earlier);
}

void FigureView::setSelection(std::vector<RunId> runs) {
    selection_ = std::move(runs);
    findSelectedMarks();
    plot_.widget().update();
}

void FigureView::findSelectedMarks() {
    Rows rows;
    for (const RunId run : selection_) {
        if (const std::optional<Row> row = table_ ? table_->rowOf(run) : std::nullopt) {
            rows.push_back(*row);
        }
    }
    selected_ = picker().holding(rows);
}

void FigureView::resizeEvent(QResizeEvent* /*event*/) {
    plot_.widget().setGeometry(rect());
    repaintMarks(Job::Earlier::Dropped);
}

void FigureView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        setChart(chart_, table_);
    }
}

void FigureView::leaveEvent(QEvent* /*event*/) {
    hover({});
}

void FigureView::hover(const std::optional<Hit>& hit) {
    if (hit == hovered_) {
        return;
    }
    hovered_ = hit;
    setCursor(hit ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (hit) {
        const QPoint at = hit->kind == LayerKind::Paths && underMouse()
                              ? QCursor::pos()
                              : mapToGlobal(picker().centreOf(*hit).toPoint());
        QToolTip::showText(at + QPoint(10, 0),
                           plainTip(qs(joined(describeMark(*chart_, *hit->mark, *table_), "\n"))), this);
    } else {
        QToolTip::hideText();
    }
    plot_.widget().update();
}

void FigureView::choose(const Hit& hit, bool adding) {
    lastPanel_ = hit.panel;
    emit markChosen(table_->id(typicalRow(*chart_, *hit.mark, *table_)),
                    idsOf(chart_->rowsOf(*hit.mark), *table_), adding);
}

void FigureView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        drag_ = QPolygonF(QList{event->position()});
        turning_ = rotatable_ && !event->modifiers().testFlag(Qt::ShiftModifier);
    }
}

void FigureView::mouseMoveEvent(QMouseEvent* event) {
    if (drag_.isEmpty()) {
        hover(picker().at(event->position(), reach));
        return;
    }
    const QPointF step = event->position() - drag_.last();
    drag_.append(event->position());
    if (isDrag(drag_)) {
        hover({});
        if (turning_) {
            emit turned({-step.x() / 2, step.y() / 2});
        }
        plot_.widget().update();
    }
}

void FigureView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || drag_.isEmpty()) {
        return;
    }
    const QPolygonF drag = std::exchange(drag_, {}) << event->position();
    plot_.widget().update();
    if (!isDrag(drag)) {
        if (const std::optional<Hit> hit = picker().at(drag.first(), reach)) {
            choose(*hit, event->modifiers().testFlag(Qt::ControlModifier));
        }
    } else if (const Rows rows = turning_ ? Rows() : picker().inside(spaceOf(drag)); !rows.empty()) {
        emit lassoed(idsOf(rows, *table_));
    }
}

void FigureView::keyPressEvent(QKeyEvent* event) {
    const QPointF direction = arrowDirection(*event);
    if (direction.isNull()) {
        QWidget::keyPressEvent(event);
    } else if (rotatable_ && event->modifiers().testFlag(Qt::ShiftModifier)) {
        emit turned({-direction.x() * 5, direction.y() * 5});
    } else {
        auto from = std::ranges::find(selected_, lastPanel_, &Hit::panel);
        from = from == selected_.end() ? selected_.begin() : from;
        if (const std::optional<Hit> next =
                selected_.empty() ? picker().first() : picker().beside(*from, direction)) {
            hover(next);
            choose(*next, false);
        }
    }
}

void FigureView::outline(QPainter& painter, const Hit& hit, qreal width) const {
    const QPolygonF shape = picker().outlineOf(hit);
    const QRectF box = shape.boundingRect();
    for (const auto& [role, more] : {std::pair(QPalette::Base, 2.0), std::pair(QPalette::Text, 0.0)}) {
        painter.setPen(QPen(palette().color(role), width + more, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (hit.kind == LayerKind::Paths) {
            painter.drawPolyline(shape);
        } else if (std::max(box.width(), box.height()) > 12) {
            painter.drawPolygon(shape);
        } else {
            painter.drawEllipse(picker().centreOf(hit), 5.5, 5.5);
        }
    }
}

void FigureView::paintOverlay(QPainter& painter) const {
    if (chart_->panels.empty()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         qs(chart_->message));
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Hit& hit : selected_) {
        outline(painter, hit, 2);
    }
    if (hovered_) {
        outline(painter, *hovered_, 1);
    }
    if (!turning_ && isDrag(drag_)) {
        QColor tint = palette().color(QPalette::Link);
        painter.setPen(QPen(tint, 1.5, Qt::DashLine));
        tint.setAlpha(40);
        painter.setBrush(tint);
        painter.drawPolygon(spaceOf(drag_));
    }
}

} // namespace tiltlab::ui
