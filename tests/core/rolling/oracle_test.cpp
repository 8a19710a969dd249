// The rolling world against tests/data/expected, which an independent program made on Panda3D.
#include "core/analysis/filter.h"
#include "core/study/study_reader.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace oracle_test {

using namespace tiltlab;
using namespace tiltlab::test;

class OracleTest : public QObject {
    Q_OBJECT

    Folder folder_;
    RunTable runs_; ///< of the whole weight study

    std::int64_t count(const Names& clauses) const { return std::ssize(selectRows(runs_, {clauses})); }

private slots:
    void initTestCase() { runs_ = StudyReader(sweepInto(folder_ / "s.tiltlab", weightStudy(0.01))).runs(); }

    void straightFollowsTheTracesWithinACentimetre() {
        for (const std::string stage : {"plains", "diamond", "slopes"}) {
            const std::vector<Record> trace =
                recordsOf(bytesOf(sourceFile("tests/data/expected/" + stage + "-straight-trace.csv")));
            Recording recording;
            simulate(*loadStage(stage, worlds()).stage, {"straight", {{"smooth_seams", false}}}, &recording);
            QCOMPARE(recording.lastFrame, std::ssize(trace));
            for (const Record& row : trace) {
                const Point expected{std::stof(row.at("x")), std::stof(row.at("y")), std::stof(row.at("z"))};
                CHECK_NEAR(
                    distance(recording.motions.front().at(std::stoi(row.at("frame"))).position, expected), 0,
                    0.01);
            }
        }
    }

    void mostBlendsEndAsTheOraclesDo_data() {
        QTest::addColumn<int>("least");
        QTest::newRow("plains") << 229;
        QTest::newRow("diamond") << 200;
        QTest::newRow("slopes") << 200;
    }

    void mostBlendsEndAsTheOraclesDo() {
        QFETCH(const int, least);
        const std::string stage = QTest::currentDataTag();
        const std::vector<Record> blends =
            recordsOf(bytesOf(sourceFile("tests/data/expected/" + stage + "-blend.csv")));
        QCOMPARE(blends.size(), 231U);
        const auto agreeing = std::ranges::count_if(blends, [&](const Record& blend) {
            const Row row =
                selectRows(runs_, {{"stage=" + stage, "w1=" + blend.at("w1"), "w2=" + blend.at("w2")}}).at(0);
            return runs_["outcome"].value(row) == Value(blend.at("outcome")) &&
                   std::abs(runs_["frames"][row] - std::stod(blend.at("frames"))) <= 2;
        });
        qInfo() << agreeing << "of 231 agree";
        QVERIFY(agreeing >= least);
    }

    void plainsCompletesForEveryBlendThatSeeksTheGoal() {
        QCOMPARE(count({"stage=plains", "w1>0", "completed=1"}), 5050);
        QCOMPARE(count({"stage=plains", "w1=0", "completed=1"}), 0);
    }

    void diamondCompletesForSomeBlendsAndOnlyWithLittleW1() {
        QVERIFY(count({"stage=diamond", "agent=blend", "completed=1"}) > 0);
        QCOMPARE(count({"stage=diamond", "w1>0.3", "completed=1"}), 0);
    }

    void slopesCompletesForAtMostFiveBlends() {
        QCOMPARE(count({"stage=slopes", "agent=blend"}), 5151);
        QVERIFY(count({"stage=slopes", "agent=blend", "completed=1"}) <= 5);
    }
};

TILTLAB_TEST(OracleTest)

} // namespace oracle_test

#include "oracle_test.moc"
