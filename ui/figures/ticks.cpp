#include "ui/figures/ticks.h"

#include "core/charts/slots.h"
#include "ui/base/strings.h"

#include <QFontMetricsF>

namespace tiltlab::ui {
namespace {

/// About as many as are `wanted`, and never fewer than two, which would give no scale.
std::vector<Tick> roundTicks(const ChartAxis& axis, qreal wanted) {
    constexpr int most = 16;
    std::vector<Tick> ticks;
    for (int more = 0; ticks.size() < 2 && more < most / 2; ++more) {
        const double step = std::max(roundStep((axis.max - axis.min) / (std::clamp(wanted, 2.2, 8.0) + more)),
                                     axis.whole ? 1.0 : 0.0);
        ticks.clear();
        for (int i = 0; i <= most; ++i) {
            if (const double at = (std::ceil(axis.min / step - 1e-9) + i) * step;
                at <= axis.max + step * 1e-9) {
                ticks.push_back({at, toText(tidied(at))});
            }
        }
    }
    return ticks;
}

} // namespace

FittedTicks fitTicks(const ChartAxis& axis, Qt::Orientation orientation, qreal length,
                     const PlotStyle& style) {
    const QFontMetricsF metrics(style.font);
    const bool level = orientation == Qt::Horizontal;
    const std::vector<Tick> ticks =
        axis.ticks.empty() ? roundTicks(axis, length / ((level ? 3.2 : 2) * style.em())) : axis.ticks;
    qreal widest = 0;
    bool names = false;
    for (const Tick& tick : ticks) {
        widest = std::max(widest, metrics.horizontalAdvance(qs(tick.label)));
        names = names || !parseNumber(tick.label);
    }
    const qreal slot =
        ticks.size() < 2 ? length : length * (ticks[1].at - ticks[0].at) / (axis.max - axis.min);
    FittedTicks fitted{.turned = level && names && widest + style.em() / 2 > slot};
    const qreal room = level && !fitted.turned ? widest + style.em() / 2 : 1.2 * style.em();
    const auto every = static_cast<std::size_t>(std::ceil(room / std::max(slot, 1e-3)));
    for (std::size_t i = 0; i < ticks.size(); i += every) {
        fitted.labels[ticks[i].at] = metrics.elidedText(qs(ticks[i].label), Qt::ElideMiddle, 12 * style.em());
    }
    return fitted;
}

} // namespace tiltlab::ui
