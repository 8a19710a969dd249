// The ticks that an axis has room for.
#pragma once

#include "ui/figures/plot_style.h"

#include <QMap>

namespace tiltlab::ui {

struct FittedTicks {
    QMap<double, QString> labels;
    bool turned = false; ///< names turn before any is left out
};

FittedTicks fitTicks(const ChartAxis& axis, Qt::Orientation orientation, qreal length,
                     const PlotStyle& style);

} // namespace tiltlab::ui
