// `submit` among a site's habits, with stand-ins for Slurm's commands. tests/cluster/slurm.sh tries the real
// ones.
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace submit_test {

using namespace tiltlab;
using namespace tiltlab::test;

class SubmitTest : public QObject {
    Q_OBJECT

    Folder folder_;

    void addCommand(const std::string& name, const std::string& lines) const {
        std::filesystem::permissions(
            folder_.write(name, "#!/bin/sh\ncd \"${0%/*}\"\necho 'Welcome to the cluster'\n" + lines),
            std::filesystem::perms::owner_all);
    }

private slots:
    void queuedShardsAreNotSubmittedTwiceAndTheMergeTakesNoGpu() {
        addCommand("scontrol", "");
        addCommand("scancel", "");
        addCommand("sbatch", "echo \"$* $SBATCH_GRES\" >>submitted\necho '41;east'\necho 'Charged to lab 7'");
        addCommand("squeue", R"(case "$SQUEUE_PARTITION $*" in
            *-merge*) ;;
            ' --clusters=east'*) printf 'CLUSTER: east\n41 1 PENDING\n41 2 RUNNING\n' ;;
            esac)");
        const Environment site{
            {"PATH", folder_.path().string()}, {"SQUEUE_PARTITION", "other"}, {"SBATCH_GRES", "gpu:9"}};
        const std::string study = folder_ / "s.tiltlab";
        CHECK_HOLDS(
            outputOf({"submit", "tactics", "-o", study, "--shards", "2", "--sbatch-arg=--clusters=east",
                      "--sbatch-arg=--gres=gpu:1", "--sbatch-arg=--exclusive", "--sbatch-arg=--account=lab"},
                     site),
            "Job 41 sweeps shard 1-2");
        CHECK_HOLDS(outputOf({"submit", "--status", "-o", study}, site), "1-2; 1 running");
        outputOf({"submit", "-o", study}, site);

        const QStringList jobs = QString::fromStdString(bytesOf(folder_ / "submitted")).trimmed().split('\n');
        QCOMPARE(jobs.filter("--array").size(), 1);
        QCOMPARE(jobs.filter("gpu:").size(), 1);
        QCOMPARE(jobs.filter("--exclusive").size(), 1);
        QCOMPARE(jobs.filter("--account=lab").size(), 2);
        QCOMPARE(jobs.filter("--clusters=east").size(), 3);
    }
};

TILTLAB_TEST(SubmitTest)

} // namespace submit_test

#include "submit_test.moc"
