// From runs to marks: what each kind of figure shows, and what it says of itself.
#include "core/charts/make_chart.h"
#include "core/study/study_reader.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace charts_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

Chart chartOf(const FigureSpec& spec, const RunTable& table, const Filter& filter = {}) {
    return makeChart(spec, {.table = table, .filter = filter, .withData = true});
}

/// The last columns of the chart's data.
std::string dataOf(const Chart& chart, std::size_t columns) {
    Names lines;
    for (const std::vector<Value>& row : chart.data.rows) {
        Names cells;
        std::ranges::transform(std::span(row).last(columns), std::back_inserter(cells), toText);
        lines.push_back(joined(cells, ","));
    }
    return joined(lines, " ");
}

} // namespace

class ChartsTest : public QObject {
    Q_OBJECT

    Folder folder_;
    RunTable weights_;

private slots:
    void initTestCase() { weights_ = StudyReader(sweepInto(folder_ / "s.tiltlab", weightStudy(0.1))).runs(); }

    void theCaptionCountsOnlyRunsThatHaveAValue() {
        const RunTable table = tableOf({{1, 10}, {2, missing}, {3, missing}, {4, 40}});
        for (const FigureKind kind : {FigureKind::Line, FigureKind::Bar, FigureKind::Box,
                                      FigureKind::Histogram, FigureKind::Scatter}) {
            const Chart chart = chartOf({.kind = kind, .metric = "score", .x = {"x"}}, table);
            CHECK_HOLDS(chart.caption, "(n = 2 runs)");
            CHECK_HOLDS(chart.note, "Left out: 2 runs with no score");
        }
    }

    void parallelCoordinatesKeepARunThatLacksAValue() {
        const RunTable table = tableOf({{1, 10}, {missing, 20}, {3, 30}});
        const Chart chart = chartOf({.kind = FigureKind::Parallel, .x = {"x", "score"}}, table);
        QCOMPARE(dataOf(chart, 2), "1,10 ,20 3,30");
        CHECK_HOLDS(chart.caption, "(n = 3 runs)");
        QVERIFY(std::ranges::any_of(chart.panels[0].captions,
                                    [](const auto& caption) { return caption.text == "none"; }));
    }

    void runsThatTwoStudiesShareArePooledOnce() {
        const RunTable few = tableOf({{1, 10}, {1, 20, true, "a", 2}});
        const RunTable more = tableOf({{1, 10}, {1, 20, true, "a", 2}, {1, 60, true, "a", 3}});
        const RunTable both = RunTable::combine({{"few", &few}, {"more", &more}});
        FigureSpec spec{.kind = FigureKind::Bar, .metric = "score", .x = {"x"}};
        CHECK_HOLDS(chartOf(spec, both).caption, "(n = 5 runs)");
        spec.panel = Names();
        QCOMPARE(dataOf(chartOf(spec, both), 5), dataOf(chartOf(spec, more), 5));
        CHECK_HOLDS(chartOf(spec, both).note, "Left out: 2 runs with a copy in another study");
        for (const FigureKind kind : {FigureKind::Scatter, FigureKind::Parallel}) {
            spec.kind = kind;
            spec.x.resize(kind == FigureKind::Parallel ? 2 : 1, "score");
            QCOMPARE(dataOf(chartOf(spec, both), 1), "10 20 60");
        }
        const SummaryOptions byAgent{.by = {"agent"}};
        QCOMPARE(summarize(both, both.allRows(), byAgent)[1].rows,
                 summarize(more, more.allRows(), byAgent)[1].rows);
    }

    void sampledValuesGetBinsAndThoseOfAGridDoNot() {
        std::vector<MadeUpRun> sampled;
        std::vector<MadeUpRun> gridded;
        RandomStream random(1, "sample");
        for (int run = 0; run < 100; ++run) {
            sampled.push_back({.x = random.uniform(0, 1), .y = random.uniform(0, 1)});
            gridded.push_back({.x = run / 100.0, .y = static_cast<double>(run % 2)});
        }
        const FigureSpec spec{.kind = FigureKind::Heatmap, .metric = "won", .x = {"x"}, .y = "y"};
        const Chart binned = chartOf(spec, tableOf(sampled));
        QVERIFY(binned.data.rows.size() <= 25 && binned.rows.size() == 100);
        CHECK_HOLDS(binned.note, "The values of x are pooled in 5 bins");
        QCOMPARE(chartOf(spec, tableOf(gridded)).data.rows.size(), 100);
    }

