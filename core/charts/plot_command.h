// The `tiltlab plot` line that draws a figure again.
#pragma once

#include "core/analysis/filter.h"
#include "core/base/files.h"
#include "core/charts/figure_spec.h"
#include "core/charts/page.h"

namespace tiltlab {

/// For a POSIX shell. It writes figure.pdf, and leaves out all that is as by default. `preset` may be empty.
std::string plotCommand(const FigureSpec& spec, const std::vector<Path>& studies, const Filter& filter,
                        const std::string& preset, const Page& page);

/// The options of `plot`, without their dashes, that the spec sets and that had no bearing on its chart.
Names ignoredOptions(const FigureSpec& spec, const Chart& chart);

} // namespace tiltlab
