// The study file: what it keeps, who may write it, and how a sweep shares it with readers.
#include "core/study/replay.h"
#include "core/sweep/sweep.h"
#include "core/sweep/verify.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/property.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <SQLiteCpp/SQLiteCpp.h>

namespace study_test {

using namespace tiltlab;
using namespace tiltlab::test;

class StudyTest : public QObject {
    Q_OBJECT

private slots:
    void aTrackComesBackWithinHalfACentimetre() {
        QVERIFY(holds([] {
            Track track{.name = "ball"};
            const auto coordinate = rc::gen::map(rc::gen::inRange(-900000, 900000),
                                                 [](int mm) { return static_cast<float>(mm) / 1000; });
            for (int frame = 0, last = *rc::gen::inRange(0, 60); frame <= last; ++frame) {
                track.follow(frame, {*coordinate, *coordinate, *coordinate});
            }
            const Track back = unpack(pack(track));
            RC_ASSERT(back.points.size() == track.points.size());
            for (std::size_t i = 0; i < back.points.size(); ++i) {
                RC_ASSERT(distance(back.points[i], track.points[i]) <= 0.0051 * std::sqrt(3));
            }
        }));
    }

    void aClosedStudyIsOneFileThatReadingLeavesAlone() {
        const Folder folder;
        const std::string study = sweepInto(folder / "s.tiltlab", weightStudy(0.5));
        const std::string before = bytesOf(study);
        QCOMPARE(StudyReader(study).runs().size(), 24U);
        QVERIFY(Replayer(worlds()).replay(StudyReader(study), 9).mismatch.empty());
        QCOMPARE(folder.files(), Names{"s.tiltlab"});
        QVERIFY(bytesOf(study) == before);
    }

    void aSaveClearsAwayWhatAKillLeftLongAgo() {
        const Folder folder;
        const Names old{".tiltlab-0123456789abcdef.part", "download.part"};
        for (const std::string& name : old) {
            folder.write(name, "half");
        }
        folder.write(".tiltlab-fedcba9876543210.part", "still being written");
        for (const std::string& name : old) {
            std::filesystem::last_write_time(folder / name, std::filesystem::file_time_type::clock::now() -
                                                                std::chrono::hours(25));
        }
        writeFile(folder / "new.csv", "whole");
        QCOMPARE(folder.files(), (Names{".tiltlab-fedcba9876543210.part", "download.part", "new.csv"}));
    }

    void theViewOfRunsHasTheColumnsOfTheCsv() {
        const Folder folder;
        const SQLite::Database database(sweepInto(folder / "s.tiltlab", weightStudy(0.5)));
        SQLite::Statement query(database, "SELECT * FROM runs WHERE stage = 'plains' AND agent = 'straight'");
        QVERIFY(query.executeStep());
        Names names(query.getColumnCount());
        std::ranges::generate(names, [&, i = 0]() mutable { return query.getColumnName(i++); });
        QCOMPARE(joined(names, ","),
                 "run,stage,agent,repeat,seed,w1,w2,w3,smooth_seams,outcome,completed,frames,seconds,closest,"
                 "final_distance,path_length,closest_on_ground,end_x,end_y,end_z,hash");
        QVERIFY(query.getColumn("w1").isNull());
        QCOMPARE(query.getColumn("outcome").getString(), "goal");
    }

    void aStudyWithoutItsUsualColumnsIsDamaged() {
        const Folder folder;
        const std::string intact = bytesOf(sweepInto(folder / "s.tiltlab", weightStudy(1)));
        for (const char* name : {"stage", "agent", "outcome"}) {
            const std::string study = folder.write("altered.tiltlab", intact);
            alter(
                study,
                fmt::format(R"(UPDATE about SET value = replace(value, '"name":"{}"', '"name":"x"'))", name));
            CHECK_HOLDS(refusalOf([&] { const StudyReader reader(study); }), "not those of a study");
        }
    }

    void aSecondWriterIsRefused() { // optuna/optuna#815
        const Folder folder;
        const Plan plan = planOf(weightStudy(0.5));
        const StudyWriter first(folder / "s.tiltlab", plan);
        CHECK_HOLDS(refusalOf([&] { const StudyWriter second(folder / "s.tiltlab"); }),
                    "another sweep or window is writing");
        CHECK_HOLDS(refusalOf([&] { const StudyWriter second(folder / "s.tiltlab", plan); }),
                    "another sweep or window is writing");
    }

