// A chart while it is being made, with all that the kinds of figure have in common: choosing runs, splitting
// them into panels and series, colouring, and saying what was pooled.
#pragma once

#include "core/analysis/group.h"
#include "core/charts/make_chart.h"
#include "core/charts/slots.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace tiltlab {

class ChartBuilder {
public:
    static constexpr std::size_t maxPanels = 36;

    ChartBuilder(FigureSpec described, const ChartSource& from);

    const FigureSpec spec;
    const ChartSource& source;
    const RunTable& table;
    const Styling style;
    Titles titles; ///< the source's, and the style's
    Chart chart;
    Names panelColumns;
    Names seriesColumns;
    std::string poolName = "mark";  ///< of what pools runs
    bool separatesFailures = false; ///< whether the figure has its own way with the values of failed runs
    bool showsShares = false;       ///< whether its colours are shares, of something other than a column

    /// The spec's `x`, which must be `count` different columns of numbers. `needs` ends the refusal.
    std::vector<const ColumnData*> numericAxes(std::size_t count, const std::string& needs) const;
    const ColumnData& numericMetric() const;
    /// "Closest approach (m)"
    Label labelOf(const ColumnData& cells) const;
    /// "Mean frames"
    Label pooledLabelOf(const ColumnData& metric) const;
    /// Of a run's values in these columns: "Width = 2 m".
    Label titleOf(const Names& columns, Row row) const;
    /// An axis that holds the column's values in these runs, of which there must be some.
    ChartAxis axisOver(const ColumnData& cells, const Rows& rows) const;

    /// The runs that pass the filter and the pins, and have a value on each of the axes. The note counts
    /// those that have none.
    Rows usableRows(const Names& axes);

    /// Before `usableRows`: for a figure that needs the failed runs even where it shows only the successes.
    void keepFailures() { keepsFailures_ = true; }
    /// Before `split`: for axes on which a run needs no value.
    void showColumns(const Names& axes);
    /// Their titles, for a sentence.
    std::string inWords(Names columns) const;
    /// Before `split`: for a figure of something that is a mean over stages.
    void poolStages() { poolsStages_ = true; }
    enum class Apart : std::uint8_t { InPanels, InSeries };
    /// Settles the columns of panels and series, and makes the series the key. Unless the spec says
    /// otherwise, the series are `usualSeries`, and studies, stages and agents are kept `apart`.
    void split(const Rows& rows, Apart apart, const Names& usualSeries = {});
    /// Where studies are pooled, a run that several of them hold is taken once.
    std::vector<Group> panelGroups(const Rows& rows);
    Panel& addPanel(const Group& group);
    /// A run's series, as an index into the key's categories.
    double seriesOf(Row row) const;
    /// The values of the panel and series columns, with which a row of data begins.
    std::vector<Value> keyOf(Row row) const;

    /// For figures of cells: makes the metric the key. A cell then gets its colour from `addCell`.
    void colourByMetric();
    /// For figures of single runs: splits into panels, makes the series the key, and returns each run's
    /// colour.
    std::function<double(Row)> colourEachRun(const Rows& rows);
    /// An axis of slots for the column. The note says so if it has chosen bins by itself.
    Slots slotsOf(const ColumnData& cells, const Rows& rows);
    /// An even sample, where there are too many runs to draw each.
    Rows atMost(Rows rows, std::size_t limit);

    Mark& addMark(Layer& layer, XY at, std::span<const Row> rows, std::span<const XY> points = {});
    /// A mark for the metric over some runs, with its row of data. `place` is its position in the data's
    /// terms.
    void addCell(Layer& layer, XY at, const Rows& rows, std::span<const XY> points, std::vector<Value> place);
    /// The metric over some runs, with an interval.
    Estimation estimateWithInterval(const Rows& rows);
    Estimation estimateWithInterval(const Sample& sample, Statistic statistic);

    /// For figures in which something other than a mark pools runs: call it with the runs of each such thing.
    void countPool(const Rows& rows);

    /// Names the data's columns, which follow those of the panels and series.
    void setDataColumns(const Names& columns);
    void addData(std::vector<Value> key, const std::vector<Value>& rest);
    /// The same, followed by n, value, low and high.
    void addData(std::vector<Value> key, Value x, const Estimation& estimation);
    /// After `panelGroups`: a row of data for each run that is drawn, with its number and these columns.
    void addRunData(const Rows& rows, const Names& columns);

    /// Takes runs out of the caption's count. `why` is what they have, such as "no score".
    void leaveOut(std::span<const Row> rows, const std::string& why);
    /// An empty one says nothing, and none is said twice.
    void remark(const std::string& sentence) { addOnce(remarks_, sentence); }
    Chart finish();

private:
    void readOrders();
    /// Less comes first.
    std::pair<double, double> placeOf(const std::string& column, double cell) const;
    std::vector<Group> orderedGroups(const Rows& rows, const Names& columns) const;
    void keepApart(const Rows& rows, Names& open, bool inPanels);
    void colourByOutcome();
    void findFreeParameters(const Rows& rows);
    void fitColourScales();
    void fitLogAxis(ChartAxis Panel::* member, double XY::* coordinate, const std::string& name);
    void leaveOutBelowLogScale(Panel& panel, double XY::* coordinate);
    void addNumbersToCells();
    void findWhatOccurs();
    void tellOfFailures();
    void leaveOutValueless(const Rows& rows);
    std::string omissions() const;
    std::string pooling();
    std::string intervals() const;
    std::string subject() const;
    void writeNoteAndCaption();

    Names axes_;
    bool poolsStages_ = false;
    bool keepsFailures_ = false;
    std::map<std::string, std::map<double, double>>
        places_;                       ///< of cells, by their columns, where the style orders them
    std::array<Names, 2> gridColumns_; ///< that make a grid's rows, and its columns
    std::array<std::map<std::vector<Value>, std::size_t>, 2> gridPlaces_;
    std::vector<const ColumnData*> seriesCells_;
    std::map<std::vector<Value>, double> seriesIndex_;
    std::set<IntervalMethod> methods_;
    std::int64_t fewestSeeds_ = 0;
    /// What became of each of the table's runs. One that is drawn on any axis counts as drawn.
    enum class Fate : std::uint8_t { Unchosen, LeftOut, Drawn };
    std::vector<Fate> fates_;
    Names reasons_; ///< for which runs were left out
    std::int64_t smallestPool_ = 0;
    std::int64_t largestPool_ = 0;
    std::set<const ColumnData*> pooled_; ///< the columns that vary within a pool, in the table's order
    Names remarks_;
};

std::array<XY, 4> rectangle(XY corner, XY opposite);

std::vector<Value> valuesAt(const std::vector<const ColumnData*>& columns, Row row);

// The kinds of figure. Each is defined in the file of its name.
void buildTernary(ChartBuilder& builder);
void buildHeatmap(ChartBuilder& builder);
void buildLine(ChartBuilder& builder);
void buildBar(ChartBuilder& builder);
void buildScatter(ChartBuilder& builder);
void buildScatter3d(ChartBuilder& builder);
void buildHistogram(ChartBuilder& builder);
void buildParallel(ChartBuilder& builder);
void buildPaths(ChartBuilder& builder);
void buildBox(ChartBuilder& builder);
void buildCompletion(ChartBuilder& builder);
void buildSearch(ChartBuilder& builder);
void buildTradeoff(ChartBuilder& builder);
// These three are in verdict_charts.cpp.
void buildRanking(ChartBuilder& builder);
void buildPairs(ChartBuilder& builder);
void buildProfile(ChartBuilder& builder);

} // namespace tiltlab
