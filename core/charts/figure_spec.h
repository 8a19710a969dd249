// The description of a figure: what a tab of the window shows, `plot` draws, and a study saves.
#pragma once

#include "core/analysis/scores.h"
#include "core/analysis/statistics.h"
#include "core/charts/figure_style.h"
#include "core/study/run_table.h"

#include <cstdint>
#include <optional>
#include <set>
#include <string>

namespace tiltlab {

enum class FigureKind : std::uint8_t {
    Ternary,
    Heatmap,
    Line,
    Bar,
    Scatter,
    Scatter3d,
    Histogram,
    Parallel,
    Paths,
    Box,
    Completion,
    Search,
    Tradeoff,
    Ranking,
    Pairs,
    Profile
};

/// The parts of a FigureSpec that only some kinds of figure read.
enum class Option : std::uint8_t {
    Metric,
    Outcome,  ///< the metric may be the outcome
    TextAxes, ///< the axes need not hold numbers
    Y,
    Series,
    Statistic,
    Scale,
    Bins,
    Intervals,
    Counts,
    Falls,
    Scoring, ///< what is ranked, over what, and how
    Directions
};

struct FigureTraits {
    static constexpr int anyAxes = -1;

    std::string name;
    std::string title; ///< of its tab
    int axes = 0;      ///< how many columns `x` takes
    std::set<Option> options;

    bool has(Option option) const { return options.contains(option); }
};

const FigureTraits& traitsOf(FigureKind kind);
enum class ScaleMode : std::uint8_t { Separate, Shared, Clipped };

// Each in the order of its enumeration.
Names figureKindNames();
Names scaleModeNames();
Names statisticNames();

/// Whatever is left empty gets a default that suits the study.
struct FigureSpec {
    FigureKind kind = FigureKind::Ternary;
    std::string metric; ///< a column of numbers, or `outcome` where colours can show it
    Names x;            ///< a ternary's three weights; a line figure has a panel for each
    std::string y;      ///< a heatmap's or a trade-off's other axis
    /// The columns that make panels and series. By default no study, stage or agent is pooled with another.
    std::optional<Names> panel;
    std::optional<Names> series;
    Settings pins; ///< parameters that are held at one value; the others that are on no axis are pooled

    Statistic statistic = Statistic::Mean;
    double level = 0.95; ///< of intervals; 0 for none
    bool successOnly = false;
    int bins = 0; ///< along an axis; 0 keeps the grid's own cells
    ScaleMode scale = ScaleMode::Separate;
    bool falls = false;    ///< of paths: show where runs fall out
    double azimuth = 60;   ///< of a 3D scatter, in degrees
    double elevation = 22; ///< of a 3D scatter, in degrees

    bool counts = false; ///< of lines: add a strip with n
    FigureStyle style;
    /// The parts of the style that were of other metrics, until those are shown again.
    std::map<std::string, FigureStyle> stylesOfMetrics;

    Names rows; ///< the columns that make a grid of panels
    Names columns;
    ScoreOptions scoring;
    Directions directions;

    int id = 0; ///< by which notes refer to it; 0 until one does

    bool operator==(const FigureSpec&) const = default;
};

inline constexpr int maxBins = 400;

/// The spec with its metric and axes filled in, as far as the study allows.
FigureSpec withDefaultAxes(FigureSpec spec, const RunTable& table);

/// The spec with another metric. What its style says of the one that `shown` has is kept for when that
/// returns.
FigureSpec withMetric(FigureSpec spec, const std::string& metric, const Chart& shown);

/// The figures that a study opens with, when it has saved none.
std::vector<FigureSpec> defaultFigures(const RunTable& table);

std::string figureText(const FigureSpec& spec);
/// Gives nothing for text that is no figure of this version.
std::optional<FigureSpec> readFigure(const std::string& text);

} // namespace tiltlab
