#include "core/base/sheet.h"

#include "core/base/csv.h"
#include "core/base/value.h"

#include <boost/algorithm/string.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace tiltlab {
namespace {

constexpr std::size_t mostColumns = 1000;
constexpr std::size_t rowsToLookAt = 50; // for the separator and the header

InputError tooManyColumns(const SourceLocation& place) {
    return {place, "there are more than the limit of " + counted(mostColumns, "column")};
}

/// The length of what comes before a table and would pass for a part of it: the JSON comment of
/// Stable-Baselines3, or all that BehaviorSpace writes before its header.
std::size_t preambleOf(std::string_view bytes) {
    constexpr std::size_t longest = 2000;
    const std::size_t end =
        bytes.starts_with("#{") ? bytes.find('\n') : bytes.substr(0, longest).find("\n\"[run number]\"");
    return end == std::string_view::npos ? 0 : end + 1;
}

/// Calls `take` with each row that is not empty, and its line, until that returns false. Returns the line of
/// a misplaced quote, or 0. All cells beyond the limit share one place, which bounds the memory of a row.
int forEachRow(std::string_view bytes, char separator, const std::function<bool(const Names&, int)>& take) {
    struct Gathered {
        Names cells;
        std::vector<Names> rows;
    } gathered;
    const auto endCell = [](void* text, std::size_t size, void* target) {
        Names& cells = static_cast<Gathered*>(target)->cells;
        if (cells.size() <= mostColumns) {
            cells.emplace_back();
        }
        if (size > 0) {
            cells.back().assign(static_cast<const char*>(text), size);
        }
    };
    const auto endRow = [](int /*ending*/, void* target) {
        auto& [cells, rows] = *static_cast<Gathered*>(target);
        rows.push_back(std::exchange(cells, {}));
    };
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> cleanUp(&parser, csv_free);
    csv_set_delim(&parser, separator);

    const std::string_view preamble = bytes.substr(0, preambleOf(bytes));
    const int firstLine = 1 + static_cast<int>(std::ranges::count(preamble, '\n'));
    bytes.remove_prefix(preamble.size());
    for (int line = firstLine, began = firstLine; !bytes.empty(); ++line) {
        const std::size_t end = std::min(bytes.find_first_of("\r\n"), bytes.size() - 1);
        const std::size_t size = end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1);
        const bool parsed = csv_parse(&parser, bytes.data(), size, endCell, endRow, &gathered) == size;
        const bool blankLine = end == 0 && line == began;
        bytes.remove_prefix(size);
        if (!parsed || (bytes.empty() && csv_fini(&parser, endCell, endRow, &gathered) != 0)) {
            return began;
        }
        for (const Names& row : gathered.rows) {
            if (!std::ranges::all_of(row, [](const std::string& cell) { return trimmed(cell).empty(); }) &&
                !take(row, began)) {
                return 0;
            }
        }
        began = gathered.rows.empty() && !blankLine ? began : line + 1;
        gathered.rows.clear();
    }
    return 0;
}

std::ptrdiff_t filledIn(const Names& row) {
    return std::ranges::count_if(row, [](const std::string& cell) { return !cell.empty(); });
}

struct Layout {
    char separator = ',';
    int headerLine = 0;
    std::ptrdiff_t names = 0; ///< the header's cells that are no numbers
};

/// The header is the first row that is more than half as full as the fullest; any before it are titles.
Layout layoutWith(std::string_view bytes, char separator, int fewestColumns) {
    std::vector<std::pair<Names, int>> rows;
    std::ptrdiff_t fullest = fewestColumns;
    forEachRow(bytes, separator, [&](const Names& row, int line) {
        fullest = std::max(fullest, filledIn(row));
        rows.emplace_back(row, line);
        return rows.size() < rowsToLookAt;
    });
    for (const auto& [row, line] : rows) {
        if (2 * filledIn(row) > fullest) {
            const auto isName = [](const std::string& cell) {
                return !cell.empty() && cell.find_first_of("0123456789+-.") != 0;
            };
            return {separator, line, std::ranges::count_if(row, isName)};
        }
    }
    return {};
}

bool isGrouped(std::string_view whole, char mark) {
    whole.remove_prefix(whole.starts_with('-') || whole.starts_with('+') ? 1 : 0);
    bool grouped = whole.size() % 4 != 0 && !whole.starts_with('0');
    for (std::size_t i = 0; i < whole.size(); ++i) {
        grouped = grouped && (whole[i] == mark) == ((whole.size() - i) % 4 == 0);
    }
    return grouped;
}

} // namespace

std::string plainWords(std::string_view cell, std::string_view between) {
    Names words;
    boost::split(words, lowerCase(textInCell(trimmed(cell))), boost::is_any_of(" \t\r\n"),
                 boost::token_compress_on);
    return joined(words, between);
}

std::string columnName(std::string_view heading) {
    return plainWords(heading, "_");
}

