// A small table of results, and the formats in which it is printed.
#pragma once

#include "core/base/text.h"
#include "core/base/value.h"

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace tiltlab {

struct Table {
    std::string name;  ///< for programs: "best"
    std::string title; ///< for people: "Best setting on each stage"
    Names columns;
    std::vector<std::vector<Value>> rows;
    std::size_t keyColumns = 0; ///< the leading ones, which say what a row is about and are never rounded
    std::string finding;        ///< a sentence to lead with
    std::string note;           ///< on the method, to follow it
    Names brief;                ///< the columns that a paper shows unless others are chosen; none means all
    std::string compared;       ///< the runs' column of which the columns `a` and `b` hold values
    std::string label;          ///< by which LaTeX refers to it
    bool staysInColumn = false; ///< of a two-column page, however wide it is

    struct Heading {
        std::string title;
        bool overNumbers = false;
    };
    std::vector<Heading> headings; ///< of a table for a paper; any other shows its columns' names
};

enum class TableFormat : std::uint8_t { Text, Csv, Json, Markdown, Latex, Booktabs };

/// In the order of TableFormat.
Names tableFormatNames();

/// CSV and JSON keep every digit. Several tables make one CSV, told apart by a first column `table`, and one
/// JSON object, with a list of rows under each table's name, and any notes under `notes`.
void writeTables(std::ostream& out, const std::vector<Table>& tables, TableFormat format);

/// It may hold formulas, and so may the cells of a table for a paper.
const std::string& headingOf(const Table& table, std::size_t column);
bool isNumeric(const Table& table, std::size_t column);

/// A cell for the eye.
std::string shownCell(const Table& table, std::size_t row, std::size_t column);

} // namespace tiltlab
