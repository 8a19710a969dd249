#include "ui/figures/figure_file.h"

#include "core/base/markup.h"
#include "ui/base/strings.h"
#include "ui/figures/chart_layout.h"
#include "ui/figures/chart_painter.h"

#include <QBuffer>
#include <QFontDatabase>
#include <QFontInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <QtMath>

namespace tiltlab::ui {
namespace {

constexpr int resolution = 72 * pixelsPerPoint;
constexpr double millimetresPerInch = 25.4;

/// In whole points, and at most as much more as LaTeX lets pass in a column of that width.
int toPixels(double millimetres) {
    return qFloor(millimetres / millimetresPerInch * 72 + 0.097) * pixelsPerPoint;
}

QByteArray bytesOf(const std::function<void(QIODevice&)>& write) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    write(bytes);
    return bytes.data();
}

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

Print::Print(const Chart& chart, const Page& page) : chart_(chart), style_(printStyle(page)) {
    if (chart.panels.empty()) {
        throw InputError(chart.message);
    }
    const bool lacksFont = !QFontDatabase::hasFamily(qs(page.font));
    const auto hasIt = [&](const Preset& preset) { return preset.page.font == page.font; };
    if (lacksFont && page.font != Page().font && std::ranges::none_of(presets(), hasIt)) {
        throw InputError("the font '" + page.font +
                         "' is not installed; 'fc-list : family' lists those that are");
    }
    const QSizeF largest(toPixels(page.width), toPixels(page.height > 0 ? page.height : page.maxHeight));
    layout_ = (page.height > 0 ? layOut : layOutWithin)(chart, style_, largest);
    size_ = QSize(toPixels(page.width), qCeil(layout_.size.height() / pixelsPerPoint) * pixelsPerPoint);
    if (!layout_.warnings.empty()) {
        layout_.warnings.back() += "; try a larger page, smaller text, shorter titles or fewer values";
    }
    for (const PlacedText& text : layout_.texts) {
        if (const std::string warning = formulaWarning(text.block.label()); !warning.empty()) {
            addOnce(layout_.warnings, warning);
        }
    }
    if (lacksFont) {
        layout_.warnings.push_back("the font '" + page.font + "' is not installed, so this is in " +
                                   QFontInfo(style_.font).family().toStdString());
    }
}

QSizeF Print::millimetres() const {
    return QSizeF(size_) * millimetresPerInch / resolution;
}

void Print::paint(QPaintDevice& device, qreal scale) const {
    QPainter painter;
    if (!painter.begin(&device)) {
        throw std::runtime_error("the figure cannot be painted at this size");
    }
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, size_), style_.paper);
    paintChart(painter, chart_, layout_, style_);
}

QImage Print::image(double dpi) const {
    constexpr double mostPixels = 3e8;
    const double scale = dpi / resolution;
    if (size_.width() * scale * size_.height() * scale > mostPixels) {
        throw InputError("the picture would have over 300 million pixels; lower its size or its dpi");
    }
    QImage picture(size_ * scale, QImage::Format_RGB32);
    picture.fill(Qt::white);
    paint(picture, scale);
    picture.setDotsPerMeterX(qRound(dpi * 1000 / millimetresPerInch));
    picture.setDotsPerMeterY(picture.dotsPerMeterX());
    return picture;
}

QByteArray Print::pdf() const {
    return bytesOf([this](QIODevice& out) {
        QPdfWriter writer(&out);
        setUpPdf(writer, QPageSize(size_ / pixelsPerPoint, {}, QPageSize::ExactMatch));
        paint(writer);
    });
}

QByteArray Print::svg() const {
    return bytesOf([this](QIODevice& out) {
        QSvgGenerator writer;
        writer.setOutputDevice(&out);
        writer.setTitle("Figure");
        writer.setDescription("Made with Tiltlab");
        writer.setResolution(resolution);
        writer.setSize(size_);
        writer.setViewBox(QRect({}, size_));
        paint(writer);
    });
}

Names writeFigure(const Chart& chart, const Page& page, const Path& file) {
    const std::string suffix = suffixOf(file);
    if (!contains({".pdf", ".svg", ".png"}, suffix)) {
        throw InputError({file.string()}, "a figure's name must end in .pdf, .svg or .png");
    }
    const Print print(chart, page);
    QByteArray bytes;
    if (suffix == ".png") {
        bytes = bytesOf([&](QIODevice& out) { print.image(page.dpi).save(&out, "PNG"); });
    } else {
        bytes = suffix == ".pdf" ? print.pdf() : print.svg();
    }
    writeFile(file, std::string_view(bytes.constData(), bytes.size()));
    return print.warnings();
}

} // namespace tiltlab::ui