Sheet::Sheet(std::string_view bytes, std::string fileName, int fewestColumns)
    : fileName_(std::move(fileName)) {
    if (bytes.find('\0') != std::string_view::npos ||
        boost::locale::conv::utf_to_utf<char>(bytes.begin(), bytes.end()) != bytes) {
        throw InputError(place(), "this is not UTF-8 text; save it as CSV UTF-8");
    }
    bytes = withoutByteOrderMark(bytes);
    const auto with = [&](char separator) { return layoutWith(bytes, separator, fewestColumns); };
    const Layout layout = std::ranges::max({with(','), with(';'), with('\t')}, {}, &Layout::names);
    separator_ = layout.separator;

    Names header;
    const int badQuote = forEachRow(bytes, separator_, [&](const Names& cells, int line) {
        if (line == layout.headerLine) {
            header = cells;
            if (header.size() > mostColumns) {
                throw tooManyColumns({fileName_, line});
            }
            if (2 * layout.names <= filledIn(header)) {
                throw InputError({fileName_, line}, "this should name the columns, and holds numbers");
            }
            for (const std::string& heading : header) {
                if (contains(columns_, columnName(heading))) {
                    throw InputError({fileName_, line},
                                     fmt::format("two columns are called '{}'", columnName(heading)));
                }
                if (!trimmed(heading).empty()) {
                    columns_.push_back(columnName(heading));
                }
            }
        } else if (!header.empty() && cells != header) { // files that were joined repeat it
            addRow(cells, line, header);
        }
        return true;
    });
    if (badQuote > 0) {
        throw InputError({fileName_, badQuote}, "a quotation mark is out of place, or never closed");
    }
    if (header.empty()) {
        throw InputError(place(), "there is no table with commas, semicolons or tabs between its cells");
    }
}

void Sheet::addRow(const Names& cells, int line, const Names& header) {
    const auto widthOf = [](const Names& row) {
        return std::ranges::find_if(row.rbegin(), row.rend(),
                                    [](const std::string& cell) { return !cell.empty(); })
                   .base() -
               row.begin();
    };
    if (std::cmp_greater(widthOf(cells), mostColumns)) {
        throw tooManyColumns({fileName_, line});
    }
    if (widthOf(cells) > std::ssize(header) || std::ssize(cells) < widthOf(header)) {
        throw InputError({fileName_, line}, fmt::format("this row has {}, and the header has {}",
                                                        counted(std::ssize(cells), "cell"), header.size()));
    }
    for (std::size_t i = 0; i < header.size(); ++i) {
        if (!trimmed(header[i]).empty()) {
            text_ += cells[i];
            ends_.push_back(text_.size());
        }
    }
    lines_.push_back(line);
}

std::string_view Sheet::cell(std::size_t row, std::size_t column) const {
    const std::size_t index = row * columns_.size() + column;
    const std::size_t start = index == 0 ? 0 : ends_[index - 1];
    return std::string_view(text_).substr(start, ends_[index] - start);
}

bool isBlank(std::string_view cell) {
    static const Names blanks{"", "-", "na", "n/a", "#n/a", "nan", "null", "none"};
    return trimmed(cell).size() < 5 && contains(blanks, lowerCase(trimmed(cell)));
}

std::optional<bool> flagIn(std::string_view cell) {
    const std::string word = lowerCase(trimmed(cell).substr(0, 6));
    return contains({"true", "yes", "false", "no"}, word) ? std::optional(word == "true" || word == "yes")
                                                          : std::nullopt;
}

std::optional<double> numberIn(std::string_view cell, char decimalMark) {
    const char groupMark = decimalMark == '.' ? ',' : '.';
    std::string text(trimmed(cell));
    boost::replace_all(text, "\u2212", "-"); // the minus sign of typeset tables
    if (const std::size_t lastGroup = text.rfind(groupMark); lastGroup != std::string::npos) {
        const std::size_t end = text.find(decimalMark);
        if (lastGroup > end || !isGrouped(std::string_view(text).substr(0, end), groupMark)) {
            return std::nullopt;
        }
        std::erase(text, groupMark);
    }
    std::ranges::replace(text, decimalMark, '.');
    const std::optional<double> number = parseNumber(text);
    return number && std::abs(*number) < 1e100 ? number : std::nullopt;
}

char decimalMarkOf(const Sheet& sheet, const std::vector<std::size_t>& columns, std::string_view remedy) {
    using Cell = std::pair<std::size_t, std::size_t>;
    std::optional<Cell> pointOnly;
    std::optional<Cell> commaOnly;
    std::optional<Cell> either;
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
        for (const std::size_t column : columns) {
            const std::string_view cell = sheet.cell(row, column);
            const std::optional<double> withPoint = numberIn(cell, '.');
            const std::optional<double> withComma = numberIn(cell, ',');
            // Between commas, a point is what it seems.
            const bool plain = sheet.separator() == ',' && cell.find(',') == std::string_view::npos;
            if (withPoint != withComma) {
                std::optional<Cell>& notComma = withComma && !plain ? either : pointOnly;
                std::optional<Cell>& first = withPoint ? notComma : commaOnly;
                first = first.value_or(Cell(row, column));
            }
        }
    }
    const auto text = [&](Cell cell) { return sheet.cell(cell.first, cell.second); };
    if (pointOnly && commaOnly) {
        throw InputError(sheet.place(commaOnly->first),
                         fmt::format("'{}' has a decimal comma, and '{}' on line {} a decimal point",
                                     text(*commaOnly), text(*pointOnly), sheet.place(pointOnly->first).line));
    }
    if (either && !pointOnly && !commaOnly) {
        throw InputError(sheet.place(either->first),
                         fmt::format("'{}' may have decimals or thousands; {}", text(*either), remedy));
    }
    return commaOnly ? ',' : '.';
}

} // namespace tiltlab
