// A CSV file as people save it: with commas, semicolons or tabs, a title, empty rows, and either decimal
// mark.
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

#include <optional>

namespace tiltlab {

class Sheet {
public:
    /// The bytes are UTF-8. Throws when they hold no table of at least so many columns.
    Sheet(std::string_view bytes, std::string fileName, int fewestColumns = 2);

    /// As `columnName` spells them. A column without a name is left out.
    const Names& columns() const { return columns_; }
    std::size_t rows() const { return lines_.size(); }
    std::string_view cell(std::size_t row, std::size_t column) const;

    SourceLocation place() const { return {fileName_}; }
    SourceLocation place(std::size_t row) const { return {fileName_, lines_[row]}; }
    char separator() const { return separator_; }

private:
    void addRow(const Names& cells, int line, const Names& header);

    std::string fileName_;
    char separator_ = ',';
    Names columns_;
    std::string text_;              ///< of all cells, row by row
    std::vector<std::size_t> ends_; ///< of each cell in `text_`
    std::vector<int> lines_;
};

/// A cell's words in lower case, with one `between` in place of any white space.
std::string plainWords(std::string_view cell, std::string_view between = " ");
/// "total_distance" for " Total Distance".
std::string columnName(std::string_view heading);

/// Whether a cell says that there is no value: it is empty, NA, NaN or the like.
bool isBlank(std::string_view cell);

/// True or false, yes or no, in any case.
std::optional<bool> flagIn(std::string_view cell);

/// The number in a cell whose decimal mark is this; the other mark may group thousands.
std::optional<double> numberIn(std::string_view cell, char decimalMark);

/// The mark that the numbers in these columns use. Throws if they use both, or could be read with either;
/// that message ends in `remedy`.
char decimalMarkOf(const Sheet& sheet, const std::vector<std::size_t>& columns, std::string_view remedy);

} // namespace tiltlab
