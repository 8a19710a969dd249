// A chart on screen, whose every mark leads to the runs behind it.
#pragma once

#include "ui/base/job.h"
#include "ui/figures/chart_plot.h"
#include "ui/figures/picking.h"

#include <QPolygonF>
#include <QWidget>

namespace tiltlab::ui {

class FigureView : public QWidget {
    Q_OBJECT

public:
    FigureView();

    /// The chart's rows are those of `table`. A chart without panels shows its message.
    void setChart(std::shared_ptr<const Chart> chart, std::shared_ptr<const RunTable> table,
                  Job::Earlier earlier = Job::Earlier::Dropped);
    void setSelection(std::vector<RunId> runs);
    /// Whether a drag turns the figure. A lasso then needs Shift.
    void setRotatable(bool rotatable) { rotatable_ = rotatable; }

    const std::shared_ptr<const Chart>& chart() const { return chart_; }
    const std::vector<Frame>& frames() const { return frames_; }
    bool showsMarks() const { return !frames_.empty() && !painting_.busy(); }

signals:
    /// A mark was clicked or stepped to. `runs` are all of its runs, ascending.
    void markChosen(tiltlab::RunId typical, const std::vector<tiltlab::RunId>& runs, bool adding);
    void lassoed(const std::vector<tiltlab::RunId>& runs);
    void turned(QPointF degrees);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Picker picker() const { return {*chart_, frames_}; }
    void repaintMarks(Job::Earlier earlier);
    void findSelectedMarks();
    void hover(const std::optional<Hit>& hit);
    void choose(const Hit& hit, bool adding);
    void paintOverlay(QPainter& painter) const;
    void outline(QPainter& painter, const Hit& hit, qreal width) const;

    ChartPlot plot_{this};
    Job painting_;
    std::shared_ptr<const Chart> chart_ = std::make_shared<Chart>();
    std::shared_ptr<const RunTable> table_;
    std::vector<Frame> frames_;
    std::vector<RunId> selection_;
    std::vector<Hit> selected_;
    std::optional<Hit> hovered_;
    std::size_t lastPanel_ = 0; ///< in which a mark was chosen; a run can show in several
    QPolygonF drag_;
    bool rotatable_ = false;
    bool turning_ = false;
};

} // namespace tiltlab::ui
