// Shards and their merging. tests/cluster/slurm.sh tries the same on Slurm.
#include "core/study/merge.h"
#include "core/sweep/sweep.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/property.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <SQLiteCpp/SQLiteCpp.h>

namespace shards_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

std::string shortRuns(int repeats) {
    return fmt::format(
        "stages = ['plains']\nrepeats = {}\n[set]\nstart_jitter = 0.1\n[[agent]]\nkind = 'straight'\n"
        "sweep.max_frames = [2, 10, 40, 160]\n[[agent]]\nkind = 'blend'\nset.max_frames = 5\n",
        repeats);
}

} // namespace

class ShardsTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string file_ = folder_.write("e.toml", shortRuns(100));

    std::string shard(const std::string& which, const Names& more = {}) const {
        const std::string study = folder_ / fmt::format("{}{}.tiltlab", which.front(), more.size());
        Names arguments{"sweep", file_, "--shard", which, "-o", study};
        arguments.insert(arguments.end(), more.begin(), more.end());
        outputOf(arguments);
        return study;
    }

private slots:
    void anySplitMergesToWhatOneProcessGives() {
        QVERIFY(holds([] {
            const Folder folder;
            const std::string text = shortRuns(*rc::gen::resize(100, rc::gen::inRange(1, 4)));
            const Plan plan = planOf(text);
            std::vector<Path> files;
            for (Shard part{1, *rc::gen::resize(100, rc::gen::inRange(1, 7))}; part.number <= part.of;
                 ++part.number) {
                StudyWriter writer(folder / std::to_string(part.number), plan, part);
                SweepControl control;
                RC_ASSERT(runSweep(plan, writer, control, {}).complete());
                files.insert(*rc::gen::arbitrary<bool>() ? files.begin() : files.end(),
                             *rc::gen::element(1U, 2U), writer.path());
            }
            mergeStudies(files, folder / "merged", worlds(), false);
            const StudyReader merged(folder / "merged");
            const StudyReader whole(sweepInto(folder / "whole", text));
            RC_ASSERT(merged.caveat().empty() && merged.runCount() == whole.runCount());
            for (std::int64_t run = 1; run <= whole.runCount(); ++run) {
                RC_ASSERT(merged.row(run) == whole.row(run));
                RC_ASSERT(merged.tracks(run).at(0).points == whole.tracks(run).at(0).points);
            }
        }));
    }

    void shardsCostAboutTheSameAndKeepNoLog() {
        for (const char* which :
             {"1/4", "2/4", "3/4", "4/4"}) { // every fourth run would be all of one length
            const std::string study = shard(which);
            double frames = 0;
            for (const Record& run : recordsOf(outputOf({"export", study}))) {
                frames += std::stod(run.at("frames")) - 1;
            }
            CHECK_NEAR(frames / (100 * (2 + 10 + 40 + 160 + 5) / 4.0), 1, 0.05);
        }
        StudyWriter writer(folder_ / "open.tiltlab", planOf(shortRuns(1)), Shard{1, 2});
        writer.append({});
        QCOMPARE(SQLite::Database(writer.path().string()).execAndGet("PRAGMA journal_mode").getString(),
                 "delete");
    }

    void aMergeNamesWhatIsMissing() {
        const std::string merged = folder_ / "m.tiltlab";
        const Ran ran = test::tiltlab({"merge", shard("2/4"), shard("2/4"), "-o", merged});
        QCOMPARE(ran.status, 2);
        CHECK_HOLDS(ran.err, "375 of 500 runs are lacking; missing: shard 1,3-4 of 4");
        QVERIFY(!std::filesystem::exists(merged));

        CHECK_HOLDS(outputOf({"merge", shard("2/4"), shard("2/4"), "-o", merged, "--partial"}),
                    "125 duplicates taken once");
        outputOf({"sweep", merged});
        QVERIFY(outputOf({"export", merged}) ==
                outputOf({"export", sweepInto(folder_ / "w.tiltlab", shortRuns(100))}));
        CHECK_HOLDS(test::tiltlab({"merge", shard("2/4"), "-o", merged}).err, "this file exists");
    }

    void aMergeRefusesWhatDoesNotBelongTogether() {
        const auto refusal = [&](const std::string& other) {
            return test::tiltlab({"merge", shard("1/4"), other, "-o", folder_ / "n.tiltlab", "--partial"})
                .err;
        };
        CHECK_HOLDS(refusal(shard("2/4", {"--set", "tilt=0.4"})), "tilt of agent 'straight' is 0.4, not 0.5");
        const std::string copy = folder_ / "copy.tiltlab";
        alter(folder_.write("copy.tiltlab", bytesOf(shard("2/4"))),
              "UPDATE about SET value = 'Bullet 3.25' WHERE key = 'engine'");
        CHECK_HOLDS(refusal(copy), "has Bullet 3.25");
        alter(folder_.write("copy.tiltlab", bytesOf(shard("1/4"))), "UPDATE results SET c18 = 'beef'");
        CHECK_HOLDS(refusal(copy), "damaged or was altered");
        alter(copy, "DELETE FROM about WHERE key = 'checksum'");
        CHECK_HOLDS(refusal(copy), "has another hash here");
    }

    void aShardsFileIsForThatShardAlone() {
        CHECK_HOLDS(test::tiltlab({"sweep", file_, "--shard", "2/4", "-o", shard("1/4")}).err,
                    "this is shard 1/4");
        for (const char* wrong : {"0/4", "5/4", "1", "a/b"}) {
            CHECK_HOLDS(test::tiltlab({"sweep", file_, "--shard", wrong, "-o", folder_ / "x"}).err,
                        "with I from 1 to N");
        }
    }

    void threadsFollowTheJobsProcessors() {
        CHECK_HOLDS(outputOf({"sweep", file_, "--dry-run"},
                             {{"SLURM_CPUS_PER_TASK", "1"}, {"SLURM_CPUS_ON_NODE", "64"}}),
                    "on 1 thread ");
    }

    void aDryRunQuotesNamesAndWritesNothing() {
        const Folder folder;
        const Ran ran = test::tiltlab({"submit", file_, "-o", folder / "it's $(x).tiltlab", "--shards", "8",
                                       "--max-parallel", "3", "--sbatch-arg=--comment=a b", "--dry-run"});
        CHECK_HOLDS(ran.out, "it'\\''s $(x).tiltlab.shards' || exit");
        CHECK_HOLDS(ran.out, "'--comment=a b'");
        CHECK_HOLDS(ran.out, "'--array=1-8%3'");
        QCOMPARE(folder.files(), Names());
    }
};

TILTLAB_TEST(ShardsTest)

} // namespace shards_test

#include "shards_test.moc"
