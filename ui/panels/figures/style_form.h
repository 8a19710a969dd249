// A field for each option of a figure's style.
#pragma once

#include "core/charts/figure_style.h"

#include <QWidget>

class QFormLayout;

namespace tiltlab::ui {

class StyleForm : public QWidget {
    Q_OBJECT

public:
    explicit StyleForm(FigureStyle style);

    const FigureStyle& figureStyle() const { return style_; }
    /// Shows only what this chart has.
    void suit(const Chart& chart);

signals:
    void changed();

private:
    QWidget* fieldFor(const StyleOption& option);
    QWidget* ticksFor(const StyleOption& option);
    void set(const std::string& option, const QString& text);

    FigureStyle style_;
    QFormLayout* form_;
};

} // namespace tiltlab::ui
