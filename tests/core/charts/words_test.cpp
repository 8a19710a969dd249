// Titles, formulas in labels, and numbers as a paper writes them.
#include "core/analysis/paper_table.h"
#include "core/base/markup.h"
#include "core/charts/make_chart.h"
#include "tests/support/checks.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace words_test {

using namespace tiltlab;
using namespace tiltlab::test;

class WordsTest : public QObject {
    Q_OBJECT

private slots:
    void aFormulaHasItalicsScriptsAndGreek() {
        const std::vector<Span> spans = spansOf("Goal $w_1^{2}$");
        QCOMPARE(spans.size(), 4U);
        QVERIFY(!spans[0].italic && spans[1].italic && spans[1].text == "w");
        QVERIFY(spans[2].script == Script::Sub && spans[3].script == Script::Super);
        QCOMPARE(withoutMarkup("$\\alpha_1$ and $\\Delta$"), "α₁ and Δ");
    }

    void anAccentSitsOnOneLetter() {
        QCOMPARE(withoutMarkup(R"($\bar{e}_1 \hat{\mu}$)"), "e\u0304₁ μ\u0302");
        QCOMPARE(latexOfLabel(R"($\bar{e}$)"), R"($\bar{e}$)");
        for (const char* text :
             {R"($\bar{ab}$)", R"($\bar{}$)", R"($\bar$)", R"($\bar{\bar{e}}$)", R"($x_\bar{e}$)"}) {
            QCOMPARE(withoutMarkup(text), text);
        }
    }

    void aFormulaThatStaysTextIsNamedButAPriceIsNot() {
        CHECK_HOLDS(formulaWarning(R"(Half, $\frac{1}{2}$, of $w_1$)"),
                    R"($\frac{1}{2}$ is printed as it stands)");
        QCOMPARE(formulaWarning("from $5 to $6, at $w_1$"), "");
    }

    void whatIsNoFormulaStaysText() {
        for (const char* text : {"$5", "from $5 to $6", "$\\input{x}$", "$w_{1$", "a_b^c"}) {
            QCOMPARE(withoutMarkup(text), text);
            QCOMPARE(latexOfLabel(text), latexOfText(text));
        }
    }

    void noBuiltInColumnShowsItsIdentifier() {
        for (const char* experiment :
             {"stages = ['outpost']\n[[agent]]\nkind = 'patrol'",
              "stages = ['plains']\nmeasures = ['safety']\n[[agent]]\nkind = 'blend'\nset.w1 = 1"}) {
            const Plan plan = planOf(experiment);
            for (const Column& column : plan.schema().columns) {
                const std::string title = withoutMarkup(Titles().of(column));
                QVERIFY2(title != column.name && title.find('_') == std::string::npos, title.c_str());
            }
        }
    }

    void digitsFollowThePrecision() {
        QCOMPARE(estimateText(0.123456, 0.051, 0.194), "0.12 [0.05, 0.19]");
        QCOMPARE(estimateText(1234.567, 1100.2, 1368.9), "1235 [1100, 1369]");
        QCOMPARE(pPhrase(0.0004), "p < 0.001");
        QCOMPARE(pPhrase(0.00312), "p = 0.003");
    }

    void aRateHasOneScaleInAllPanels() {
        const RunTable table = tableOf({{1, 1, true, "a", 1, 1},
                                        {1, 1, false, "a", 2, 1},
                                        {2, 1, false, "a", 1, 2},
                                        {1, 1, true, "b", 1, 1},
                                        {2, 1, true, "b", 1, 2}});
        const Chart chart =
            makeChart({.kind = FigureKind::Heatmap, .metric = "won", .x = {"x"}, .y = "y"}, {table});
        QCOMPARE(chart.panels.size(), 2U);
        QVERIFY(std::ranges::all_of(
            chart.panels, [](const Panel& panel) { return panel.scale.min == 0 && panel.scale.max == 1; }));
    }

    void aLegendListsWhatOccurs() {
        const Chart chart =
            makeChart({.kind = FigureKind::Bar, .metric = "outcome"}, {tableOf({{1, 1}, {2, 2}})});
        QCOMPARE(std::ranges::count_if(chart.key.categories, &Category::occurs), 1);
    }

    void valuesOverManyDecadesGetALogAxisUnlessToldNot() {
        const RunTable table = tableOf({{1e-5, 8}, {1e-4, 10}, {1e-3, 8}, {1e-2, 6}, {0.1, 4}});
        FigureSpec spec{.kind = FigureKind::Line, .metric = "score", .x = {"x"}};
        QVERIFY(makeChart(spec, {table}).panels.front().x.log);
        spec.style = {{"log", "none"}};
        QVERIFY(!makeChart(spec, {table}).panels.front().x.log);
    }

    void aStyleWaitsForItsMetricToReturn() {
        const RunTable table = tableOf({{1, 8}, {2, 10}});
        const FigureSpec score{.kind = FigureKind::Line,
                               .metric = "score",
                               .x = {"x"},
                               .style = {{"title", "T"}, {"x-label", "Across"}, {"y-range", "0:20"}}};
        const FigureSpec won = withMetric(score, "won", makeChart(score, {table}));
        QVERIFY((won.style == FigureStyle{{"title", "T"}, {"x-label", "Across"}}));
        QVERIFY(withMetric(won, "score", makeChart(won, {table})) == score);
    }
};

TILTLAB_TEST(WordsTest)

} // namespace words_test

#include "words_test.moc"
