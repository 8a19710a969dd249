#include "ui/figures/figure_file.h"

#include "ui/base/strings.h"
#include "ui/figures/chart_plot.h"

#include <QBuffer>
#include <QFontDatabase>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace tiltlab::ui {
namespace {

constexpr int resolution = 72 * pixelsPerPoint;
constexpr double millimetresPerInch = 25.4;

/// In whole points, as a PDF's page is.
int toPixels(double millimetres) {
    return qRound(millimetres / millimetresPerInch * 72) * pixelsPerPoint;
}

/// A chart laid out for print.
class Print {
public:
    Print(const std::shared_ptr<const Chart>& chart, const Page& page) {
        if (chart->panels.empty()) {
            throw InputError(chart->message);
        }
        if (!QFontDatabase::hasFamily(qs(page.font)) && page.font != Page().font) {
            throw InputError("the font '" + page.font +
                             "' is not installed; 'fc-list : family' lists those that are");
        }
        plot_.setChart(chart, printStyle(page));
        const int width = toPixels(page.width);
        const int fitting =
            std::min(plot_.heightFor(width) / pixelsPerPoint * pixelsPerPoint, toPixels(page.maxHeight));
        size_ = {width, page.height > 0 ? toPixels(page.height) : fitting};
    }

    QSize size() const { return size_; }

    void toPdf(QIODevice& out) {
        QPdfWriter pdf(&out);
        setUpPdf(pdf, QPageSize(size_ / pixelsPerPoint, {}, QPageSize::ExactMatch));
        paint(pdf);
    }

    void toSvg(QIODevice& out) {
        QSvgGenerator svg;
        svg.setOutputDevice(&out);
        svg.setTitle("Figure");
        svg.setDescription("Made with Tiltlab");
        svg.setResolution(resolution);
        svg.setSize(size_);
        svg.setViewBox(QRect({}, size_));
        paint(svg);
    }

    QImage toImage(double dpi) {
        constexpr double mostPixels = 3e8;
        const double scale = dpi / resolution;
        if (size_.width() * scale * size_.height() * scale > mostPixels) {
            throw InputError("the picture would have over 300 million pixels; lower its size or its dpi");
        }
        QImage image(size_ * scale, QImage::Format_RGB32);
        image.fill(Qt::white);
        paint(image, scale);
        image.setDotsPerMeterX(qRound(dpi * 1000 / millimetresPerInch));
        image.setDotsPerMeterY(image.dotsPerMeterX());
        return image;
    }

private:
    void paint(QPaintDevice& device, qreal scale = 1) {
        Canvas canvas(device);
        canvas.painter().scale(scale, scale);
        plot_.paint(canvas, size_);
    }

    ChartPlot plot_;
    QSize size_;
};

} // namespace

PlotStyle printStyle(const Page& page) {
    PlotStyle style{QFont(qs(page.font)), 0.5 * pixelsPerPoint};
    style.font.setStyleHint(QFont::SansSerif);
    style.font.setHintingPreference(QFont::PreferNoHinting);
    style.font.setPixelSize(qRound(page.fontSize * pixelsPerPoint));
    return style;
}

void setUpPdf(QPdfWriter& pdf, const QPageSize& size) {
    pdf.setCreator("Tiltlab");
    pdf.setResolution(resolution);
    pdf.setPageSize(size);
    pdf.setPageMargins({});
}

Page fittedPage(const std::shared_ptr<const Chart>& chart, Page page) {
    page.height = Print(chart, page).size().height() * millimetresPerInch / resolution;
    return page;
}

QImage figureImage(const std::shared_ptr<const Chart>& chart, const Page& page) {
    return Print(chart, page).toImage(page.dpi);
}

void writeFigure(const std::shared_ptr<const Chart>& chart, const Page& page, const Path& file) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (const std::string suffix = suffixOf(file); suffix == ".pdf") {
        Print(chart, page).toPdf(bytes);
    } else if (suffix == ".svg") {
        Print(chart, page).toSvg(bytes);
    } else if (suffix == ".png") {
        figureImage(chart, page).save(&bytes, "PNG");
    } else {
        throw InputError({file.string()}, "a figure's name must end in .pdf, .svg or .png");
    }
    writeFile(file, std::string_view(bytes.data().constData(), bytes.size()));
}

} // namespace tiltlab::ui