    void readersDuringASweepLoseNoRun() { // optuna/optuna-dashboard#545
        const Folder folder;
        const Plan plan = planOf(weightStudy(0.05));
        StudyWriter writer(folder / "s.tiltlab", plan);
        writer.append({});
        SweepControl control;
        {
            const SQLite::Database database(folder / "s.tiltlab");
            SQLite::Statement held(database, "SELECT * FROM about");
            QVERIFY(held.executeStep());
            RunTable growing = StudyReader(writer.path()).emptyTable();
            runSweep(plan, writer, control, {.threads = 2, .onProgress = [&](const Progress& progress) {
                                                 StudyReader(writer.path()).readNewRuns(growing);
                                                 QCOMPARE(growing.size(), progress.done);
                                             }});
            QCOMPARE(growing.size(), plan.runCount());
        }
        QCOMPARE(writer.finish(), "");
        QCOMPARE(StudyReader(writer.path()).runCount(), plan.runCount());
    }

    void aPausedSweepWaitsAndACancelledOneResumes() {
        const Folder folder;
        const Plan plan = planOf(weightStudy(0.25));
        StudyWriter writer(folder / "s.tiltlab", plan);
        SweepControl paused;
        paused.setPaused(true);
        int reports = 0;
        const Progress stopped =
            runSweep(plan, writer, paused, {.threads = 2, .onProgress = [&](const Progress& /*progress*/) {
                                                if (++reports == 2) {
                                                    paused.cancel();
                                                }
                                            }});
        QCOMPARE(stopped.done, 0);

        SweepControl resumed;
        resumed.setPaused(true);
        QVERIFY(runSweep(plan, writer, resumed,
                         {.threads = 2,
                          .onProgress = [&](const Progress& /*progress*/) { resumed.setPaused(false); }})
                    .complete());
    }

    void notesAndLabelsStayText() {
        const Folder folder;
        const std::string text = "x'); DROP TABLE results; -- \"α\"";
        const std::string study =
            sweepInto(folder / "s.tiltlab",
                      "stages = ['plains']\n[[agent]]\nkind = 'straight'\nlabel = " + tomlText(text));
        StudyWriter(study).changeNotebook({{1}, {{text, 1}}});
        QCOMPARE(StudyReader(study).notebook().notes.at(0).text, text);
        QCOMPARE(StudyReader(study).row(1).at("agent"), Value(text));
    }

    void verifyNoticesATracksAlteredNameOrLastFrame() {
        const Folder folder;
        const std::string study = sweepInto(folder / "s.tiltlab", weightStudy(0.5));
        alter(study,
              "UPDATE tracks SET name = 'bell' WHERE arrival = (SELECT arrival FROM results WHERE c0 = 3);"
              "UPDATE tracks SET last_frame = last_frame - 1 "
              "WHERE arrival = (SELECT arrival FROM results WHERE c0 = 20)");
        SweepControl control;
        const Verification found = verifyStudy(study, worlds(), maxRuns, control, {.threads = 2});
        QCOMPARE(found.checked, 24);
        QVERIFY(found.differing.empty());
        QVERIFY(found.altered.size() == 2 && found.altered.contains(3) && found.altered.contains(20));
    }

    void resultsAndTracksAreComparedBesideTheHash() {
        const Folder folder;
        const std::string sound = sweepInto(
            folder / "s.tiltlab",
            "stages = ['plains']\nrepeats = 2\nset.start_jitter = 0.3\n[[agent]]\nkind = 'straight'");
        const Names columns = namesOf(StudyReader(sound).schema().columns);
        const auto stored = [&](const char* name) {
            return storedName(std::ranges::find(columns, name) - columns.begin());
        };
        for (const auto& [change, said] : std::map<std::string, std::string>{
                 {"UPDATE results SET " + stored("outcome") + " = 'timeout'",
                  "outcome is stored as timeout, and comes out as goal"},
                 {"UPDATE results SET " + stored("closest") + " = NULL", "closest is stored as empty"},
                 {"DELETE FROM tracks", "tracks"},
                 {"UPDATE tracks SET points = (SELECT points FROM tracks JOIN results USING (arrival) WHERE "
                  "c0 = 2)",
                  "tracks"}}) {
            const std::string study = folder.write("t.tiltlab", bytesOf(sound));
            alter(study, change + "; DELETE FROM about WHERE key = 'checksum'");
            CHECK_HOLDS(Replayer(worlds()).check(StudyReader(study), 1).inResults, said);
            CHECK_HOLDS(Replayer(worlds()).replay(StudyReader(study), 1).mismatch, said);
            CHECK_HOLDS(StudyReader(study).caveat(), "no checksum");
        }
    }

