// A few runs beside each other: what tells them apart, and what came of each.
#pragma once

#include "core/analysis/table.h"
#include "core/study/run_table.h"
#include "core/world/titles.h"

namespace tiltlab {

/// Each by what differs among them, as in "brake 0.6"; by its number where nothing does.
Names namesByDifference(const RunTable& table, const Rows& rows, const Titles& titles);

/// A column for each run. What differs comes first, then the outcome and the metrics that any of them has.
Table sideBySide(const RunTable& table, const Rows& rows, const Titles& titles);

/// The one of `rows` that is fairest to set beside `lead`: with its seed, and otherwise as like it as any.
/// Nothing if none has its seed.
std::optional<Row> counterpartOf(const RunTable& table, Row lead, std::span<const Row> rows);

} // namespace tiltlab
