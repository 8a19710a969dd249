// What a student meets between a first study and a reviewer's changes.
#include "core/analysis/overview.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace reviewer_test {

using namespace tiltlab;
using namespace tiltlab::test;

class ReviewerTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string study_ = folder_ / "s.tiltlab";
    std::string head_ = "stages = ['diamond']\nrepeats = 6\nset = { start_jitter = 0.3, max_frames = 422 }\n";

private slots:
    void initTestCase() {
        sweepInto(study_, head_ + "[[agent]]\nkind = 'navigator'\nsweep.effort = [0.6, 0.9]\nset.tilt = "
                                  "0.5\n[[agent]]\nkind = 'straight'\nset.tilt = 0.4");
        outputOf(
            {"plot", study_, "--kind", "bar", "--metric", "closest", "--title", "Near misses", "--save"});
    }

    void aComparisonOfTimesSaysThatFailuresCount() {
        CHECK_HOLDS(outputOf({"compare", study_, "--metric", "frames"}), "Failed runs are included");
        QVERIFY(outputOf({"compare", study_, "--metric", "closest"}).find("Failed") == std::string::npos);
    }

    void aColumnThatDiffersOnlyBetweenAgentsPointsToWithin() {
        CHECK_HOLDS(test::tiltlab({"compare", study_, "--by", "tilt"}).err, "give --within none");
        outputOf({"compare", study_, "--metric", "closest", "--by", "tilt", "--within", "none"});
    }

    void theOverviewSetsAgentsAgainstEachOtherOnlyOnSweepsThatTheyShare() {
        const auto findingsOf = [](const std::string& study) {
            const RunTable table = StudyReader(study).runs();
            Overview overview;
            addFindings(overview, table, table.allRows(), {});
            return joined(overview.findings);
        };
        QVERIFY(findingsOf(study_).find(" than with ") == std::string::npos);
        CHECK_HOLDS(findingsOf(sweepInto(folder_ / "shared.tiltlab",
                                         head_ + "sweep.control_noise = [0, 0.1]\nagent = [{ kind = "
                                                 "'navigator' }, { kind = 'straight' }]")),
                    " than with ");
    }

    void moreRepeatsKeepTheFiguresAndTheirNotes() {
        outputOf({"note", study_, "Add repeats", "--figure", "1"});
        const std::string more = folder_ / "more.tiltlab";
        outputOf({"sweep", study_, "--repeats", "7", "-o", more, "--reuse", study_});
        CHECK_HOLDS(outputOf({"note", more}), "Add repeats");
        QCOMPARE(outputOf({"plot", more, "--figure", "1", "--data", "-"}),
                 outputOf({"plot", more, "--kind", "bar", "--metric", "closest", "--data", "-"}));
    }

    void aSavedFigureTakesAnotherLookButNoOtherContent() {
        outputOf({"plot", study_, "--figure", "1", "--y-label", "Metres", "--preset", "ieee", "-o",
                  folder_ / "f.svg"});
        CHECK_HOLDS(bytesOf(folder_ / "f.svg"), "Near misses");
        CHECK_HOLDS(bytesOf(folder_ / "f.svg"), "Metres");
        CHECK_HOLDS(test::tiltlab({"plot", study_, "--figure", "1", "--metric", "frames", "--caption"}).err,
                    "takes only options of its look");
        CHECK_HOLDS(test::tiltlab({"plot", study_, "--figure", "2", "--caption"}).err, "has 1 saved figure");
    }

    void aSavedFiguresColoursStayBesideANewOne() {
        const std::string own = folder_ / "coloured.tiltlab";
        std::filesystem::copy_file(study_, own);
        outputOf(
            {"plot", own, "--kind", "bar", "--series", "agent", "--colour", "straight=#123456", "--save"});
        outputOf({"plot", own, "--figure", "2", "--colour", "navigator=#654321", "-o", folder_ / "f.svg"});
        CHECK_HOLDS(bytesOf(folder_ / "f.svg"), "#123456");
        CHECK_HOLDS(bytesOf(folder_ / "f.svg"), "#654321");
    }

    void aWideTableCanBeKeptInItsColumn() {
        Names command{"summary", study_, "--table", "means", "--format", "booktabs"};
        CHECK_HOLDS(outputOf(command), "\\begin{table*}");
        command.emplace_back("--one-column");
        const Ran kept = test::tiltlab(command);
        CHECK_HOLDS(kept.out, "\\begin{table}");
        CHECK_HOLDS(kept.err, "and a column 228 pt");
    }

    void aFormulaThatCannotBeSetGivesAWarning() {
        CHECK_HOLDS(test::tiltlab({"plot", study_, "--kind", "bar", "--y-label", "$\\sqrt{x}$", "-o",
                                   folder_ / "f.svg"})
                        .err,
                    "$\\sqrt{x}$ is printed as it stands");
        CHECK_HOLDS(
            test::tiltlab({"summary", study_, "--rename", "agent=$\\sqrt{x}$", "--format", "booktabs"}).err,
            "$\\sqrt{x}$ is printed as it stands");
    }

    void aRangeInPercentIsGivenInPercent() {
        outputOf({"plot", study_, "--kind", "bar", "--metric", "completed", "--percent", "y", "--y-range",
                  "0:100", "-o", folder_ / "f.svg"});
        CHECK_HOLDS(bytesOf(folder_ / "f.svg"), ">100<");
        QVERIFY(bytesOf(folder_ / "f.svg").find(">10000<") == std::string::npos);
    }
};

TILTLAB_TEST(ReviewerTest)

} // namespace reviewer_test

#include "reviewer_test.moc"
