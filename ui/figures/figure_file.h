// A figure as a PDF, an SVG or a PNG of a given size in millimetres. Any thread may make one.
#pragma once

#include "core/base/files.h"
#include "core/charts/page.h"
#include "ui/figures/panel_grid.h"

#include <QImage>

class QPageSize;
class QPdfWriter;

namespace tiltlab::ui {

inline constexpr int pixelsPerPoint = 4; ///< in print, since Qt's fonts come in whole pixels

PlotStyle printStyle(const Page& page);
void setUpPdf(QPdfWriter& pdf, const QPageSize& size);

/// A chart laid out for print. The chart must outlive it.
class Print {
public:
    /// Throws when the chart has no panels, or the page's font is missing and is no preset's.
    Print(const Chart& chart, const Page& page);

    const Layout& layout() const { return layout_; }
    QSizeF millimetres() const;
    /// What did not fit, with advice.
    const Names& warnings() const { return layout_.warnings; }

    void paint(QPaintDevice& device, qreal scale = 1) const;
    QImage image(double dpi) const;
    QByteArray pdf() const;
    QByteArray svg() const;

private:
    const Chart& chart_;
    PlotStyle style_;
    Layout layout_;
    QSize size_; ///< in whole points, as a PDF's page is
};

/// The format is the file's suffix. The file appears whole or not at all. Returns the print's warnings.
Names writeFigure(const Chart& chart, const Page& page, const Path& file);

} // namespace tiltlab::ui
