// From a figure's description and some runs to its marks.
#pragma once

#include "core/analysis/filter.h"
#include "core/charts/chart.h"
#include "core/charts/figure_spec.h"
#include "core/world/world.h"

#include <stop_token>
#include <vector>

namespace tiltlab {

struct ChartSource {
    const RunTable& table;
    Filter filter;
    /// The table's studies, in order, and their worlds. Only a path map reads them.
    std::vector<Path> studies;
    Worlds worlds;
    bool withData = false; ///< whether to fill Chart::data
    std::stop_token stop;  ///< once it is set, what is returned is unfinished
    /// Whether a pin at a value that no run has is an error, and not an empty figure.
    bool strictPins = false;
    Titles titles;
    std::size_t mostSingleRuns =
        SIZE_MAX; ///< in a figure that draws each by itself, if fewer than its own limit
};

/// Throws an InputError when the description does not fit the study.
Chart makeChart(const FigureSpec& spec, const ChartSource& source);

} // namespace tiltlab
