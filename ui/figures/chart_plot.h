// A chart on QCustomPlot: the one place where figures are laid out, for the screen and for files alike.
#pragma once

#include "ui/figures/plot_style.h"

#include <QImage>
#include <functional>
#include <memory>
#include <vector>

class QCPPainter;
class QPainter;
class QWidget;

namespace tiltlab::ui {

/// A painter of the kind that QCustomPlot needs, set for vectors. Several figures can share one.
class Canvas {
public:
    /// Throws when the device cannot be painted on.
    explicit Canvas(QPaintDevice& device);
    ~Canvas();

    QPainter& painter() const;

private:
    friend class ChartPlot;
    std::unique_ptr<QCPPainter> painter_;
};

class ChartPlot {
public:
    explicit ChartPlot(QWidget* parent = nullptr);
    ~ChartPlot();

    QWidget& widget() const;

    /// Takes effect at the next `layOut` or `paint`.
    void setChart(std::shared_ptr<const Chart> chart, const PlotStyle& style);

    /// Arranges the panels on a page of this size, and returns their frames.
    std::vector<Frame> layOut(QSize page);
    /// The height at which the panels have a pleasant shape. The chart must have some.
    int heightFor(int width);
    /// The whole figure, in vectors.
    void paint(Canvas& canvas, QSize page);

    /// On screen, each panel's marks are a picture that another thread has painted. This redraws the widget.
    void show(std::vector<QImage> marks);
    /// Called whenever the widget has been painted, to add what is no part of the figure.
    void setOverlay(std::function<void(QPainter&)> paint);

private:
    class Plot; // keeps qcustomplot.h, which is slow to compile, in one file
    std::unique_ptr<Plot> plot_;
};

} // namespace tiltlab::ui
