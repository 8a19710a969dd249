#include "ui/figures/report_file.h"

#include "core/base/markup.h"
#include "ui/base/strings.h"
#include "ui/figures/chart_layout.h"
#include "ui/figures/chart_painter.h"
#include "ui/figures/figure_file.h"

#include <fmt/core.h>

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextLayout>
#include <numeric>

namespace tiltlab::ui {
namespace {

using Style = ReportText::Style;

constexpr qreal margin = 54 * pixelsPerPoint;
constexpr qreal paragraphGap = 7 * pixelsPerPoint;

QFont fontOf(double points, bool bold = false, const std::string& family = Page().font) {
    QFont font = printStyle({.fontSize = points, .font = family}).font;
    font.setBold(bold);
    return font;
}

/// Text broken into lines.
class Paragraph {
public:
    Paragraph(const std::string& text, const QFont& font, qreal width)
        : layout_(qs(text).trimmed().replace('\n', QChar::LineSeparator), font) {
        QTextOption wrapping;
        wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        layout_.setTextOption(wrapping);
        layout_.beginLayout();
        for (QTextLine line = layout_.createLine(); line.isValid(); line = layout_.createLine()) {
            line.setLineWidth(width);
        }
        layout_.endLayout();
    }

    int lines() const { return layout_.lineCount(); }
    qreal pitch() const { return 1.4 * layout_.font().pixelSize(); }
    qreal height() const { return lines() * pitch(); }
    void draw(QPainter& painter, int line, QPointF at) const { layout_.lineAt(line).draw(&painter, at); }

private:
    QTextLayout layout_;
};

class Pages {
public:
    explicit Pages(QPdfWriter& pdf)
        : pdf_(pdf),
          painter_(&pdf),
          area_(QRectF(0, 0, pdf.width(), pdf.height()) - QMarginsF(margin, margin, margin, margin)) {
        numberPage();
    }

    void add(const ReportText& part) {
        const std::map<Style, QFont> fonts{{Style::Title, fontOf(18, true)},
                                           {Style::PageHeading, fontOf(12, true)},
                                           {Style::Heading, fontOf(12, true)},
                                           {Style::Body, fontOf(9)},
                                           {Style::Code, fontOf(8, false, "DejaVu Sans Mono")}};
        if (part.style == Style::PageHeading) {
            makeRoom(area_.height());
        } else if (part.style == Style::Heading) {
            top_ += paragraphGap;
            makeRoom(area_.height() / 3); // a heading stays with what it heads
        }
        if (!part.text.empty()) {
            write({part.text, fonts.at(part.style), area_.width()});
        }
    }

    void add(const std::shared_ptr<const Chart>& chart) {
        const PlotStyle style = printStyle({.fontSize = 7});
        const Layout layout = layOutWithin(*chart, style, {area_.width(), area_.height() * 0.8});
        const QSizeF size = layout.size;
        const std::string misfits =
            layout.warnings.empty() ? "" : " At this size, " + joined(layout.warnings, "; ") + ".";
        const Paragraph caption(
            fmt::format("Figure {}. {}{}", ++figures_, withoutMarkup(chart->caption), misfits), fontOf(8),
            area_.width());
        makeRoom(size.height() + caption.height());
        painter_.save();
        painter_.translate(area_.left(), top_);
        paintChart(painter_, *chart, layout, style);
        painter_.restore();
        top_ += size.height();
        write(caption);
    }

