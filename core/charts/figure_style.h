// What an author changes about a figure for print: its words, its ranges and its colours.
#pragma once

#include "core/charts/chart.h"

#include <map>
#include <optional>
#include <string>

namespace tiltlab {

/// An end that is not given is left to the figure.
struct Limits {
    std::optional<double> min;
    std::optional<double> max;

    bool operator==(const Limits&) const = default;
};

/// Whatever is empty stays as the figure has it.
struct FigureStyle {
    std::string title;
    std::string xLabel;
    std::string yLabel;
    std::string colourLabel;
    Limits x;
    Limits y;
    Limits colour;
    std::string colourMap;

    bool operator==(const FigureStyle&) const = default;
};

/// The first is the default.
Names colourMapNames();

/// A style as people type it, by the names of `plot`'s options: "x-label", or "y-range" as "0:2.5" or ":10".
using StyleTexts = std::map<std::string, std::string>;

/// With every key.
StyleTexts styleTextsOf(const FigureStyle& style);
/// Throws on a range or a colour map that is none.
FigureStyle readStyle(const StyleTexts& texts);

/// The keys that mean something for this chart.
Names styleKeysOf(const Chart& chart);
/// Leaves out what means nothing for the chart. Throws on a range that leaves nothing to see.
void applyStyle(Chart& chart, const FigureStyle& style);

} // namespace tiltlab
