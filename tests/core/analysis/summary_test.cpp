// Filters, the summary's tables, and the formats in which they are written.
#include "core/analysis/filter.h"
#include "core/analysis/summary.h"
#include "core/study/study_reader.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/property.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <sstream>

namespace summary_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

std::string textOf(const Table& table, TableFormat format) {
    std::ostringstream text;
    writeTables(text, {table}, format);
    return text.str();
}

} // namespace

class SummaryTest : public QObject {
    Q_OBJECT

private slots:
    void everyClauseMustHold() {
        const RunTable table = tableOf({{0.1, 5}, {0.2, missing}, {0.3, 7, false, "b, c"}});
        QCOMPARE(selectRows(table, {{"x<=0.2"}}), (Rows{0, 1}));
        QCOMPARE(selectRows(table, {{" x > 0.1 ", "outcome=win"}}), Rows{1});
        QCOMPARE(selectRows(table, {{"x=0.1,0.3"}}), (Rows{0, 2}));
        QCOMPARE(selectRows(table, {{"score="}}), Rows{1});
        QCOMPARE(selectRows(table, {{"score<9"}}), (Rows{0, 2}));
        QCOMPARE(selectRows(table, {{"agent!=b, c"}}), (Rows{0, 1}));
        QCOMPARE(selectRows(table, {{"won=false"}}), Rows{2});
        CHECK_HOLDS(refusalOf([&] { selectRows(table, {{"x=0,2"}}); }), "a decimal takes a point");
        CHECK_HOLDS(refusalOf([&] { selectRows(table, {{"scor>1"}}); }), "did you mean 'score'?");
        CHECK_HOLDS(refusalOf([&] { selectRows(table, {{"x<0,2"}}); }), "'0,2' is not one");
    }

    void pickedRunsReadBack() {
        QCOMPARE(pickText({{0, 1}, {0, 2}, {0, 3}, {0, 7}, {1, 8}}), "1-3,7,2:8");
        QVERIFY(holds([] {
            std::vector<RunId> runs;
            for (const int number :
                 *rc::gen::nonEmpty(rc::gen::container<std::set<int>>(rc::gen::inRange(0, 300)))) {
                runs.push_back({number / 100, number % 100 + 1});
            }
            RC_ASSERT(readPick(pickText(runs)) == runs);
        }));
        CHECK_HOLDS(refusalOf([] { readPick("5-99999999"); }), "cannot pick '5-99999999'");
    }

    void metricsAreSummedUpByOutcome() {
        const RunTable table = tableOf({{1, 10}, {2, 20}, {3, 60}, {4, 1, false}});
        QCOMPARE(textOf(*findNamed(summarize(table, table.allRows()), "metrics"), TableFormat::Csv),
                 "stage,agent,outcome,metric,n,mean,median,best\ns,a,win,score,3,30,20,10\ns,a,loss,score,1,"
                 "1,1,\n");
    }

    void theBestSettingHasMostWinsThenTheBestScoreInThemAndCountsItsTies() {
        const RunTable table =
            tableOf({{1, 1}, {1, 1, false}, {2, 9}, {2, 7}, {3, 8}, {3, 8}, {4, 9}, {4, 9}});
        QCOMPARE(textOf(*findNamed(summarize(table, table.allRows()), "best"), TableFormat::Csv),
                 "stage,agent,x,runs,won,score,ties,first_run\ns,a,2,2,1,8,2,3\n");
        QCOMPARE(findNamed(summarize(table, table.allRows(), {.rank = {"score"}}), "best")->rows[0][2],
                 Value(1.0));
    }

    void aStudyReadBlockByBlockHasTheSameSummary() {
        const Folder folder;
        const std::string file = sweepInto(
            folder / "s.tiltlab",
            "stages = ['plains', 'diamond']\nrepeats = 3\n[set]\nstart_jitter = 0.1\n"
            "[[agent]]\nkind = 'fine_control'\nstages = ['diamond']\n"
            "[[agent]]\nkind = 'straight'\nsweep.tilt = [0.5, 0.3]\nsweep.smooth_seams = [true, false]\n"
            "[[agent]]\nkind = 'blend'\nsimplex = { of = ['w1', 'w2', 'w3'], step = 0.5 }");
        for (const int kept : {63, 40, 20, 0}) { // the first stage has 30 runs
            alter(file, fmt::format("DELETE FROM results WHERE c0 > {}", kept));
            const StudyReader study(file);
            const RunTable table = study.runs();
            QCOMPARE(static_cast<int>(table.size()), kept);
            std::ostringstream whole;
            std::ostringstream inParts;
            writeTables(whole, summarize(table, table.allRows()), TableFormat::Json);
            writeTables(inParts, summarize(study), TableFormat::Json);
            QCOMPARE(inParts.str(), whole.str());
        }
    }

    void namesStayTextInEveryFormat() {
        const Table table{"t", "T", {"name", "n"}, {{"=1+1", -2.0}, {R"(a|b_\c, "d" 5%)", 0.1}}};
        QCOMPARE(textOf(table, TableFormat::Csv), "name,n\n'=1+1,-2\n\"a|b_\\c, \"\"d\"\" 5%\",0.1\n");
        CHECK_HOLDS(textOf(table, TableFormat::Markdown), R"(a\|b\_\\c)");
        CHECK_HOLDS(textOf(table, TableFormat::Latex), R"(a\textbar{}b\_\textbackslash{}c, "d" 5\%)");
    }
};

TILTLAB_TEST(SummaryTest)

} // namespace summary_test

#include "summary_test.moc"