    void onlyAStudyThatFitsIsResumed() {
        const Folder folder;
        const std::string sound =
            sweepInto(folder / "s.tiltlab", "stages = ['plains']\n[[agent]]\nkind = 'straight'");
        for (const auto& [change, said] : std::map<std::string, std::string>{
                 {"UPDATE about SET value = 'Bullet 2.89' WHERE key = 'engine'", "has Bullet 2.89"},
                 {"UPDATE results SET c4 = 7", "was altered"},
                 {"UPDATE about SET value = replace(value, 'end_z', 'depth'); DELETE FROM about WHERE key = "
                  "'checksum'",
                  "the columns"}}) {
            const std::string study = folder.write("t.tiltlab", bytesOf(sound));
            alter(study, change);
            CHECK_HOLDS(refusalOf([&] { planToResume(StudyReader(study), worlds()); }), said);
        }
    }

    void anotherStudysLogIsNotPlayedIn() {
        const Folder folder;
        const std::string study =
            sweepInto(folder / "s.tiltlab", "stages = ['plains']\n[[agent]]\nkind = 'straight'");
        const std::string other = folder.write("t.tiltlab", bytesOf(study));
        SQLite::Database open(other, SQLite::OPEN_READWRITE);
        open.exec("PRAGMA journal_mode = WAL; DELETE FROM results");
        folder.write("s.tiltlab-wal", bytesOf(other + "-wal"));
        CHECK_HOLDS(refusalOf([&] { StudyReader{study}; }), "'s.tiltlab-wal' was left by another study");
        std::filesystem::remove(study + "-wal");
        QCOMPARE(StudyReader(study).runCount(), 1);
    }

    /// A copy of both files in mid-commit is what a host sees that does not share the writer's locks.
    void lookingAtAStudyInMidCommitWritesNothing() {
        const Folder folder;
        const std::string live =
            sweepInto(folder / "s.tiltlab", "stages = ['plains']\n[[agent]]\nkind = 'straight'");
        SQLite::Database open(live, SQLite::OPEN_READWRITE);
        open.exec("PRAGMA cache_size = 1; BEGIN; DELETE FROM results; INSERT INTO figures VALUES (1, "
                  "zeroblob(1000000))");
        const std::string seen = folder.write("t.tiltlab", bytesOf(live));
        folder.write("t.tiltlab-journal", bytesOf(live + "-journal"));
        QCOMPARE(StudyReader(seen).runCount(), 1);
        QVERIFY(bytesOf(seen) == bytesOf(live) && bytesOf(seen + "-journal") == bytesOf(live + "-journal"));
    }

    void aStoredTrackIsShownWithoutAnotherRunsPlatforms() {
        const Folder folder;
        const std::string study = sweepInto(
            folder / "s.tiltlab", "stages = ['ferry']\nset.tilt = 0.5\n[[agent]]\nkind = 'straight'");
        alter(study, "UPDATE results SET c5 = 0.1"); // tilt
        const Replay replay = Replayer(worlds()).replay(StudyReader(study), 1);
        CHECK_HOLDS(replay.mismatch, "without the moving parts");
        QCOMPARE(replay.recording.motions.size(), 1U);
    }

    void aRunWhoseHashDiffersIsItsStoredTrack() {
        const Folder folder;
        const std::string study = sweepInto(
            folder / "s.tiltlab", "stages = ['plains']\n[set]\ntilt = 0.5\n[[agent]]\nkind = 'straight'");
        const Recording truth = Replayer(worlds()).replay(StudyReader(study), 1).recording;
        alter(study, "UPDATE results SET c5 = 0.1"); // tilt
        const Replay replay = Replayer(worlds()).replay(StudyReader(study), 1);
        CHECK_HOLDS(replay.mismatch, "stored track");
        QCOMPARE(replay.recording.lastFrame, truth.lastFrame);
        CHECK_NEAR(distance(replay.recording.motions.front().at(120).position,
                            truth.motions.front().at(120).position),
                   0, 0.01);

        alter(study, "DELETE FROM tracks");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, Replayer(worlds()).replay(StudyReader(study), 1));
    }
};

TILTLAB_TEST(StudyTest)

} // namespace study_test

#include "study_test.moc"
