// What an author changes about a figure for print: its words, ranges, order, colours and guides.
#pragma once

#include "core/charts/chart.h"

namespace tiltlab {

/// A style as people type it, by the names of `plot`'s options. One that can be repeated has a line for each
/// value, and a flag is "on".
using FigureStyle = std::map<std::string, std::string>;

/// Each is declared once, for the command, the form and the saved figure.
struct StyleOption {
    enum class Kind : std::uint8_t { Text, Choice, Flag, Repeated };

    std::string name;
    Kind kind = Kind::Text;
    std::string title; ///< in the form
    std::string value; ///< what it takes, as in "FROM:TO"
    std::string help;
    Names choices; ///< the first is the default
};

const std::vector<StyleOption>& styleOptions();
/// Those that mean something for this chart.
Names styleOptionsOf(const Chart& chart);
/// Those whose values would be wrong for another metric.
Names styleOptionsOfMetric(const Chart& chart);

/// An end that is not given is left to the figure.
struct Limits {
    std::optional<double> min;
    std::optional<double> max;
};

/// A level or upright line at a value that matters.
struct ReferenceLine {
    bool isUpright = false;
    double at = 0;
    std::string text;
};

/// A style that has been read and checked.
struct Styling {
    /// Names are checked against `known`, which are those of titleNames. Throws, naming the option, on any
    /// fault.
    Styling(FigureStyle style, const Names& known);

    /// Whether an option that can be repeated has this value.
    bool lists(const std::string& option, const std::string& value) const;
    const std::string& text(const std::string& option) const { return texts.at(option); }
    bool flag(const std::string& option) const { return !text(option).empty(); }

    FigureStyle texts; ///< with every option
    Titles titles;
    std::map<std::string, Limits> ranges;       ///< by "x", "y" and "colour"
    std::map<std::string, Names> orders;        ///< the values that come first, by column
    std::map<std::string, bool> sorts;          ///< whether it ascends, by column
    std::map<std::string, std::string> colours; ///< by value, or by COLUMN:VALUE
    std::vector<ReferenceLine> references;
};

/// Applies all but the titles, the order and the log scales, which go into the making of a chart. Throws on a
/// range that leaves nothing to see.
void applyStyle(Chart& chart, const Styling& style);

} // namespace tiltlab