    void aLineHasAGapWhereThereAreNoRuns() { // mwaskom/seaborn#1552
        const RunTable table = tableOf({{1, 10}, {2, 20}, {3, 30, false}, {4, 40}, {5, 50}});
        const Chart chart =
            chartOf({.kind = FigureKind::Line, .metric = "score", .x = {"x"}, .successOnly = true}, table);
        QCOMPARE(chart.data.columns, (Names{"x", "n", "value", "low", "high"}));
        QCOMPARE(dataOf(chart, 5), "1,1,10,, 2,1,20,, 3,0,,, 4,1,40,, 5,1,50,,");
        QVERIFY(std::isnan(chart.panels[0].layers[0].marks[2].at.y));
    }

    void ternaryTicksLeadToTheirBlends() { // marcharper/python-ternary#31
        const Chart chart =
            chartOf({.kind = FigureKind::Ternary}, weights_, {{"stage=plains", "w1=0.6", "w2=0.2"}});
        const Panel& panel = chart.panels.at(0);
        const XY cell = panel.layers.at(0).marks.at(0).at;
        // The ticks whose lines pass through the cell, with their labels: those of w1, of w2 and of w3.
        Names read;
        for (const Guide& tick : panel.guides) {
            const XY along = tick.to - tick.from;
            const XY toCell = cell - tick.from;
            const auto label = std::ranges::find_if(panel.captions, [&](const Caption& caption) {
                return caption.at.x == tick.to.x && caption.at.y == tick.to.y;
            });
            if (label != panel.captions.end() && std::abs(along.x * toCell.y - along.y * toCell.x) < 1e-9) {
                read.push_back(label->text);
            }
        }
        QCOMPARE(read, (Names{"0.6", "0.2", "0.2"}));
    }

    void binsPoolCellsIntoRates() {
        const RunTable table = tableOf({{0, 0, true}, {1, 0, false}, {2, 0, false}, {3, 0, false}});
        const Chart chart =
            chartOf({.kind = FigureKind::Heatmap, .metric = "won", .x = {"x"}, .y = "y", .bins = 2}, table);
        QCOMPARE(dataOf(chart, 2), "2,0.5 2,0");
        QCOMPARE(chart.note, "Each mark pools 2 runs over x.");
    }

    void aParameterOffTheAxesIsPooledOrPinned() {
        const RunTable table = tableOf({{.x = 1, .score = 10, .y = 1}, {.x = 1, .score = 30, .y = 2}});
        FigureSpec spec{.kind = FigureKind::Bar, .metric = "score", .x = {"x"}, .level = 0};
        QCOMPARE(dataOf(chartOf(spec, table), 4), "2,20,,");
        CHECK_HOLDS(chartOf(spec, table).note, "pools 2 runs over y");
        spec.pins["y"] = 2.0;
        QCOMPARE(dataOf(chartOf(spec, table), 4), "1,30,,");
        CHECK_HOLDS(chartOf(spec, table).note, "Pinned: y = 2");
    }

    void colourScalesAreSeparateSharedOrClipped() {
        std::vector<MadeUpRun> runs;
        for (int i = 0; i <= 100; ++i) {
            runs.push_back({1.0 * i, 1.0 * i});
            runs.push_back({1.0 * i, 10.0 * i, true, "b"});
        }
        const auto firstScale = [table = tableOf(runs)](ScaleMode mode) {
            const ColourScale scale =
                chartOf({.kind = FigureKind::Heatmap, .metric = "score", .x = {"x"}, .y = "y", .scale = mode},
                        table)
                    .panels.at(0)
                    .scale;
            return std::pair(scale.min, scale.max);
        };
        QCOMPARE(firstScale(ScaleMode::Separate), std::pair(0.0, 100.0));
        QCOMPARE(firstScale(ScaleMode::Shared), std::pair(0.0, 1000.0));
        QCOMPARE(firstScale(ScaleMode::Clipped), std::pair(2.0, 98.0));
    }

