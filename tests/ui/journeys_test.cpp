// The journeys of docs/tour.md, through the real window.
#include "core/study/study_writer.h"
#include "tests/support/checks.h"
#include "tests/support/driver.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"
#include "ui/base/strings.h"
#include "ui/scene/annotations.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QTableView>

namespace journeys_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

void clickRow(Driver& user, int position, Qt::KeyboardModifiers modifiers = {}) {
    auto& table = user.find<QTableView>("Runs");
    table.scrollTo(table.model()->index(position, 1));
    user.click(*table.viewport(), table.visualRect(table.model()->index(position, 1)).center(), modifiers);
    user.settle();
}

} // namespace

class JourneysTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string study_ = folder_ / "thesis.tiltlab";

private slots:
    void initTestCase() { sweepInto(study_, weightStudy(0.05)); }

    void aStudentTurnsToBattlesAndTriesOneOut() {
        Driver user({"meadow"});
        user.settle();
        QCOMPARE(user.models.document.experiment().agents.at(0).kind, "state_machine");

        user.choose("danger_weight", "Set or sweep a parameter");
        user.pick("How danger_weight varies", "List");
        user.type("Values of danger_weight", "0, 1, 2");
        user.settle();
        user.sweep();
        clickRow(user, 1);
        QCOMPARE(user.models.replay.lead().spec.settings.at("danger_weight"), Value(1.0));

        user.expectMessage("Discard");
        user.press(QKeySequence::New); // the study's run is now of another world than the experiment
        user.settle();
        user.click("Try Its Values");
        user.settle();
        QCOMPARE(user.find<QComboBox>("Agent to try").currentText(), "state_machine");
    }

    void aStudentSetsUpASearchAndSeesTheBestSoFar() {
        Driver user;
        user.press(QKeySequence::New);
        for (const QString parameter : {"tilt", "angular_damping"}) {
            user.choose(parameter, "Set or sweep a parameter");
            user.pick("How " + parameter + " varies", "Between");
        }
        user.settle();
        QVERIFY(user.says("128 runs"));
        user.pick("How settings are chosen", "CMA-ES search");
        user.pick("Objective", "frames");
        user.settle();
        QVERIFY(user.says("say what a failed run counts as"));
        user.type("A failure counts as", "2000");
        user.type("Budget of runs", "60");
        user.settle();
        user.sweep();
        QCOMPARE(user.page().spec().kind, FigureKind::Search);
        QVERIFY(user.says("Mean frames, where a failure counts as 2000"));
        picture(user.window, "search");
    }

    void aStudentSearchesForTwoAimsAmongChoicesAndDecades() {
        Driver user;
        user.press(QKeySequence::New);
        for (const auto& [parameter, way] :
             {std::pair<QString, QString>("tilt", "Between"), {"class", "Any of"}}) {
            user.choose(parameter, "Set or sweep a parameter");
            user.pick("How " + parameter + " varies", way);
        }
        user.settle();
        user.type("Values of class", "roller, jumper");
        user.click("tilt is logarithmic");
        user.pick("How settings are chosen", "NSGA-II search");
        user.pick("Objective", "closest");
        user.pick("Objective 2", "path_length");
        user.type("A failure counts as 2", "100");
        user.type("Budget of runs", "60");
        user.type("Fresh repeats", "3");
        user.settle();
        user.sweep();
        QCOMPARE(user.page().spec().kind, FigureKind::Tradeoff);
        const SearchSpec search =
            *StudyReader(user.models.workspace.snapshot().paths.front()).experiment().agents.at(0).searchSpec;
        QVERIFY(search.between.at("tilt").isLogarithmic && search.among.at("class").size() == 2);
        picture(user.window, "front");
    }

    void aStudentSweepsTiltAgainstDampingFiltersAndReplays() {
        Driver user;
        user.press(QKeySequence::New);
        user.type("Name of the experiment", "Tilt and damping");
        user.choose("Remove Stage", "Actions of plains");
        user.click("Add stages");
        user.settle();
        auto& gallery = user.find<QListWidget>("Stages");
        QListWidgetItem* plains = gallery.findItems("plains", Qt::MatchExactly).at(0);
        gallery.scrollToItem(plains);
        user.click(*gallery.viewport(), gallery.visualItemRect(plains).center());
        user.click("Add");
        for (const QString parameter : {"tilt", "angular_damping"}) {
            user.choose(parameter, "Set or sweep a parameter");
            user.pick("How " + parameter + " varies", "Range");
            user.type(parameter + " from", "0.1");
            user.type(parameter + " to", "0.9");
            user.type(parameter + " step", "0.1");
        }
        user.choose("max_frames", "Set or sweep a parameter for every agent");
        user.type("max_frames", "300");
        user.settle();
        QVERIFY(user.says("81 runs") && user.says("on disk"));

        user.sweep();
        QCOMPARE(user.page().spec().kind, FigureKind::Heatmap);
        QCOMPARE(user.models.workspace.snapshot().paths,
                 std::vector{ui::Sweeper::folder() / "tilt-and-damping.tiltlab"});
        user.pick("Metric", "frames");
        user.press(QKeySequence::Find);
        user.pick("Column", "outcome");
        user.click("Add the clause");
        user.settle();
        const auto finished = recordsOf(
            outputOf({"export", user.models.workspace.snapshot().paths[0], "--where", "outcome=goal"}));
        QVERIFY(!finished.empty() && finished.size() < 81);
        QCOMPARE(user.page().view().chart()->rows.size(), finished.size());

        user.click(user.page().view(), user.markOf(std::stoi(finished.back().at("run"))));
        user.settle();
        QCOMPARE(user.models.replay.lead().values.at("hash"), Value(finished.back().at("hash")));
        waitUntil([&] { return user.models.replay.playback().frame() > 0; }, "the replay to play");
        user.models.replay.playback().step(90);
        picture(user.window, "student");

        // What was built is what `sweep` reads.
        user.expectFile(folder_ / "tilt");
        user.press(QKeySequence::Save);
        outputOf({"sweep", folder_ / "tilt.toml", "-o", folder_ / "again.tiltlab"});
        QCOMPARE(recordsOf(outputOf({"export", folder_ / "again.tiltlab", "--where", "outcome=goal"})),
                 finished);
        QVERIFY(loadExperiment(folder_ / "tilt.toml") == user.models.document.experiment());
    }

    void aSupervisorPlaysAStarredRunAgainstAGhostFromAReadOnlyStudy() {
        const Folder mail;
        const std::string study = mail.write("thesis.tiltlab", bytesOf(study_));
        const QString note = "Never leaves the first lane: is w1 < 0.1 too weak?";
        {
            Driver student({study});
            student.click(student.page().view(), student.markOf(270));
            student.settle();
            student.click("Star This Run");
            student.choose("Write a Note");
            student.type("A note on this run", note);
            student.click(student.page().view(), student.markOf(420));
            student.settle();
            student.press(Qt::CTRL | Qt::Key_D);
            student.pick("Metric", "closest");
        }
        mail.setReadOnly(true);
        const std::string sent = bytesOf(study);

        Driver user;
        user.choose("Dark");
        user.expectFile(study);
        user.press(QKeySequence::Open);
        user.settle();
        QVERIFY(user.says(note));
        user.figures().showFigure(0);
        QCOMPARE(user.page().spec().metric, "closest");
        user.choose("Only Starred Runs");
        user.settle();
        QCOMPARE(user.find<QTableView>("Runs").model()->rowCount(), 2);
        clickRow(user, 0);
        QCOMPARE(user.find<QTabWidget>("Details of the run").tabText(2), "Notes (1)");
        clickRow(user, 1, Qt::ControlModifier);
        user.settle();

        const ui::ReplaySet& replays = *user.models.replay.playback().replays();
        QCOMPARE(replays.runs().size(), 2U);
        const auto trace = [&](const char* run) {
            return recordsOf(outputOf({"replay", study, run, "--trace", "-"}));
        };
        const auto lead = trace("270");
        const auto ghost = trace("420");
        const auto together = [](const Record& a, const Record& b) {
            const auto apart = [&](const char* axis) {
                return std::stod(a.at(axis)) - std::stod(b.at(axis));
            };
            return std::hypot(apart("x"), apart("y"), apart("z")) <= 0.4;
        };
        CHECK_HOLDS(ui::legendText(replays, 1).toStdString(),
                    ": fall out, parts at " + std::ranges::mismatch(lead, ghost, together).in1->at("frame"));
        user.models.replay.playback().step(260);
        picture(user.window, "supervisor");

        user.pick("Metric", "frames"); // looking is free, and leaves the file alone
        user.settle();
        QVERIFY(QApplication::activeModalWidget() == nullptr && bytesOf(study) == sent);
    }

    void aReviewerExportsAFigureWithItsNumbers() {
        Driver user({study_});
        user.click(*user.figures().tabBar(), user.figures().tabBar()->tabRect(2).center() - QPoint(10, 0));
        user.pick("Metric", "frames");
        user.settle();
        user.click("Export the figure");
        user.pick("Preset", "ieee-wide");
        user.type("Y label", "Frames");
        waitUntil([&] { return user.says("182.0 ×"); }, "the preview");
        QTest::qWait(300); // the preview follows a pause in typing
        user.settle();
        picture(*QApplication::activeModalWidget(), "reviewer");

        user.choose("Copy Caption", "Copy");
        CHECK_HOLDS(QApplication::clipboard()->text().toStdString(), "95% intervals (Student's t)");
        user.choose("Copy Picture", "Copy");
        CHECK_NEAR(QApplication::clipboard()->image().width(), 182 / 25.4 * 300, 3);
        user.choose("Copy as Command", "Copy");
        const std::string command = QApplication::clipboard()->text().toStdString();
        user.expectFile(folder_ / "window.csv");
        user.click("Save Data…");
        user.settle();
        user.expectFile(folder_ / "window");
        user.click("Save…");
        user.settle();

        const Ran ran = execute("sh", {"-c", command + " --data figure.csv"},
                                {{"PATH", Path(programPath()).parent_path()}}, folder_.path());
        QCOMPARE(ran.status, 0);
        QCOMPARE(bytesOf(folder_ / "window.csv"), bytesOf(folder_ / "figure.csv"));
        const auto drawn = [&](const char* name) {
            return execute("pdftoppm", {"-r", "100", folder_ / name}).out;
        };
        QVERIFY(drawn("window.pdf").size() > 100'000 && drawn("window.pdf") == drawn("figure.pdf"));
    }
};

TILTLAB_TEST(JourneysTest)

} // namespace journeys_test

#include "journeys_test.moc"
