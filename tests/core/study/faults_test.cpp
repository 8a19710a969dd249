// Nothing is lost: kills, full disks and failing writes are made to happen at every point of a save.
#include "core/base/random.h"
#include "core/study/csv.h"
#include "core/study/merge.h"
#include "core/sweep/sweep.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace faults_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

enum class Fault : std::uint8_t { None, Kill, FullDisk, FailingWrite };

/// Stands in for the system call through which SQLite writes.
struct Disk {
    static inline Fault fault = Fault::None;
    static inline int writesLeft = 0;

    static ssize_t write(int file, const void* bytes, std::size_t size, off_t at) {
        if (--writesLeft >= 0 || fault == Fault::None) {
            return pwrite(file, bytes, size, at);
        }
        if (fault == Fault::Kill && pwrite(file, bytes, size / 2, at) >= 0) {
            std::raise(SIGKILL);
        }
        errno = fault == Fault::FullDisk ? ENOSPC : EIO;
        fault = fault == Fault::FullDisk ? fault : Fault::None; // a full disk stays full
        return -1;
    }
};

const std::string experiment =
    "stages = ['plains']\nrepeats = 12\n[set]\nstart_jitter = 0.1\nmax_frames = 30\n"
    "[[agent]]\nkind = 'straight'\nsweep.tilt = [0.2, 0.3, 0.4, 0.5]";

std::vector<RunRecord> recordsIn(const Path& study) {
    std::vector<RunRecord> records;
    StudyReader(study).forEachRecord(
        [&](std::int64_t /*run*/, const RunRecord& record) { records.push_back(record); });
    return records;
}

bool same(const std::vector<RunRecord>& a, const std::vector<RunRecord>& b) {
    return std::ranges::equal(a, b, [](const RunRecord& one, const RunRecord& other) {
        return one.row == other.row && one.tracks.at(0).bytes == other.tracks.at(0).bytes;
    });
}

} // namespace

class FaultsTest : public QObject {
    Q_OBJECT

    /// One way to write a study. It writes a byte to `acknowledge` for each run that has been stored.
    using Save = std::function<void(const Folder&, int acknowledge)>;

    Folder inputs_;
    Plan plan_ = planOf(experiment);
    std::string whole_ = sweepInto(inputs_ / "whole.tiltlab", experiment, 1); // so that its bytes never vary
    std::vector<RunRecord> expected_ = recordsIn(whole_);
    std::map<std::string, Save> saves_;

    Save sweeping(std::optional<Shard> shard) const {
        return [this, shard](const Folder& folder, int acknowledge) {
            std::filesystem::remove(folder / "s.tiltlab");
            StudyWriter writer(folder / "s.tiltlab", plan_, shard);
            for (std::size_t first = 0; first < expected_.size(); first += 12) {
                writer.append(std::span(expected_).subspan(first, 12));
                QCOMPARE(write(acknowledge, "............", 12), 12);
            }
            writer.finish();
        };
    }

