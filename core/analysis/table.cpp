#include "core/analysis/table.h"

#include "core/analysis/booktabs.h"
#include "core/analysis/json.h"
#include "core/base/markup.h"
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

std::size_t widthOf(const std::string& text) { // UTF-8's continuation bytes take no room
    return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

/// The header and the rows, escaped, and padded so that the columns line up.
std::vector<Names> alignedLines(const Table& table,
                                const std::function<std::string(const std::string&)>& spelt) {
    std::vector<Names> lines(table.rows.size() + 1);
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t width = 3;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            lines[line].push_back(
                spelt(line == 0 ? headingOf(table, column) : shownCell(table, line - 1, column)));
            width = std::max(width, widthOf(lines[line].back()));
        }
        const bool right = isNumeric(table, column);
        for (Names& line : lines) {
            line.back().insert(right ? 0 : line.back().size(), width - widthOf(line.back()), ' ');
        }
    }
    return lines;
}

/// Only a table for a paper has formulas in its cells.
std::function<std::string(const std::string&)> plainSpelling(const Table& table, const Escapes& escapes) {
    return [hasFormulas = !table.headings.empty(), escapes](const std::string& text) {
        return escaped(hasFormulas ? withoutMarkup(text) : text, escapes);
    };
}

void writeText(std::ostream& out, const Table& table) {
    for (const std::string& words : {table.finding, table.title}) {
        out << (words.empty() ? "" : withoutMarkup(words) + "\n\n");
    }
    for (const Names& line : alignedLines(table, plainSpelling(table, {{'\n', " "}}))) {
        const std::string text = "  " + joined(line, "  ");
        out << text.substr(0, text.find_last_not_of(' ') + 1) << '\n';
    }
    out << (table.note.empty() ? "" : "\n" + table.note + "\n");
}

void writeMarkdown(std::ostream& out, const Table& table) {
    Escapes escapes{{'\n', " "}};
    for (const char letter : std::string_view("\\`*_[]<>|&~$")) {
        escapes[letter] = {'\\', letter};
    }
    std::vector<Names> lines = alignedLines(table, plainSpelling(table, escapes));
    Names rule;
    for (const std::string& heading : lines.front()) {
        rule.push_back(std::string(widthOf(heading) - 1, '-') + (isNumeric(table, rule.size()) ? ':' : '-'));
    }
    lines.insert(lines.begin() + 1, rule);
    out << "### " << escaped(withoutMarkup(table.title), escapes) << "\n\n";
    for (const Names& line : lines) {
        out << "| " << joined(line, " | ") << " |\n";
    }
    out << (table.note.empty() ? "" : "\n" + escaped(table.note, escapes) + "\n");
}

void writeLatex(std::ostream& out, const Table& table) {
    std::string alignment;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        alignment += isNumeric(table, column) ? 'r' : 'l';
    }
    out << fmt::format(
        "\\begin{{table}}\n\\centering\n\\caption{{{}}}\n{}\\begin{{tabular}}{{{}}}\n\\hline\n",
        latexOfLabel(table.title + (table.note.empty() ? "" : ". " + table.note)),
        table.label.empty() ? "" : "\\label{" + table.label + "}\n", alignment);
    for (bool first = true;
         const Names& line : alignedLines(table, table.headings.empty() ? latexOfText : latexOfLabel)) {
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

const std::string& headingOf(const Table& table, std::size_t column) {
    return table.headings.empty() ? table.columns[column] : table.headings[column].title;
}

bool isNumeric(const Table& table, std::size_t column) {
    if (!table.headings.empty()) {
        return table.headings[column].overNumbers;
    }
    return std::ranges::any_of(table.rows,
                               [&](const auto& row) { return std::holds_alternative<double>(row[column]); });
}

Names tableFormatNames() {
    return {"text", "csv", "json", "markdown", "latex", "booktabs"};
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
        for (const Table& table : tables) {
            if (!table.note.empty()) {
                all["notes"].push_back(table.note);
            }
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
            (format == TableFormat::Latex ? writeLatex : writeBooktabs)(out, table);
        }
    }
}

} // namespace tiltlab
