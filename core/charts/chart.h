// A figure worked out into marks, each with the runs behind it. It says what to draw and where, in the data's
// own coordinates; colours, fonts and pixels are left to whoever draws it.
#pragma once

#include "core/analysis/statistics.h"
#include "core/analysis/table.h"
#include "core/study/run_table.h"
#include "core/world/titles.h"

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
    Interval across;         ///< of its x, where that is an estimate
    Slice points;            ///< an area's corners or a path's course
    Slice rows;
    bool faded = false;
};

enum class LayerKind : std::uint8_t {
    Ground, ///< convex areas behind the data, shaded by `colour` from 0 to 1
    Cells,  ///< convex areas that tile
    Bars,   ///< rectangles, with a whisker where there is an interval
    Boxes,  ///< pale rectangles, on which guides can be seen
    Dots,   ///< with whiskers where there are intervals
    Paths,
    Line, ///< the marks joined in order, with a band; a mark without a value is a gap
};

struct Layer {
    LayerKind kind = LayerKind::Cells;
    std::vector<Mark> marks;
    bool steps = false; ///< of a line: it stays level until the next mark
};

/// Words that a user can change. `subject` is what their title is given under; it is empty for words that are
/// of nothing in the study.
struct Label {
    std::string text;
    std::string subject;

    bool operator==(const Label&) const = default;
};

struct Tick {
    double at = 0;
    Label label;

    bool operator==(const Tick&) const = default;
};

struct ChartAxis {
    Label label;
    double min = 0;
    double max = 1;
    std::vector<Tick> ticks; ///< none leaves them to the plot

    bool whole = false; ///< whether ticks are on whole numbers only
    bool named = false; ///< whether each of its ticks is needed, since none can be told from its neighbours
    bool reversed = false; ///< an upright one is read from the top
    bool log = false;
    bool percent = false;

    /// Fits the axis around the values, with a margin.
    void span(double least, double most);
    bool operator==(const ChartAxis&) const = default;
};

/// A line that is no data: a frame, a tick or a grid line.
struct Guide {
    XY from;
    XY to;
    bool faint = false;
    bool dashed = false;
};

struct Caption {
    XY at;
    std::string text;
    XY away;             ///< the direction in which the text keeps clear of `at`
    double distance = 0; ///< further along `away`, in lines of text
    double degrees = 0;
    bool slanted = false; ///< it runs up to its place from the left, so that long neighbours keep apart
    bool minor = false;   ///< may be left out where it would overlap another
    double room = 0;      ///< the share of the panel's width at which it wraps; 0 for never
    std::string subject;  ///< as of a Label
};

/// Words inside one of a panel's cells.
struct CellText {
    std::size_t mark = 0; ///< its place in the panel's last layer
    std::string text;
};

struct ColourScale {
    double min = 0;
    double max = 1;
    bool log = false;

    /// From 0 to 1 within the scale.
    double fractionOf(double value) const;
};

struct Panel {
    Label title;
    std::size_t row = 0; ///< where the chart has a grid
    std::size_t column = 0;
    ChartAxis x;
    ChartAxis y;
    bool framed = true; ///< whether the axes are drawn; otherwise guides and captions stand for them
    bool equalAspect = false;
    ColourScale scale;
    std::vector<Layer> layers;
    std::vector<Guide> guides;
    std::vector<Caption> captions;
    std::vector<CellText> cellTexts;
};

enum class KeyKind : std::uint8_t { None, Series, Outcome, Scale };

struct Category {
    Label label;
    int colour = 0;     ///< an index into the palette of series or of outcomes
    int pattern = 0;    ///< an index into the dashes, the symbols and the hatchings
    std::string chosen; ///< a colour such as "#3a7bd5", in place of the palette's
    bool occurs = true; ///< one that does not is left out of the legend
};

enum class LegendPlace : std::uint8_t {
    Bottom,
    Top,
    Right,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    None
};

/// What the colours mean.
struct Key {
    KeyKind kind = KeyKind::None;
    Label label; ///< the legend's title, or the colour bar's
    std::vector<Category> categories;
    bool shared = true; ///< whether all panels have the same scale
    bool percent = false;
    bool greyscale = false;
    std::string colourMap;
    LegendPlace place = LegendPlace::Bottom;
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
    /// Of a grid of panels, each of which then has its row and column. Either may have one empty title.
    std::vector<Label> rowTitles;
    std::vector<Label> columnTitles;
    bool lettered = false; ///< whether the panels are (a), (b) and so on
    bool hatched = true;
    bool gridded = true;
    Key key;
    std::string note;          ///< what is shown, pooled and pinned, and how many runs stand behind a mark
    std::string caption;       ///< the note, after a sentence on what is plotted against what
    Names warnings;            ///< why it could mislead; they are part of the note
    std::string message;       ///< why there are no panels
    bool takesNumbers = false; ///< whether the style can put words in or beside its marks
    bool counts = false;       ///< whether a strip over each panel shows the n of its lines

    Names facts;            ///< the columns that say which mark this is
    std::string valueName;  ///< of a mark's estimation
    std::string acrossName; ///< of a mark's x, where that is an estimate
    std::string metric;     ///< the column by which a mark's runs are ordered
    std::vector<FreeParameter> freeParameters;
    Titles titles;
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
