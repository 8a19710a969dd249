#include "core/base/csv.h"

#include <boost/algorithm/string/replace.hpp>

#include <ostream>

namespace tiltlab {
namespace {

/// Text that has apostrophes of its own before the formula counts too, or it would lose one on its way back.
bool looksLikeFormula(std::string_view text) {
    const std::size_t first = text.find_first_not_of('\'');
    return first != std::string_view::npos && text.find_first_of("=+-@\t\r") == first;
}

} // namespace

std::string cellText(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr && looksLikeFormula(*text) ? "'" + *text : toText(value);
}

std::string textInCell(std::string_view cell) {
    return std::string(cell.substr(cell.starts_with('\'') && looksLikeFormula(cell) ? 1 : 0));
}

void writeCsvRow(std::ostream& out, const std::vector<Value>& cells, char separator) {
    const std::string special{separator, '"', '\r', '\n'};
    std::string line;
    for (const Value& cell : cells) {
        if (&cell != cells.data()) {
            line += separator;
        }
        const std::string text = cellText(cell);
        const bool plain = text.find_first_of(special) == std::string::npos && trimmed(text) == text;
        line += plain ? text : '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
    }
    out << line << '\n';
}

void writeCsvHeader(std::ostream& out, const Names& names, char separator) {
    writeCsvRow(out, {names.begin(), names.end()}, separator);
}

} // namespace tiltlab
