// Runs and traces as CSV.
#pragma once

#include "core/base/csv.h"
#include "core/study/run_table.h"
#include "core/world/recording.h"

#include <iosfwd>
#include <vector>

namespace tiltlab {

/// A header, and one line for each of the rows.
void writeRuns(std::ostream& out, const RunTable& table, const Rows& rows, char separator = ',');

/// `frame,x,y,z` of the first moving body, from frame 1, and if wanted all series and states after those. A
/// row has the controls that led to its frame, with all that was logged as they were chosen.
void writeTrace(std::ostream& out, const Recording& recording, bool withSeries = false);

} // namespace tiltlab
