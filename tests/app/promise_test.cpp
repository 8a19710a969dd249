// What was stored in each format still opens. The READMEs in tests/data give the rule.
#include "core/experiment/experiment_file.h"
#include "core/study/replay.h"
#include "core/sweep/sweep.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace promise_test {

using namespace tiltlab;
using namespace tiltlab::test;

class PromiseTest : public QObject {
    Q_OBJECT

    static std::string file(const std::string& suffix) {
        QFETCH_GLOBAL(QString, stem);
        return sourceFile("tests/data/" + stem.toStdString() + suffix).string();
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("stem");
        for (const char* stem : {"format-1/rolling", "format-1/tactics", "format-2/rolling"}) {
            QTest::newRow(stem) << stem;
        }
    }

    void aStudyExportsAsItDid() {
        const Ran ran = test::tiltlab({"export", file(".tiltlab")});
        QCOMPARE(ran.err, "");
        QVERIFY(ran.out == bytesOf(file(".csv")));
    }

    void everyRunReplaysAlongItsStoredTracks() {
        const StudyReader study(file(".tiltlab"));
        Replayer replayer(worlds());
        for (const std::int64_t run : study.runNumbers()) {
            const Recording recording = replayer.replay(study, run).recording;
            const Track track = study.tracks(run).at(0);
            const auto motion = std::ranges::find(recording.motions, track.name,
                                                  [](const Motion& own) { return own.shape.name; });
            CHECK_NEAR(distance(motion->at(track.lastFrame).position, track.points.back()), 0, 0.01);
        }
    }

    void itsFilesStillMakeTheSameExperiment() {
        const Plan plan = planExperiment(loadExperiment(file(".toml")), worlds());
        const StudyReader study(file(".tiltlab"));
        QCOMPARE(plan.runCount(), study.runCount());
        Experiment stored = study.plan(worlds()).experiment();
        for (AgentSetup& agent : stored.agents) {
            if (agent.searches()) {
                agent.searchSpec->distinct = true; // only a study keeps the older course
            }
        }
        QCOMPARE(experimentText(stored), experimentText(plan.experiment()));
        const Folder folder;
        outputOf({"sweep", file(".toml"), "-o", folder / "s.tiltlab"});
        const std::vector<Record> runs = recordsOf(outputOf({"export", folder / "s.tiltlab"}));
        for (std::size_t i = 0; const Record& old : recordsOf(bytesOf(file(".csv")))) {
            QVERIFY(
                std::ranges::all_of(old, [&](const auto& cell) { return runs.at(i).contains(cell.first); }));
            QCOMPARE(runs.at(i).at("seed"), old.at("seed"));
            QVERIFY(runs.at(i++).at("outcome") != "error");
        }
    }

    void itResumesOnItsOwnCourseByItselfOrFromItsFile() {
        const Folder folder;
        const std::string study = folder / "cut.tiltlab";
        for (const Names& command : {Names{"sweep", study}, Names{"sweep", file(".toml"), "-o", study}}) {
            folder.write("cut.tiltlab", bytesOf(file(".tiltlab")));
            alter(study, "DELETE FROM results WHERE arrival > 2; DELETE FROM tracks WHERE arrival > 2;  "
                         "DELETE FROM about WHERE key = 'checksum'");
            outputOf(command);
            QVERIFY(outputOf({"export", study}) == bytesOf(file(".csv")));
        }
    }

    void ofAnOlderSimulationItPlaysItsTracksAndIsNotResumed() {
        const Folder folder;
        const std::string study = folder.write("old.tiltlab", bytesOf(file(".tiltlab")));
        alter(study, fmt::format("UPDATE about SET value = '0' WHERE key = 'simulation_version'; DELETE FROM "
                                 "about WHERE key = "
                                 "'checksum'; UPDATE results SET {} = 'other'",
                                 storedName(StudyReader(study).schema().columns.size() - 1)));
        const Replay replay = Replayer(worlds()).replay(StudyReader(study), 1);
        CHECK_HOLDS(replay.mismatch, "the study has simulation version 0");
        QVERIFY(replay.recording.motions.at(0).poses.back().position ==
                StudyReader(study).tracks(1).at(0).points.back());
        const Ran ran = test::tiltlab({"sweep", study});
        QCOMPARE(ran.status, 2);
        CHECK_HOLDS(ran.err, "would not match, since the study has simulation version 0");
    }
};

TILTLAB_TEST(PromiseTest)

} // namespace promise_test

#include "promise_test.moc"
