// A report as a PDF of A4 pages.
#pragma once

#include "core/charts/report.h"

namespace tiltlab::ui {

/// The file appears whole or not at all. `progress` is given the share that is done, and returns false to
/// give up.
void writeReport(const Report& report, const Path& file, const std::function<bool(double)>& progress = {});

} // namespace tiltlab::ui
