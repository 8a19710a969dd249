// A chart on screen, whose every mark leads to the runs behind it.
#pragma once

#include "ui/base/job.h"
#include "ui/figures/panel_grid.h"
#include "ui/figures/picking.h"

#include <QPolygonF>
#include <QWidget>

class QToolButton;

namespace tiltlab::ui {

class FigureView : public QWidget {
    Q_OBJECT

public:
    FigureView();

    /// The chart's rows are those of `table`. A chart without panels shows its message.
    void setChart(std::shared_ptr<const Chart> chart, std::shared_ptr<const RunTable> table,
                  Job::Earlier earlier = Job::Earlier::Dropped);
    void setSelection(std::vector<RunId> runs);
    /// The marks that hold these runs get a star.
    void setStarred(std::vector<RunId> runs);
    const std::vector<Hit>& starredMarks() const { return starredMarks_; }
    /// Whether a drag turns the figure. A lasso then needs Shift.
    void setRotatable(bool rotatable) { rotatable_ = rotatable; }

    /// The last that was set, which may not be drawn yet.
    const std::shared_ptr<const Chart>& chart() const { return chart_; }
    /// Of what is drawn.
    const Layout& chartLayout() const { return drawn_.layout; }
    const std::vector<Frame>& frames() const { return drawn_.layout.frames; }
    bool showsMarks() const { return !frames().empty() && !painting_.busy(); }

    /// Opens a field over one of the figure's texts. Return or a click elsewhere keeps what is typed.
    void editText(const QRectF& place, const QString& text, const std::function<void(const QString&)>& keep);

signals:

    void textDoubleClicked(const tiltlab::ui::PlacedText& text);
    /// A mark was clicked or stepped to. `runs` are all of its runs, ascending.
    void markChosen(tiltlab::RunId typical, const std::vector<tiltlab::RunId>& runs, bool adding);
    void lassoed(const std::vector<tiltlab::RunId>& runs);
    void turned(QPointF degrees);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// A chart as another thread has painted it.
    struct Drawn {
        std::shared_ptr<const Chart> chart = std::make_shared<Chart>();
        std::shared_ptr<const RunTable> table;
        Layout layout;
        QImage picture;
    };

    Picker picker() const { return {*drawn_.chart, frames()}; }
    void redraw(Job::Earlier earlier);
    void take(Drawn fresh);
    /// One that can be edited, or null.
    const PlacedText* textAt(QPointF point) const;
    void findSelectedMarks();
    void hover(const std::optional<Hit>& hit);
    void choose(const Hit& hit, bool adding);

    void outline(QPainter& painter, const Hit& hit, qreal width) const;

    Job painting_;
    std::shared_ptr<const Chart> chart_ = std::make_shared<Chart>();
    std::shared_ptr<const RunTable> table_;
    Drawn drawn_;
    QToolButton* misfits_; ///< in a corner, while the layout has warnings
    std::vector<RunId> selection_;
    std::vector<Hit> selected_;
    std::vector<RunId> starred_;
    std::vector<Hit> starredMarks_;
    std::optional<Hit> hovered_;
    std::size_t lastPanel_ = 0; ///< in which a mark was chosen; a run can show in several
    QPolygonF drag_;
    bool rotatable_ = false;
    bool turning_ = false;
};

} // namespace tiltlab::ui
