// A figure for the page: Tiltlab's own SVG at a laptop's and a phone's width, and the marks that lie on it.
#pragma once

#include "core/charts/chart.h"

#include <QByteArray>

namespace tiltlab::ui {

/// The run that a click on each mark plays.
Rows typicalRows(const Chart& chart, const RunTable& table);

/// The parts NAME, NAME-wide and NAME-narrow. A mark lists only those of its runs that are `listed`, which is
/// by row.
QByteArray figureParts(const std::string& name, const Chart& chart, const RunTable& table,
                       const std::vector<bool>& listed);

} // namespace tiltlab::ui
