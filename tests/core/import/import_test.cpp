// Results from elsewhere, as people save them.
#include "core/charts/make_chart.h"
#include "core/import/import.h"
#include "core/study/csv.h"
#include "tests/support/checks.h"
#include "tests/support/property.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <sstream>

namespace import_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const QString clean = "w1,w2,level,total_distance,completed\n0.25,0.75,0,1214.5,1\n1,0,1,,0\n";

RunTable imported(const QString& text, const ImportChoice& choice = {}) {
    return importRuns(Sheet(text.toStdString(), "r.csv"), choice, worlds()).table;
}

std::string exported(const RunTable& table) {
    std::ostringstream text;
    writeRuns(text, table, table.allRows());
    return text.str();
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void aFileAsPeopleSaveIt_data() {
        QTest::addColumn<QString>("text");
        const auto with = [](const char* from, const char* to) { return QString(clean).replace(from, to); };
        QTest::newRow("clean") << clean;
        QTest::newRow("semicolons and decimal commas") << with(",", ";").replace('.', ',');
        QTest::newRow("semicolons and points") << with(",", ";");
        QTest::newRow("grouped thousands") << with(",", ";").replace('.', ',').replace("1214", "1.214");
        QTest::newRow("quoted thousands") << with("1214.5", "\"1,214.5\"");
        QTest::newRow("tabs") << with(",", "\t");
        QTest::newRow("byte-order mark and CRLF") << QChar(0xFEFF) + with("\n", "\r\n");
        QTest::newRow("carriage returns") << with("\n", "\r");
        QTest::newRow("quotes") << "\"" + with(",", "\",\"").replace("\n", "\"\n\"").chopped(1);
        QTest::newRow("case and spaces")
            << with("w1,w2,level,total_distance", "W1, W2 ,Level,Total Distance");
        QTest::newRow("title") << "Results, second try\n\n" + clean;
        QTest::newRow("padded title and empty rows") << "Results,,,,\n" + with("\n", "\n,,,,\n\n");
        QTest::newRow("booleans") << with(",1\n", ",TRUE\n").replace(",0\n", ",false\n");
        QTest::newRow("yes and no") << with(",1\n", ",Yes\n").replace(",0\n", ",no\n");
        QTest::newRow("NA") << with(",,", ",NA,");
        QTest::newRow("index column") << "," + with("\n0.25", "\n7,0.25").replace("\n1,", "\n8,1,");
        QTest::newRow("no last line feed") << clean.chopped(1);
        QTest::newRow("header again") << with("\n1,", "\nw1,w2,level,total_distance,completed\n1,");
        QTest::newRow("a grid's rounding") << with("0.75", "0.7500000000000001");
    }

    void aFileAsPeopleSaveIt() {
        QFETCH(const QString, text);
        const RunTable table = imported(text);
        QCOMPARE(exported(table),
                 "run,stage,agent,repeat,seed,w1,w2,outcome,total_distance,completed,hash\n"
                 "1,0,imported,1,,0.25,0.75,success,1214.5,1,\n2,1,imported,1,,1,0,failure,,0,\n");
        QCOMPARE(table.schema().weights, (Names{"w1", "w2"}));
        QVERIFY(table["completed"].rate && table["total_distance"].better == Better::Lower);
    }

    void aFileThatCannotBeReadForSure_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("r.csv:2: '1,250' may have decimals or thousands") << "w1\ttime\n1\t1,250\n";
        QTest::newRow("r.csv:3: '0,5' has a decimal comma, and '0.5' on line 2") << "w1;time\n0.5;1\n0,5;2\n";
        QTest::newRow("r.csv:3: seed holds numbers, and 'l2' is not one") << "seed,time\n1,11\nl2,12\n";
        QTest::newRow("r.csv:2: this row has 3 cells, and the header has 2") << "w1,time\n0,5,11\n";
        QTest::newRow("r.csv:3: this row has 2 cells") << "w1,level,time\n1,a,11\n2,a";
        QTest::newRow("r.csv:2: a quotation mark") << "w1,time\n\"1,11\n2,12\n";
        QTest::newRow("r.csv:1: two columns are called 'time'") << "time,Time\n1,2\n";
        QTest::newRow("r.csv:1: this should name the columns") << "1,2\n3,4\n";
        QTest::newRow("r.csv:2: completed says whether") << "w1,completed\n1,2\n";
        QTest::newRow("r.csv:2: this row has no level") << "w1,level,time\n1,,2\n";
        QTest::newRow("no rows under the header") << "w1,time\n";
        QTest::newRow("there is no table") << "";
    }

    void aFileThatCannotBeReadForSure() {
        QFETCH(const QString, text);
        CHECK_HOLDS(refusalOf([&] { imported(text); }), QTest::currentDataTag());
    }

    void anOddCellIsEmptyAndNamed() {
        const Imported found = importRuns(Sheet("w1,time\n1,11\n\n2,l2\n3,#DIV/0!\n", "r.csv"), {}, worlds());
        QVERIFY(found.table.size() == 3 && std::isnan(found.table["time"][1]));
        QCOMPARE(joined(found.warnings),
                 "r.csv:4: time holds numbers, and 'l2' is not one; 2 such cells are taken as empty");
    }

    void otherProgramsTablesNeedNoOptions() {
        const auto rolesIn = [](const QString& text) {
            const RunTable table = imported(text);
            return fmt::format("{} runs; {}; {}", table.size(),
                               joined(table.schema().namesWith(Role::Parameter)),
                               joined(table.schema().namesWith(Role::Metric)));
        };
        QCOMPARE(rolesIn("\"BehaviorSpace "
                         "results\"\n\"min-pxcor\",\"max-pxcor\",\"min-pycor\",\"max-pycor\"\n\"-1\",\"1\","
                         "\"-1\",\"1\"\n"
                         "\"[run number]\",\"wind\",\"[step]\",\"height\"\n\"1\",\"2\",\"9\",\"4\"\n"),
                 "1 runs; wind; height, [step]");
        QCOMPARE(rolesIn("#{\"t_start\": 7, \"env_id\": \"None\"}\nr,l,t\n1,2,3\n4,5,6\n"),
                 "2 runs; ; r, l, t");
        const QString optuna =
            "number,value,params_depth,params_kind,state\n0,2,3,a,COMPLETE\n1,4,5,b,PRUNED\n";
        QCOMPARE(rolesIn(optuna), "2 runs; params_depth, params_kind; value");
        CHECK_HOLDS(joined(importRuns(Sheet(optuna.toStdString(), "r.csv"), {}, worlds()).warnings),
                    "1 run did not finish");
        QCOMPARE(rolesIn("name,config.lr,_step,loss\na,0.1,9,2\n"), "1 runs; config.lr; loss");
    }

    void withoutSeedsTheOrderOfRowsDoesNotMatter() {
        const auto intervalOf = [](const QString& rows) {
            const RunTable table = imported("w1,score\n" + rows);
            return estimate(sampleOf(table, table.allRows(), table["score"]), Statistic::Mean, 0.95).interval;
        };
        const Interval rising = intervalOf("1,1\n2,2\n1,3\n2,4\n1,5\n2,6\n");
        QCOMPARE(intervalOf("1,5\n2,2\n1,3\n2,4\n1,1\n2,6\n").high, rising.high);
        CHECK_NEAR(rising.high, 5.463314, 1e-6); // R's t.test(1:6)
    }

    void roundedThirdsFillTheirTriangle() {
        QString text = "w1,w2,w3,score\n";
        for (int first = 0; first <= 3; ++first) {
            for (int second = 0; first + second <= 3; ++second) {
                text += fmt::format("{:.2f},{:.2f},{:.2f},1\n", first / 3.0, second / 3.0,
                                    (3 - first - second) / 3.0)
                            .c_str();
            }
        }
        const RunTable table = imported(text);
        const Chart chart =
            makeChart({.kind = FigureKind::Ternary, .metric = "score", .x = {"w1", "w2", "w3"}},
                      {.table = table, .withData = true});
        QCOMPARE(chart.data.rows.size(), 10U);
        QCOMPARE(toText(chart.data.rows[1][2]), "0.33");
        const Slice outline = chart.panels[0].layers[0].marks[0].points;
        CHECK_NEAR(chart.points[outline.first].x - chart.points[outline.first + 2].x, 1.0 / 3, 1e-9);
    }

    void endlessNamesAndRowsAreBorne() {
        const QString name(300'000, 'x');
        QCOMPARE(imported("w1," + name + "\n1,2\n")[name.toStdString()][0], 2.0);
        const QString padded = "w1,time\n1,2" + QString(5000, ',');
        QCOMPARE(imported(padded)["time"][0], 2.0);
        CHECK_HOLDS(refusalOf([&] { imported(padded + "3,,"); }),
                    "r.csv:2: there are more than the limit of 1,000 columns");
    }

    void otherEncodingsAreRefused() {
        CHECK_HOLDS(refusalOf([] { Sheet("level,time\ncaf\xE9,1\n", "r.csv"); }), "not UTF-8");
    }

    void theChoiceSettlesWhatTheFileLeavesOpen() {
        const RunTable table = imported("Map Name\tGain\tLoss\tNoise\nx\t2\t1,250\t9\nx\t2\t3\t9\n",
                                        {.parameters = Names{"gain"},
                                         .metrics = Names{"LOSS"},
                                         .stage = "map name",
                                         .lower = {"loss"},
                                         .decimalMark = ','});
        QCOMPARE(exported(table), "run,stage,agent,repeat,seed,gain,outcome,loss,hash\n1,x,imported,1,,2,"
                                  "recorded,1.25,\n2,x,imported,2,,2,recorded,3,\n");
        QCOMPARE(table.schema().ranking, Names{"loss"});
        CHECK_HOLDS(refusalOf([] { imported(clean, {.stage = "levle"}); }), "did you mean 'level'?");
    }

    void anExportMayBeRearrangedAndGetRemarks() {
        const std::string whole = "run,stage,agent,repeat,seed,class,outcome,frames,hash\n"
                                  "1,plains,navigator,1,7,jumper,goal,183,00000000000000ab\n";
        for (const char* text : {"hash,frames,outcome,class,seed,repeat,agent,stage,run\n"
                                 "00000000000000ab,183,goal,jumper,7,1,navigator,plains,1\n",
                                 "frames,run,stage,agent,repeat,seed,class,outcome,hash,Remarks\n"
                                 "183,1,plains,navigator,1,7,jumper,goal,00000000000000ab,checked\n"}) {
            QCOMPARE(exported(imported(text)), whole);
        }
    }

    void anyLabelComesBackAsItWentOut() {
        QVERIFY(holds([] {
            const std::string label =
                joined(*rc::gen::nonEmpty(rc::gen::container<Names>(rc::gen::element<std::string>(
                           "'", "=", "-", "@", "+", " ", ",", ";", "\"", "\n", "é", "1"))),
                       "");
            std::ostringstream text;
            writeCsvRow(text, {"stage", "time"});
            writeCsvRow(text, {label, 5.0});
            RC_ASSERT(text.str().find_first_of("=+-@") > text.str().find('\n') + 1);
            RC_ASSERT(imported(QString::fromStdString(text.str()))["stage"].levels == Names{label});
        }));
    }
};

TILTLAB_TEST(ImportTest)

} // namespace import_test

#include "import_test.moc"
