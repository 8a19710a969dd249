// A figure as a PDF, an SVG or a PNG of a given size in millimetres.
#pragma once

#include "core/base/files.h"
#include "core/charts/chart.h"
#include "core/charts/page.h"
#include "ui/figures/plot_style.h"

#include <QImage>
#include <memory>

class QPageSize;
class QPdfWriter;

namespace tiltlab::ui {

inline constexpr int pixelsPerPoint = 4; ///< in print, since QCustomPlot places things on whole pixels

PlotStyle printStyle(const Page& page);
void setUpPdf(QPdfWriter& pdf, const QPageSize& size);

/// The page with its height filled in, if that was left to the figure.
Page fittedPage(const std::shared_ptr<const Chart>& chart, Page page);

/// At the page's resolution.
QImage figureImage(const std::shared_ptr<const Chart>& chart, const Page& page);

/// The format is the file's suffix. The file appears whole or not at all.
void writeFigure(const std::shared_ptr<const Chart>& chart, const Page& page, const Path& file);

} // namespace tiltlab::ui
