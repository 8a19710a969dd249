// A table for a paper in LaTeX, with the package booktabs.
#pragma once

#include "core/analysis/table.h"

namespace tiltlab {

/// What the key of a \label may be.
inline constexpr const char* latexLabelPattern = "[A-Za-z0-9:._+/-]+";

/// One that is too wide for a column of a two-column page spans both, unless it `staysInColumn`.
void writeBooktabs(std::ostream& out, const Table& table);

/// Says so if it is likely too wide or too long for its room, or has a formula that stays text; empty
/// otherwise.
std::string booktabsWarning(const Table& table);

} // namespace tiltlab
