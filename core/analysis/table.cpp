#include "core/analysis/table.h"

#include "core/analysis/json.h"
#include "core/study/csv.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ostream>

namespace tiltlab {
namespace {

using Escapes = std::map<char, std::string>;

std::string escaped(const std::string& text, const Escapes& escapes) {
    std::string result;
    for (const char letter : text) {
        const auto found = escapes.find(letter);
        result += found == escapes.end() ? std::string(1, letter) : found->second;
    }
    return result;
}

std::size_t widthOf(const std::string& text) { // UTF-8's continuation bytes take no room
    return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

/// The header and the rows, escaped, and padded so that the columns line up.
std::vector<Names> alignedLines(const Table& table, const Escapes& escapes) {
    std::vector<Names> lines(table.rows.size() + 1);
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t width = 3;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            lines[line].push_back(
                escaped(line == 0 ? table.columns[column] : shownCell(table, line - 1, column), escapes));
            width = std::max(width, widthOf(lines[line].back()));
        }
        const bool right = isNumeric(table, column);
        for (Names& line : lines) {
            line.back().insert(right ? 0 : line.back().size(), width - widthOf(line.back()), ' ');
        }
    }
    return lines;
}

void writeText(std::ostream& out, const Table& table) {
    if (!table.title.empty()) {
        out << table.title << "\n\n";
    }
    for (const Names& line : alignedLines(table, {{'\n', " "}})) {
        const std::string text = "  " + joined(line, "  ");
        out << text.substr(0, text.find_last_not_of(' ') + 1) << '\n';
    }
}

void writeMarkdown(std::ostream& out, const Table& table) {
    Escapes escapes{{'\n', " "}};
    for (const char letter : std::string_view("\\`*_[]<>|&~$")) {
        escapes[letter] = {'\\', letter};
    }
    std::vector<Names> lines = alignedLines(table, escapes);
    Names rule;
    for (const std::string& heading : lines.front()) {
        rule.push_back(std::string(widthOf(heading) - 1, '-') + (isNumeric(table, rule.size()) ? ':' : '-'));
    }
    lines.insert(lines.begin() + 1, rule);
    out << "### " << escaped(table.title, escapes) << "\n\n";
    for (const Names& line : lines) {
        out << "| " << joined(line, " | ") << " |\n";
    }
}

/// pdfLaTeX knows Latin letters, but has Greek ones only as symbols.
std::string withGreekAsSymbols(std::string text) {
    constexpr std::string_view letters = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"; // two bytes each
    constexpr std::array names{
        "alpha", "beta",  "gamma", "delta", "epsilon", "zeta",  "eta", "theta",   "iota", "kappa", "lambda",
        "mu",    "nu",    "xi",    "pi",    "rho",     "sigma", "tau", "upsilon", "phi",  "chi",   "psi",
        "omega", "Gamma", "Delta", "Theta", "Lambda",  "Xi",    "Pi",  "Sigma",   "Phi",  "Psi",   "Omega"};
    static_assert(letters.size() == 2 * names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        boost::replace_all(text, letters.substr(2 * i, 2), fmt::format("$\\{}$", names.at(i)));
    }
    return text;
}

void writeLatex(std::ostream& out, const Table& table) {
    // The brackets and the star would be read as part of the line break before them.
    Escapes escapes{{'\n', " "},
                    {'\\', "\\textbackslash{}"},
                    {'~', "\\textasciitilde{}"},
                    {'^', "\\textasciicircum{}"},
                    {'<', "\\textless{}"},
                    {'>', "\\textgreater{}"},
                    {'|', "\\textbar{}"},
                    {'[', "{[}"},
                    {']', "{]}"},
                    {'*', "{*}"}};
    for (const char letter : std::string_view("&%$#_{}")) {
        escapes[letter] = {'\\', letter};
    }
    std::string alignment;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        alignment += isNumeric(table, column) ? 'r' : 'l';
    }
    out << fmt::format("\\begin{{table}}\n\\centering\n\\caption{{{}}}\n\\begin{{tabular}}{{{}}}\n\\hline\n",
                       withGreekAsSymbols(escaped(table.title, escapes)), alignment);
    for (bool first = true; const Names& line : alignedLines(table, escapes)) {
        out << withGreekAsSymbols(joined(line, " & ")) << " \\\\\n"
            << (std::exchange(first, false) ? "\\hline\n" : "");
    }
    out << "\\hline\n\\end{tabular}\n\\end{table}\n";
}

void writeCsv(std::ostream& out, const std::vector<Table>& tables) {
    const bool several = tables.size() > 1;
    Names header = several ? Names{"table"} : Names{};
    for (const Table& table : tables) {
        std::ranges::for_each(table.columns, [&](const std::string& name) { addOnce(header, name); });
    }
    writeCsvHeader(out, several ? header : tables.front().columns);
    for (const Table& table : tables) {
        for (const std::vector<Value>& row : table.rows) {
            std::vector<Value> cells{table.name};
            cells.resize(header.size());
            for (std::size_t column = 0; several && column < row.size(); ++column) {
                cells[std::ranges::find(header, table.columns[column]) - header.begin()] = row[column];
            }
            writeCsvRow(out, several ? cells : row);
        }
    }
}

} // namespace

bool isNumeric(const Table& table, std::size_t column) {
    return std::ranges::any_of(table.rows,
                               [&](const auto& row) { return std::holds_alternative<double>(row[column]); });
}

Names tableFormatNames() {
    return {"text", "csv", "json", "markdown", "latex"};
}

std::string shownCell(const Table& table, std::size_t row, std::size_t column) {
    const Value& value = table.rows[row][column];
    const auto* number = std::get_if<double>(&value);
    return number != nullptr && column >= table.keyColumns ? rounded(*number) : toText(value);
}

void writeTables(std::ostream& out, const std::vector<Table>& tables, TableFormat format) {
    if (format == TableFormat::Csv) {
        writeCsv(out, tables);
        return;
    }
    if (format == TableFormat::Json) {
        Json all = Json::object();
        for (const Table& table : tables) {
            all[table.name] = toJson(table);
        }
        out << jsonText(all);
        return;
    }
    for (const Table& table : tables) {
        out << (&table == tables.data() ? "" : "\n");
        if (format == TableFormat::Text) {
            writeText(out, table);
        } else if (format == TableFormat::Markdown) {
            writeMarkdown(out, table);
        } else {
            writeLatex(out, table);
        }
    }
}

} // namespace tiltlab
