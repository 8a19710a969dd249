// Round numbers along an axis.
#pragma once

#include "core/charts/chart.h"

namespace tiltlab::ui {

/// About as many as are `wanted`, and two or more where the axis has room for them, since one gives no scale.
std::vector<Tick> roundTicks(const ChartAxis& axis, double wanted);

} // namespace tiltlab::ui
