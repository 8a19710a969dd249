#include "core/analysis/booktabs.h"

#include "core/base/markup.h"

#include <fmt/core.h>

#include <ostream>

namespace tiltlab {
namespace {

// In points. The narrowest of the usual two-column pages.
constexpr double columnWidth = 228;
constexpr double pageWidth = 468;
constexpr double columnGap = 8;

/// In Computer Modern at 8 points, which is wider than Times.
double printedWidth(const std::string& label) {
    double width = 0;
    for (const unsigned char letter : withoutMarkup(label)) {
        if (std::string_view(" .,:;'[]()iljtfr").find(static_cast<char>(letter)) != std::string_view::npos) {
            width += 2.9;
        } else if ((letter >= 'A' && letter <= 'Z') || letter >= 0xC0 ||
                   std::string_view("mw<>=%+").find(static_cast<char>(letter)) != std::string_view::npos) {
            width += 6.6;
        } else if (letter < 0x80) { // and so no later byte of a letter
            width += 4.4;
        }
    }
    return width;
}

double widestCell(const Table& table, std::size_t column) {
    double widest = 0;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        widest = std::max(widest, printedWidth(shownCell(table, row, column)));
    }
    return widest;
}

/// A heading that is much wider than its cells is broken in two, outside any formula.
Names headingLines(const Table& table, std::size_t column) {
    const std::string heading = headingOf(table, column);
    Names best{heading};
    double narrowest = printedWidth(heading) - 2 * columnGap;
    for (std::size_t space = heading.find(' ');
         space != std::string::npos && narrowest > widestCell(table, column);
         space = heading.find(' ', space + 1)) {
        const Names lines{heading.substr(0, space), heading.substr(space + 1)};
        if (const double width = std::max(printedWidth(lines[0]), printedWidth(lines[1]));
            width < narrowest && std::ranges::count(lines[0], '$') % 2 == 0) {
            narrowest = width;
            best = lines;
        }
    }
    return best;
}

double printedWidth(const Table& table) {
    double total = -columnGap;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        double widest = widestCell(table, column);
        for (const std::string& line : headingLines(table, column)) {
            widest = std::max(widest, printedWidth(line));
        }
        total += widest + columnGap;
    }
    return total;
}

} // namespace

void writeBooktabs(std::ostream& out, const Table& table) {
    const char* environment = printedWidth(table) > columnWidth && !table.staysInColumn ? "table*" : "table";
    std::string alignment;
    Names headings;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        alignment += isNumeric(table, column) ? 'r' : 'l';
        Names lines = headingLines(table, column);
        std::ranges::transform(lines, lines.begin(), latexOfLabel);
        headings.push_back(lines.size() == 1
                               ? lines.front()
                               : fmt::format(R"(\begin{{tabular}}[b]{{@{{}}{}@{{}}}}{}\end{{tabular}})",
                                             alignment.back(), joined(lines, R"(\\ )")));
    }
    const std::string caption =
        table.title + (table.title.ends_with('.') ? "" : ".") + (table.note.empty() ? "" : " " + table.note);
    out << fmt::format("\\begin{{{}}}\n\\centering\n\\caption{{{}}}\n", environment, latexOfLabel(caption))
        << (table.label.empty() ? "" : fmt::format("\\label{{{}}}\n", table.label))
        << fmt::format("\\smallskip\n\\footnotesize\n\\setlength{{\\tabcolsep}}{{{}pt}}\n\\begin{{tabular}}{{"
                       "@{{}}{}@{{}}}"
                       "}\n\\toprule\n{} \\\\\n\\midrule\n",
                       columnGap / 2, alignment, joined(headings, " & "));
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        Names cells;
        while (cells.size() < table.columns.size()) {
            cells.push_back(latexOfLabel(shownCell(table, row, cells.size())));
        }
        out << joined(cells, " & ") << " \\\\\n";
    }
    out << fmt::format("\\bottomrule\n\\end{{tabular}}\n\\end{{{}}}\n", environment);
}

std::string booktabsWarning(const Table& table) {
    constexpr std::size_t mostRows = 60;
    if (const double room = table.staysInColumn ? columnWidth : pageWidth; printedWidth(table) > room) {
        return fmt::format("the table '{}' is about {:.0f} pt wide, and a {} {} pt; choose fewer columns, "
                           "or give them shorter titles",
                           table.name, printedWidth(table), table.staysInColumn ? "column" : "page", room);
    }
    Names labels{table.title};
    std::ranges::transform(table.headings, std::back_inserter(labels), &Table::Heading::title);
    if (std::string warning = formulaWarning(joined(labels, " ")); !warning.empty()) {
        return warning;
    }
    return table.rows.size() > mostRows
               ? fmt::format("the table '{}' has {} rows, and a page about {}; filter the runs", table.name,
                             table.rows.size(), mostRows)
               : "";
}

} // namespace tiltlab