    void add(const Table& table) {
        // A wide table gets smaller type, and past that, its widest cells are cut short.
        QFont font = fontOf(8);
        std::vector<qreal> widths = widthsOf(table, font);
        const auto total = [&] { return std::reduce(widths.begin(), widths.end()); };
        font.setPixelSize(std::clamp(static_cast<int>(font.pixelSize() * area_.width() / total()),
                                     5 * pixelsPerPoint, font.pixelSize()));
        widths = widthsOf(table, font);
        while (total() > area_.width()) {
            *std::ranges::max_element(widths) *= 0.95;
        }

        const qreal pitch = 1.5 * font.pixelSize();
        const Paragraph title(fmt::format("Table {}. {}", ++tables_, withoutMarkup(table.title)),
                              fontOf(8, true), area_.width());
        makeRoom(title.height() +
                 pitch * static_cast<qreal>(std::min<std::size_t>(table.rows.size(), 6) + 2));
        write(title);
        top_ -= paragraphGap / 2;
        const auto addLine = [&](const std::function<std::string(std::size_t)>& textOf) {
            painter_.setFont(font);
            painter_.setPen(QPen(Qt::black, 0.5 * pixelsPerPoint));
            qreal left = area_.left();
            for (std::size_t column = 0; column < widths.size(); left += widths[column++]) {
                const QRectF cell(left, top_, widths[column] - font.pixelSize(), pitch);
                painter_.drawText(cell,
                                  Qt::AlignVCenter | Qt::TextDontClip |
                                      (isNumeric(table, column) ? Qt::AlignRight : Qt::AlignLeft),
                                  QFontMetricsF(font).elidedText(qs(textOf(column)).simplified(),
                                                                 Qt::ElideRight, cell.width() + 2));
            }
            top_ += pitch;
        };
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            if (makeRoom(pitch) || row == 0) {
                addLine([&](std::size_t column) { return withoutMarkup(headingOf(table, column)); });
                painter_.drawLine(
                    QLineF(area_.left(), top_, area_.left() + total() - font.pixelSize(), top_));
            }
            addLine([&](std::size_t column) { return withoutMarkup(shownCell(table, row, column)); });
        }
        top_ += 2 * paragraphGap;
    }

private:
    static std::vector<qreal> widthsOf(const Table& table, const QFont& font) {
        const QFontMetricsF metrics(font);
        std::vector<qreal> widths;
        while (widths.size() < table.columns.size()) {
            qreal widest = metrics.horizontalAdvance(qs(withoutMarkup(headingOf(table, widths.size()))));
            for (std::size_t row = 0; row < table.rows.size(); ++row) {
                widest = std::max(widest, metrics.horizontalAdvance(
                                              qs(withoutMarkup(shownCell(table, row, widths.size())))));
            }
            widths.push_back(widest + font.pixelSize());
        }
        return widths;
    }

    void write(const Paragraph& paragraph) {
        for (int line = 0; line < paragraph.lines(); ++line) {
            makeRoom(paragraph.pitch());
            painter_.setPen(Qt::black);
            paragraph.draw(painter_, line, {area_.left(), top_});
            top_ += paragraph.pitch();
        }
        top_ += paragraphGap;
    }

    /// Returns whether that took a new page.
    bool makeRoom(qreal height) {
        const bool full = top_ + height > area_.bottom() && top_ > area_.top() + paragraphGap;
        if (full) {
            pdf_.newPage();
            numberPage();
        }
        return full;
    }

    void numberPage() {
        top_ = area_.top();
        painter_.setFont(fontOf(8));
        painter_.setPen(Qt::darkGray);
        painter_.drawText(QRectF(area_.bottomLeft(), QSizeF(area_.width(), margin)), Qt::AlignCenter,
                          QString::number(++pages_));
    }

    QPdfWriter& pdf_;
    QPainter painter_;
    QRectF area_;
    qreal top_ = 0; ///< of what is still blank
    int pages_ = 0;
    int figures_ = 0;
    int tables_ = 0;
};

} // namespace

void writeReport(const Report& report, const Path& file, const std::function<bool(double)>& progress) {
    if (suffixOf(file) != ".pdf") {
        throw InputError({file.string()}, "a report's name must end in .pdf");
    }
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    {
        QPdfWriter pdf(&bytes);
        setUpPdf(pdf, QPageSize(QPageSize::A4));
        pdf.setTitle(qs(std::get<ReportText>(report.front()).text));
        Pages pages(pdf);
        for (double done = 0; const ReportPart& part : report) {
            std::visit([&](const auto& content) { pages.add(content); }, part);
            if (progress && !progress(done++ / static_cast<double>(report.size()))) {
                return;
            }
        }
    }
    writeFile(file, std::string_view(bytes.data().constData(), bytes.size()));
}

} // namespace tiltlab::ui
