// A figure worked out into marks, each with the runs behind it. It says what to draw and where, in the data's
// own coordinates; colours, fonts and pixels are left to whoever draws it.
#pragma once

#include "core/analysis/statistics.h"
#include "core/analysis/table.h"
#include "core/study/run_table.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tiltlab {

struct XY {
    double x = 0;
    double y = 0;

    XY operator+(XY other) const { return {x + other.x, y + other.y}; }
    XY operator-(XY other) const { return {x - other.x, y - other.y}; }
    XY operator*(double factor) const { return {x * factor, y * factor}; }
};

/// A part of one of the chart's long lists.
struct Slice {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct Mark {
    XY at;                   ///< its centre, or the end of a path
    double colour = missing; ///< a category's index, or a value on the panel's scale
    Estimation estimation;   ///< of a mark that sums up its runs
    Slice points;            ///< an area's corners or a path's course
    Slice rows;
};

enum class LayerKind : std::uint8_t {
    Ground, ///< convex areas behind the data, shaded by `colour` from 0 to 1
    Cells,  ///< convex areas that tile
    Bars,   ///< rectangles, with a whisker where there is an interval
    Boxes,  ///< pale rectangles, on which guides can be seen
    Dots,
    Paths,
    Line, ///< the marks joined in order, with a band; a mark without a value is a gap
};

struct Layer {
    LayerKind kind = LayerKind::Cells;
    std::vector<Mark> marks;
    bool steps = false; ///< of a line: it stays level until the next mark
};

struct Tick {
    double at = 0;
    std::string label;
};

struct ChartAxis {
    std::string label;
    double min = 0;
    double max = 1;
    std::vector<Tick> ticks; ///< none leaves them to the plot

    bool whole = false; ///< whether ticks are on whole numbers only

    /// Fits the axis around the values, with a margin.
    void span(double least, double most);
};

/// A line that is no data: a frame, a tick or a grid line.
struct Guide {
    XY from;
    XY to;
    bool faint = false;
};

struct Caption {
    XY at;
    std::string text;
    XY away;             ///< the direction in which the text keeps clear of `at`
    double distance = 0; ///< further along `away`, in lines of text
    double degrees = 0;
    bool slanted = false; ///< it runs up to its place from the left, so that long neighbours keep apart
    bool minor = false;   ///< may be left out where it would overlap another
};

struct ColourScale {
    double min = 0;
    double max = 1;
};

struct Panel {
    std::string title;
    ChartAxis x;
    ChartAxis y;
    bool framed = true; ///< whether the axes are drawn; otherwise guides and captions stand for them
    bool equalAspect = false;
    ColourScale scale;
    std::vector<Layer> layers;
    std::vector<Guide> guides;
    std::vector<Caption> captions;
};

enum class KeyKind : std::uint8_t { None, Series, Outcome, Scale };

/// What the colours mean.
struct Key {
    KeyKind kind = KeyKind::None;
    std::string label;
    Names categories;
    bool shared = true; ///< whether all panels have the same scale
    std::string colourMap;
};

/// A parameter that is on no axis, and so is either pooled or pinned.
struct FreeParameter {
    std::string name;
    std::vector<Value> values;
};

struct Chart {
    std::string title;
    std::vector<Panel> panels;
    std::size_t panelColumns = 0; ///< 0 leaves the arrangement to the plot
    Key key;
    std::string note;    ///< what is shown, pooled and pinned, and how many runs stand behind a mark
    std::string caption; ///< the note, after a sentence on what is plotted against what
    std::string warning; ///< why the intervals are not to be trusted; it is part of the note
    std::string message; ///< why there are no panels
    bool counts = false; ///< whether a strip over each panel shows the n of its lines

    Names facts;           ///< the columns that say which mark this is
    std::string valueName; ///< of a mark's estimation
    std::string metric;    ///< the column by which a mark's runs are ordered
    std::vector<FreeParameter> freeParameters;
    Table data; ///< what is drawn, if it was asked for

    std::vector<XY> points;
    Rows rows;

    std::span<const XY> pointsOf(const Mark& mark) const {
        return std::span(points).subspan(mark.points.first, mark.points.count);
    }
    std::span<const Row> rowsOf(const Mark& mark) const {
        return std::span(rows).subspan(mark.rows.first, mark.rows.count);
    }
};

/// Lines of plain text for a tooltip.
Names describeMark(const Chart& chart, const Mark& mark, const RunTable& table);

/// The run that stands for a mark: the median of its runs by the figure's metric. The mark must have runs.
Row typicalRow(const Chart& chart, const Mark& mark, const RunTable& table);

} // namespace tiltlab
