#include "ui/base/theme.h"

#include "ui/base/colours.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QToolTip>

namespace tiltlab::ui {
namespace {

QPalette paletteFor(bool dark) {
    const QColor window = dark ? 0x2a2d33U : 0xf2f3f5U;
    const QColor base = dark ? 0x1e2025U : 0xffffffU;
    const QColor text = dark ? 0xe4e6eaU : 0x1f2328U;
    QPalette palette(dark ? 0x383c44U : 0xf7f8faU, window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mixed(text, window, 0.6));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::AlternateBase, mixed(base, text, 0.035));
    palette.setColor(QPalette::PlaceholderText, mixed(text, base, 0.38));
    palette.setColor(QPalette::Mid, mixed(window, text, 0.18));
    palette.setColor(QPalette::Highlight, dark ? 0x2f74c0U : 0x0b62b0U);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, dark ? 0x7db7f5U : 0x0b62b0U);
    palette.setColor(QPalette::BrightText, dark ? 0xff9a85U : 0xb3261eU); // errors
    return palette;
}

/// Fusion outlines fields in a darker shade of the window, which on a dark one cannot be seen.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_FrameLineEdit || element == PE_IndicatorCheckBox) {
            outline(*option, *painter);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        if (control == CC_SpinBox) {
            outline(*option, *painter);
        }
    }

private:
    static void outline(const QStyleOption& option, QPainter& painter) {
        if (isDark(option.palette) && !option.state.testFlag(State_HasFocus)) {
            painter.save();
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(option.palette.color(QPalette::Mid).lighter(115));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2);
            painter.restore();
        }
    }
};

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new TintedIcon(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor colour = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
            mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::Text);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1()))
            .render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        if (size.isEmpty()) {
            return {};
        }
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    QByteArray svg_;
};

} // namespace

void applyTheme(Theme theme) {
    static const bool systemIsDark = isDark(QApplication::palette());
    QApplication::setStyle(new Style);
    const QPalette palette = paletteFor(theme == Theme::System ? systemIsDark : theme == Theme::Dark);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

QIcon icon(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new TintedIcon(file.readAll())) : QIcon();
}

} // namespace tiltlab::ui
