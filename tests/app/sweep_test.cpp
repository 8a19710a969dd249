// A sweep from the command line gives one result, whatever its threads and however it is interrupted.
#include "core/analysis/json.h"
#include "core/study/study_reader.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <csignal>

namespace sweep_test {

using namespace tiltlab;
using namespace tiltlab::test;

class SweepTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string experiment_;
    std::string study_ = folder_ / "whole.tiltlab";
    std::string expected_; ///< the export of one thread's sweep

    /// Signals a sweep once it has stored some runs. Returns how many it had stored by then.
    std::int64_t interrupt(QProcess& sweep, const std::string& study, int signal) const {
        sweep.start(programPath().c_str(),
                    {"sweep", experiment_.c_str(), "-o", study.c_str(), "--threads", "1"});
        std::int64_t stored = 0;
        const bool begun = QTest::qWaitFor(
            [&] { return std::filesystem::exists(study) && (stored = StudyReader(study).runCount()) > 0; },
            60000);
        kill(static_cast<pid_t>(sweep.processId()), signal);
        sweep.waitForFinished(-1);
        return begun ? stored : 0;
    }

private slots:
    void initTestCase() {
        std::string text = weightStudy(0.05);
        text.replace(text.find("[set]"), 5, "[set]\nstart_jitter = 0.1\ncontrol_noise = 0.02");
        experiment_ = folder_.write("e.toml", text.replace(text.find("repeats = 1"), 11, "repeats = 2"));
        CHECK_HOLDS(outputOf({"sweep", experiment_, "-o", study_, "--threads", "1"}),
                    "Best setting on each stage");
        expected_ = outputOf({"export", study_});
        QCOMPARE(recordsOf(expected_).size(), 2U * 3 * 233);
    }

    void threadsChangeNothing() { // optuna/optuna#4627
        for (const std::string threads : {"2", "8"}) {
            outputOf({"sweep", experiment_, "-o", folder_ / "t.tiltlab", "--force", "--threads", threads});
            QVERIFY(outputOf({"export", folder_ / "t.tiltlab"}) == expected_);
        }
    }

    void killedAndResumedEqualsUninterrupted() { // wandb/wandb#6594
        const Folder folder;
        const std::string study = folder / "killed.tiltlab";
        QProcess sweep;
        const std::int64_t stored = interrupt(sweep, study, SIGKILL);
        QVERIFY(stored > 0);
        const Ran partial = test::tiltlab({"export", study});
        QVERIFY(std::ssize(recordsOf(partial.out)) >= stored && partial.out != expected_);
        CHECK_HOLDS(partial.err, "interrupted");

        outputOf({"sweep", study});
        QVERIFY(outputOf({"export", study}) == expected_);
        QCOMPARE(folder.files(), Names{"killed.tiltlab"});
    }

    void controlCLeavesOneFileAndSaysHowToResume() {
        const Folder folder;
        QProcess sweep;
        QVERIFY(interrupt(sweep, folder / "s.tiltlab", SIGINT) > 0);
        QCOMPARE(sweep.exitCode(), 130);
        CHECK_HOLDS(sweep.readAllStandardError().toStdString(), "resumes");
        QCOMPARE(folder.files(), Names{"s.tiltlab"});
        outputOf({"sweep", experiment_, "-o", folder / "s.tiltlab"});
        QVERIFY(outputOf({"export", folder / "s.tiltlab"}) == expected_);
    }

    void verifyPassesUntilARunIsAltered() {
        CHECK_HOLDS(outputOf({"verify", study_}), "1,398 runs simulated again, and every hash is the same");
        const std::string altered = folder_.write("altered.tiltlab", bytesOf(study_));
        alter(altered, "UPDATE results SET c4 = c4 + 1 WHERE c0 = 700"); // its seed
        const Ran ran = test::tiltlab({"verify", altered});
        QCOMPARE(ran.status, 1);
        CHECK_HOLDS(ran.out, "1 of 1,398 runs came out differently: 700");
    }

    void runWithARowsValuesGivesItsHash() {
        const Record row = recordsOf(expected_).at(555);
        Names arguments{"run",    row.at("stage"), "--agent", row.at("agent"),
                        "--seed", row.at("seed"),  "--json"};
        for (const std::string name : {"w1", "w2", "w3", "smooth_seams", "start_jitter", "control_noise"}) {
            arguments.insert(arguments.end(), {"--set", name + "=" + row.at(name)});
        }
        const Json result = Json::parse(outputOf(arguments));
        QCOMPARE(result.at("hash").get<std::string>(), row.at("hash"));
        QCOMPARE(result.at("closest").get<double>(), std::stod(row.at("closest")));
    }

    void aStudyAloneReplaysInAReadOnlyFolder() {
        const Folder elsewhere;
        std::string trace;
        {
            const Folder home;
            home.write("own meshes/é.obj", bytesOf(sourceFile("stages/diamond.obj")));
            const std::string stage =
                home.write("own.toml", "start = [0, 0, 0.4]\n[[goal]]\nposition = [0, 9, "
                                       "0.4]\n[[body]]\nmesh = 'own meshes/é.obj'\nup = 'z'");
            outputOf({"sweep", home.write("e.toml", "stages = ['own.toml']\n[[agent]]\nkind = 'straight'"),
                      "-o", home / "s.tiltlab"});
            trace = outputOf({"run", stage, "--agent", "straight", "--trace", "-"});
            elsewhere.write("copy #1?.tiltlab", bytesOf(home / "s.tiltlab"));
        }
        elsewhere.setReadOnly(true);
        QVERIFY(trace.starts_with("frame,x,y,z\n1,"));
        QCOMPARE(outputOf({"replay", elsewhere / "copy #1?.tiltlab", "1", "--trace", "-"}), trace);
        CHECK_HOLDS(test::tiltlab({"sweep", elsewhere / "copy #1?.tiltlab"}).err, "Permission denied");
    }

    void severalStudiesAreToldApartAndFilledIn() {
        const std::string other = folder_ / "other.tiltlab";
        sweepInto(other, "stages = ['plains']\n[set]\ntilt = 0.3\n[[agent]]\nkind = 'straight'");
        const auto rows = recordsOf(outputOf({"export", study_, other, "--where", "stage=plains", "--where",
                                              "agent=straight", "--where", "repeat=1"}));
        QCOMPARE(rows.size(), 2U);
        QCOMPARE(rows[0].at("study") + rows[0].at("tilt") + rows[1].at("study") + rows[1].at("tilt"),
                 "whole0.5other0.3");
    }

    void aDryRunCountsAndWritesNothing() {
        CHECK_HOLDS(outputOf({"sweep", "three-heuristics", "--dry-run", "--repeats", "2", "-o",
                              folder_ / "dry.tiltlab"}),
                    "30,918 runs");
        QVERIFY(!std::filesystem::exists(folder_ / "dry.tiltlab"));
    }
};

TILTLAB_TEST(SweepTest)

} // namespace sweep_test

#include "sweep_test.moc"