    /// Saves in a process of its own, over an earlier whole study. Returns whether the fault struck.
    bool suffer(const std::string& name, Fault fault, int writes) const {
        const Folder folder;
        const std::string study = folder.write("s.tiltlab", bytesOf(whole_));
        const std::string log = folder.write("log", "");
        const pid_t child = fork();
        if (child == 0) {
            std::FILE* acknowledged = std::fopen(log.c_str(), "w");
            std::tie(Disk::fault, Disk::writesLeft) = std::pair(fault, writes);
            try {
                saves_.at(name)(folder, fileno(acknowledged));
            } catch (const std::exception& error) {
                const std::string message = error.what();
                const bool clear = message.starts_with("cannot write '") &&
                                   (message.ends_with("disk is full") || message.ends_with("disk I/O error"));
                if (!clear) {
                    fmt::print(stderr, "{}\n", message);
                }
                _exit(clear ? 1 : 2);
            }
            _exit(Disk::writesLeft < 0 ? 1 : 0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        const auto require = [&](bool holds, const char* what) {
            if (!holds) {
                throw std::runtime_error(fmt::format("{}, with fault {} at write {}: {}", name,
                                                     static_cast<int>(fault), writes, what));
            }
        };
        require(WIFSIGNALED(status) ? fault == Fault::Kill : WEXITSTATUS(status) < 2,
                "the message is not clear");
        const auto acknowledged = std::ssize(bytesOf(log));
        if (!std::filesystem::exists(study)) {
            require(acknowledged == 0 && (name == "sweep" || name == "shard"), "the study is gone");
            return true;
        }
        const bool sweeps = name == "sweep" || name == "shard";
        require(StudyReader(study).runCount() >= (sweeps ? acknowledged : plan_.runCount()),
                "stored runs are lost");
        require(StudyReader(study).alteration().empty(), "its checksum is wrong");
        require(SQLite::Database(study, SQLite::OPEN_READWRITE)
                        .execAndGet("PRAGMA integrity_check")
                        .getString() == "ok",
                "it is corrupt");
        {
            StudyWriter writer(study);
            SweepControl control;
            runSweep(plan_, writer, control, {});
            writer.finish();
        }
        require(same(recordsIn(study), expected_), "resuming gives other results");
        return status != 0;
    }

    int writesOf(const std::string& name) const {
        const Folder folder;
        folder.write("s.tiltlab", bytesOf(whole_));
        std::FILE* ignored = std::tmpfile();
        Disk::writesLeft = 0;
        saves_.at(name)(folder, fileno(ignored));
        std::fclose(ignored);
        return -Disk::writesLeft;
    }

private slots:
    void initTestCase() {
        sqlite3_vfs* files = sqlite3_vfs_find(nullptr);
        for (const char* call : {"pwrite", "pwrite64"}) {
            files->xSetSystemCall(files, call, reinterpret_cast<sqlite3_syscall_ptr>(Disk::write));
        }
        saves_ = {
            {"sweep", sweeping({})},
            {"shard", sweeping(Shard())},
            {"merge", [this](const Folder& folder,
                             int) { mergeStudies({whole_, whole_}, folder / "s.tiltlab", worlds(), false); }},
            {"save as", [this](const Folder& folder, int) { copyStudy(whole_, folder / "s.tiltlab"); }},
            {"notes", [](const Folder& folder, int) {
                 StudyWriter writer(folder / "s.tiltlab");
                 writer.changeNotebook({{1}, {{std::string(9000, 'n'), 1}}});
                 writer.setFigures({"{}"});
             }}};
    }

    void twoHundredKillsLoseNothingThatWasStored() {
        RandomStream random(1, "kills");
        for (const auto& [name, save] : saves_) {
            const int writes = writesOf(name);
            QVERIFY2(writes > 10, name.c_str());
            for (int kill = 0; kill < 40; ++kill) {
                QVERIFY(suffer(name, Fault::Kill, static_cast<int>(random.below(writes))));
            }
        }
    }

    void aFullDiskOrAFailingWriteAtAnyPointLosesNothing() {
        for (const auto& [name, save] : saves_) {
            for (int point = writesOf(name) - 1; point >= 0; --point) {
                QVERIFY(suffer(name, Fault::FullDisk, point));
                QVERIFY(suffer(name, Fault::FailingWrite, point));
            }
        }
    }

    void aStudyThatIsMovedWhileOpenKeepsWhatWasStored() {
        for (const std::optional<Shard> shard : {std::optional<Shard>(), std::optional(Shard())}) {
            const Folder folder;
            {
                StudyWriter writer(folder / "s.tiltlab", plan_, shard);
                writer.append(std::span(expected_).first(10));
                std::filesystem::rename(folder / "s.tiltlab", folder / "moved.tiltlab");
                try {
                    writer.append(std::span(expected_).subspan(10));
                    QFAIL("it went on");
                } catch (const std::runtime_error& error) {
                    CHECK_HOLDS(error.what(), "moved or removed while open");
                }
            }
            QCOMPARE(StudyReader(folder / "moved.tiltlab").runCount(), 10);
            outputOf({"sweep", folder / "moved.tiltlab"});
            QVERIFY(same(recordsIn(folder / "moved.tiltlab"), expected_));
        }
    }

    void aTruncatedOrAlteredStudyIsNeverMisread() {
        const std::string bytes = bytesOf(whole_);
        const auto contentsOf = [](const StudyReader& study) {
            const RunTable table = study.runs(Hashes::Included);
            std::ostringstream text;
            writeRuns(text, table, table.allRows());
            for (const Track& track : study.tracks(7)) {
                text << track.points.back().y;
            }
            return text.str();
        };
        const std::string truth = contentsOf(StudyReader(whole_));
        RandomStream random(1, "damage");
        const Folder folder;
        int noticed = 0;
        for (int trial = 0; trial < 1500; ++trial) {
            std::string damaged = bytes;
            const std::size_t at = random.below(bytes.size());
            damaged[at] = static_cast<char>(damaged[at] ^ (1U << random.below(8)));
            damaged.resize(trial % 10 == 0 ? at : bytes.size());
            const std::string refusal = refusalOf([&] {
                const StudyReader study(folder.write(fmt::format("{}.tiltlab", trial % 2), damaged));
                if (const std::string caveat = study.caveat(); !caveat.empty()) {
                    throw InputError(caveat);
                }
                QVERIFY2(contentsOf(study) == truth, fmt::format("byte {}", at).c_str());
            });
            noticed += refusal.empty() ? 0 : 1;
        }
        QVERIFY(noticed > 300); // the rest hit unused space, or the stage's files
    }

    void anIndexThatDisagreesWithItsTableIsFound() {
        const Folder folder;
        for (const auto& [table, key, rest, columns] :
             {std::array{"results", "c0", "0", "a"}, {"tracks", "arrival", "position", "a, b"}}) {
            // The table takes over the intact index of a copy of itself, in which one key is another.
            const std::string study = folder.write("index.tiltlab", bytesOf(whole_));
            alter(study,
                  fmt::format("CREATE TABLE twin (a, b); INSERT INTO twin (rowid, a, b) SELECT rowid, {1} + "
                              "1000000 * (rowid = 5), {2} FROM {0}; CREATE UNIQUE INDEX other ON twin ({3});"
                              "CREATE TEMP TABLE roots AS SELECT sum(rootpage) AS sum FROM sqlite_schema "
                              "WHERE name IN ('other', 'sqlite_autoindex_{0}_1');"
                              "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET rootpage = (SELECT sum "
                              "FROM roots) - rootpage WHERE name IN ('other', 'sqlite_autoindex_{0}_1')",
                              table, key, rest, columns));
            CHECK_HOLDS(StudyReader(study).alteration(), "damaged or was altered");
        }
    }

    void aLongReadEndsWhenItIsStopped() {
        const Folder folder;
        std::stop_source source;
        const StudyReader study(sweepInto(folder / "s.tiltlab", weightStudy(0.05)), source.get_token());
        QCOMPARE(study.alteration(), "");
        source.request_stop();
        CHECK_HOLDS(refusalOf([&] { study.alteration(); }), "interrupted");
    }

    void aStrangersStudyRunsNothingOfItsOwn() {
        const Folder folder;
        const auto altered = [&](const std::string& sql) {
            const std::string study = folder.write("s.tiltlab", bytesOf(whole_));
            alter(study, sql);
            return study;
        };
        for (const char* sql :
             {"DROP TABLE notes; CREATE VIEW notes AS WITH RECURSIVE n(run) AS (SELECT 1 UNION ALL SELECT "
              "run + 1 FROM n) "
              "SELECT run, 1 AS starred, 'x' AS text FROM n",
              "DROP TABLE notes; CREATE TABLE notes (run, starred, text AS (zeroblob(900000000)))"}) {
            CHECK_HOLDS(refusalOf([&] { StudyReader(altered(sql)).notebook(); }), "damaged");
        }
        CHECK_HOLDS(
            refusalOf([&] { StudyReader(altered("UPDATE tracks SET last_frame = 2000000000")).tracks(1); }),
            "limit");

        const std::string study =
            altered("CREATE TRIGGER t AFTER INSERT ON notes BEGIN DELETE FROM results; END");
        StudyWriter(study).changeNotebook({{1}});
        QCOMPARE(StudyReader(study).runCount(), plan_.runCount());

        // A stage may name a file of the machine, but a study's stage gets only what the study holds.
        const std::string outside = folder.write("outside.obj", bytesOf(sourceFile("stages/plains.obj")));
        const Ran ran = test::tiltlab(
            {"verify",
             altered(fmt::format("UPDATE files SET bytes = replace(bytes, 'plains.obj', '{}')", outside))});
        CHECK_HOLDS(ran.err, "there is no such file");
    }
};

TILTLAB_TEST(FaultsTest)

} // namespace faults_test

#include "faults_test.moc"
