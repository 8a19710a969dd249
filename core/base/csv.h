// CSV as Tiltlab writes it: RFC 4180's quoting, line feeds, and numbers that read back exactly.
#pragma once

#include "core/base/text.h"
#include "core/base/value.h"

#include <iosfwd>
#include <vector>

namespace tiltlab {

/// A value as a cell's text. Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string cellText(const Value& value);
/// A cell's text without the apostrophe that `cellText` has added.
std::string textInCell(std::string_view cell);

void writeCsvRow(std::ostream& out, const std::vector<Value>& cells, char separator = ',');
void writeCsvHeader(std::ostream& out, const Names& names, char separator = ',');

} // namespace tiltlab
