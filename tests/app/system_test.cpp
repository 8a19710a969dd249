// The program on systems unlike a desktop: network folders, odd parents, and displays that fail.
#include "core/study/study_reader.h"
#include "core/study/study_writer.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include <future>

namespace system_test {

using namespace tiltlab;
using namespace tiltlab::test;

class SystemTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string text_ = "stages = ['plains']\nset.max_frames = 10\n[[agent]]\nkind = 'straight'\n";
    std::string experiment_ = folder_.write("e.toml", text_);
    Environment onNetwork_{{"LD_PRELOAD", TILTLAB_ODD_FILE_SYSTEM},
                           {"ASAN_OPTIONS", "verify_asan_link_order=0"}};

private slots:
    void aFileSystemWithoutLocksIsNamed() {
        Environment lockless = onNetwork_;
        lockless["NO_LOCKS"] = "1";
        const Ran ran = test::tiltlab({"sweep", experiment_, "-o", folder_ / "lockless.tiltlab"}, lockless);
        QCOMPARE(ran.status, 2);
        CHECK_HOLDS(ran.err, "its file system has no locks");
    }

    void aStudyOnANetworkNeedsNoLog() {
        const auto statusWithoutRoomForALog = [&](const std::string& name, const Environment& environment) {
            const std::string study = folder_ / name;
            StudyWriter(study, planOf(text_)).finish();
            std::filesystem::create_directory(study + "-shm");
            return test::tiltlab({"sweep", study}, environment).status;
        };
        QVERIFY(statusWithoutRoomForALog("local.tiltlab", {}) != 0);
        QCOMPARE(statusWithoutRoomForALog("remote.tiltlab", onNetwork_), 0);
    }

    void aShardWaitsForAReaderLongerThanOtherStudiesDo() {
        const std::string shard = folder_ / "shard.tiltlab";
        const Plan plan = planOf(text_);
        StudyWriter writer(shard, plan, Shard());
        std::future<void> writing;
        {
            SQLite::Database reader(shard);
            reader.exec("BEGIN; SELECT count(*) FROM results");
            const std::vector<RunRecord> records{{plan.row(plan.run(1), {.outcome = "goal"})}};
            writing = std::async(std::launch::async, [&writer, records] { writer.append(records); });
            QCOMPARE(writing.wait_for(std::chrono::milliseconds(studyBusyMilliseconds + 500)),
                     std::future_status::timeout);
        }
        writing.get();
        QCOMPARE(StudyReader(shard).runCount(), 1);
    }

    void aFilmIsWrittenUnderAParentThatIgnoresItsChildren() {
        const std::string study = sweepInto(folder_ / "film.tiltlab", text_);
        const Ran ran = execute("env", {"--ignore-signal=CHLD", programPath(), "replay", study, "1",
                                        "--width", "64", "-o", folder_ / "f.mp4"});
        QCOMPARE(ran.status, 0);
        CHECK_HOLDS(bytesOf(folder_ / "f.mp4").substr(0, 8), "ftyp");
    }

    void aWaylandDisplayThatCannotBeOpenedIsNoCrash() {
        const Ran ran =
            test::tiltlab({}, {{"WAYLAND_DISPLAY", folder_ / "absent"}, {"XDG_RUNTIME_DIR", folder_.path()}});
        QCOMPARE(ran.status, 2);
        CHECK_HOLDS(ran.err, "qt6-wayland");
    }
};

TILTLAB_TEST(SystemTest)

} // namespace system_test

#include "system_test.moc"
