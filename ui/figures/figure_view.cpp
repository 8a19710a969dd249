#include "ui/figures/figure_view.h"

#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/figures/chart_layout.h"
#include "ui/figures/chart_painter.h"
#include "ui/figures/mark_shapes.h"

#include <QApplication>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QStyle>
#include <QToolButton>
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

FigureView::FigureView() : misfits_(new QToolButton(this)) {
    misfits_->setAccessibleName(tr("What does not fit"));
    misfits_->setIcon(style()->standardIcon(QStyle::SP_MessageBoxWarning));
    misfits_->setAutoRaise(true);
    misfits_->hide();
    connect(misfits_, &QToolButton::clicked, this, [this] {
        QToolTip::showText(misfits_->mapToGlobal(misfits_->rect().bottomLeft()), misfits_->toolTip(),
                           misfits_);
    });
    setAccessibleName(tr("Figure"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(240, 160);
}

void FigureView::setChart(std::shared_ptr<const Chart> chart, std::shared_ptr<const RunTable> table,
                          Job::Earlier earlier) {
    chart_ = std::move(chart);
    table_ = std::move(table);
    setAccessibleDescription(qs(chart_->panels.empty() ? chart_->message : chart_->note));
    redraw(earlier);
}

void FigureView::redraw(Job::Earlier earlier) {
    if (chart_->panels.empty()) {
        painting_.cancel();
        take({chart_});
        return;
    }
    const auto paint = [chart = chart_, table = table_, style = PlotStyle::onScreen(font(), palette()),
                        size = size(), ratio = devicePixelRatioF()](const std::stop_token& stop) {
        Drawn fresh{chart, table, layOut(*chart, style, size), QImage(size * ratio, QImage::Format_RGB32)};
        fresh.picture.setDevicePixelRatio(ratio);
        fresh.picture.fill(style.paper);
        QPainter painter(&fresh.picture);
        paintChart(painter, *chart, fresh.layout, style, stop);
        painter.end();
        return fresh;
    };
    painting_.start(paint, [this](Drawn fresh) { take(std::move(fresh)); }, earlier);
}

void FigureView::take(Drawn fresh) {
    hovered_.reset();
    drawn_ = std::move(fresh);
    findSelectedMarks();
    update();
    misfits_->setVisible(!drawn_.layout.warnings.empty());
    misfits_->setToolTip(plainTip(tr("At this size:\n%1").arg(qs(joined(drawn_.layout.warnings, "\n")))));
    misfits_->move(0, height() - misfits_->sizeHint().height());
}

const PlacedText* FigureView::textAt(QPointF point) const {
    const auto found = std::ranges::find_if(drawn_.layout.texts, [point](const PlacedText& text) {
        return !(text.label.subject + text.option).empty() &&
               text.outline(-2).containsPoint(point, Qt::OddEvenFill);
    });
    return found == drawn_.layout.texts.end() ? nullptr : &*found;
}

void FigureView::editText(const QRectF& place, const QString& text,
                          const std::function<void(const QString&)>& keep) {
    auto* field = named(new QLineEdit(text, this), tr("New title"));
    field->setToolTip(tr("Formulas are as in $w_1$. Without text, the usual title returns."));
    QRect box(0, 0, std::min(std::max(fontMetrics().horizontalAdvance(text) + 60, 180), width()),
              field->sizeHint().height());
    box.moveCenter(place.center().toPoint());
    box.moveTo(std::clamp(box.x(), 0, width() - box.width()),
               std::clamp(box.y(), 0, height() - box.height()));
    field->setGeometry(box);
    const auto close = [this, field] {
        field->disconnect(this);
        setFocus();
        field->hide();
        field->deleteLater();
    };
    connect(field, &QLineEdit::editingFinished, this, [=] {
        close();
        if (field->text().trimmed() != text) {
            keep(field->text().trimmed());
        }
    });
    // An untouched field does not finish by losing the focus.
    connect(qApp, &QApplication::focusChanged, field, [=](QWidget* from) {
        if (from == field && QApplication::activePopupWidget() == nullptr) {
            emit field->editingFinished();
        }
    });
    field->addAction({}, Qt::Key_Escape, this, close)->setShortcutContext(Qt::WidgetShortcut);
    field->show();
    field->selectAll();
    field->setFocus();
}

void FigureView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const PlacedText* text = textAt(event->position())) {
        drag_.clear();
        emit textDoubleClicked(*text);
    } else {
        mousePressEvent(event);
    }
}

bool FigureView::event(QEvent* event) {
    const auto* help = event->type() == QEvent::ToolTip ? static_cast<QHelpEvent*>(event) : nullptr;
    if (const PlacedText* text = help != nullptr ? textAt(help->pos()) : nullptr) {
        const QString tip = qs(text->label.subject) + "\n" + tr("Double-click to edit");
        QToolTip::showText(help->globalPos(), plainTip(tip.trimmed()), this, text->bounds().toRect());
        return true;
    }
    return QWidget::event(event);
}

void FigureView::setSelection(std::vector<RunId> runs) {
    selection_ = std::move(runs);
    findSelectedMarks();
    update();
}

void FigureView::setStarred(std::vector<RunId> runs) {
    starred_ = std::move(runs);
    findSelectedMarks();
    update();
}

void FigureView::findSelectedMarks() {
    const auto marksOf = [this](const std::vector<RunId>& runs) {
        Rows rows;
        for (const RunId run : runs) {
            if (const std::optional<Row> row = drawn_.table ? drawn_.table->rowOf(run) : std::nullopt) {
                rows.push_back(*row);
            }
        }
        return picker().holding(rows);
    };
    selected_ = marksOf(selection_);
    starredMarks_ = marksOf(starred_);
}

void FigureView::resizeEvent(QResizeEvent* /*event*/) {
    redraw(Job::Earlier::Finishes);
}

void FigureView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        redraw(Job::Earlier::Dropped);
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
                           plainTip(qs(joined(describeMark(*drawn_.chart, *hit->mark, *drawn_.table), "\n"))),
                           this);
    } else {
        QToolTip::hideText();
    }
    update();
}

void FigureView::choose(const Hit& hit, bool adding) {
    lastPanel_ = hit.panel;
    const RunTable& table = *drawn_.table;
    emit markChosen(table.id(typicalRow(*drawn_.chart, *hit.mark, table)),
                    idsOf(drawn_.chart->rowsOf(*hit.mark), table), adding);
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
        update();
    }
}

void FigureView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || drag_.isEmpty()) {
        return;
    }
    const QPolygonF drag = std::exchange(drag_, {}) << event->position();
    update();
    if (!isDrag(drag)) {
        if (const std::optional<Hit> hit = picker().at(drag.first(), reach)) {
            choose(*hit, event->modifiers().testFlag(Qt::ControlModifier));
        }
    } else if (const Rows rows = turning_ ? Rows() : picker().inside(spaceOf(drag)); !rows.empty()) {
        emit lassoed(idsOf(rows, *drawn_.table));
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

void FigureView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.drawImage(0, 0, drawn_.picture);
    if (drawn_.chart->panels.empty()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         qs(drawn_.chart->message));
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Hit& hit : starredMarks_) {
        paintSymbol(painter, picker().centreOf(hit), 7.5, Qt::black, starSymbol);
        paintSymbol(painter, picker().centreOf(hit), 5, 0xffd23fU, starSymbol);
    }
    painter.setBrush(Qt::NoBrush);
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
