#include "core/analysis/table.h"

#include "core/analysis/json.h"
#include "core/study/csv.h"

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

bool isNumeric(const Table& table, std::size_t column) {
    return std::ranges::any_of(table.rows,
                               [&](const auto& row) { return std::holds_alternative<double>(row[column]); });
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
                       escaped(table.title, escapes), alignment);
    for (bool first = true; const Names& line : alignedLines(table, escapes)) {
        out << joined(line, " & ") << " \\\\\n" << (std::exchange(first, false) ? "\\hline\n" : "");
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
