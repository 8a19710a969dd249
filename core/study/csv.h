// CSV as Tiltlab writes it: RFC 4180's quoting, line feeds, and numbers that read back exactly.
#pragma once

#include "core/study/run_table.h"
#include "core/world/recording.h"

#include <iosfwd>
#include <vector>

namespace tiltlab {

/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string cellText(const Value& value);
/// The same text without that apostrophe.
std::string textInCell(std::string_view cell);

void writeCsvRow(std::ostream& out, const std::vector<Value>& cells, char separator = ',');
void writeCsvHeader(std::ostream& out, const Names& names, char separator = ',');

/// A header, and one line for each of the rows.
void writeRuns(std::ostream& out, const RunTable& table, const Rows& rows, char separator = ',');

/// `frame,x,y,z` of the first moving body, from frame 1.
void writeTrace(std::ostream& out, const Recording& recording);

} // namespace tiltlab