    void aPooledMarkStandsForItsMedianRun() {
        const RunTable table = tableOf({{1, 90}, {1, 10}, {1, 20}});
        const Chart chart = chartOf({.kind = FigureKind::Bar, .metric = "score"}, table);
        QCOMPARE(typicalRow(chart, chart.panels[0].layers[0].marks[0], table), 2U);
    }

    void aBoxHasTukeysWhiskers() {
        const RunTable table = tableOf({{1, 1}, {1, 2}, {1, 3}, {1, 4}, {1, 100}});
        QCOMPARE(dataOf(chartOf({.kind = FigureKind::Box, .metric = "score"}, table), 7), "5,1,2,3,4,4,1");
    }

    void completionCountsOnlySuccessesButAllRuns() {
        const RunTable table = tableOf({{1, 10}, {2, 10}, {3, 20, false}, {4, 30}});
        QCOMPARE(dataOf(chartOf({.kind = FigureKind::Completion, .level = 0}, table), 5),
                 "0,4,0,, 10,4,0.5,, 30,4,0.75,,");
    }

    void aHistogramHoldsEveryRunOnce() {
        double total = 0;
        for (const auto& row :
             chartOf({.kind = FigureKind::Histogram, .metric = "closest"}, weights_).data.rows) {
            total += std::get<double>(row.back());
        }
        QCOMPARE(total, 3 * 68.0);
    }

    void theStraightRunFallsOutAtDiamondsHole() {
        const ChartSource source{
            weights_, {{"stage=diamond", "agent=straight"}}, {folder_ / "s.tiltlab"}, worlds()};
        const Chart chart = makeChart({.kind = FigureKind::Paths, .falls = true}, source);
        const std::vector<Mark>& falls = chart.panels.at(0).layers.back().marks;
        QCOMPARE(falls.size(), 1U);
        CHECK_NEAR(falls[0].at.x, 0, 1);
        CHECK_NEAR(falls[0].at.y, 15, 1.5); // the hole's near corner in stages/diamond.obj
    }

    void theCaptionStatesMetricFilterPoolAndMethod() {
        const Chart chart =
            chartOf({.kind = FigureKind::Line, .metric = "frames", .x = {"w1"}}, weights_, {{"w1>0"}});
        QCOMPARE(
            chart.caption,
            "Mean frames by goal weight $w_1$, for each stage (n = 165 runs). Each mark "
            "pools 1 to 10 runs over ground-by-control weight $w_2$ and ground-by-velocity weight $w_3$. "
            "95% intervals (Student's t). The values of frames mix 110 failed runs with "
            "the successful ones. Filter: w1>0.");
    }

    void aFigureReadsBackAsItWasSaved() {
        const FigureSpec spec{FigureKind::Box,
                              "m",
                              {"a", "b"},
                              "c",
                              Names(),
                              Names{"d"},
                              {{"e", 0.1}, {"f", true}, {"g", "h"}},
                              Statistic::Median,
                              0.9,
                              true,
                              7,
                              ScaleMode::Clipped,
                              true,
                              10,
                              20,
                              true,
                              {{"title", "α"}, {"x-range", "1:"}, {"colour-map", "grey"}, {"log", "x\ny"}},
                              {{"b", {{"y-range", ":2"}}}},
                              {"i"},
                              {"j"},
                              {{"k"}, {"l"}, 3, true, "m", true},
                              {{"n"}, {"o"}}};
        QVERIFY(readFigure(figureText(spec)) == spec);
        QVERIFY(!readFigure(R"({"kind": "of a later version"})"));
    }
};

TILTLAB_TEST(ChartsTest)

} // namespace charts_test

#include "core/analysis/summary.h"
#include "core/base/random.h"

#include "charts_test.moc"
