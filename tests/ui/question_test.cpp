// The journey of docs/own-question.md, through the real window, and the parts that it passes by.
#include "core/experiment/plan.h"
#include "tests/support/checks.h"
#include "tests/support/driver.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "ui/base/search_menu.h"
#include "ui/base/strings.h"
#include "ui/editor/code_view.h"

#include <QListWidget>
#include <QSlider>
#include <QTreeWidget>

namespace question_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

void sweepList(Driver& user, const QString& parameter, const QString& values, const QString& menu) {
    user.choose(parameter, menu);
    user.pick("How " + parameter + " varies", "List");
    user.type("Values of " + parameter, values);
}

void rewrite(Driver& user, const QString& before, const QString& after) {
    auto& code = user.find<ui::CodeView>("Text");
    code.moveCursor(QTextCursor::Start);
    QVERIFY(code.find(before));
    QTest::keyClicks(&code, after);
}

} // namespace

class QuestionTest : public QObject {
    Q_OBJECT

    Folder folder_;

private slots:
    void aStudentBuildsBridgeAndGapAndLetsItGrow() {
        const QString shared = "Set or sweep a parameter for every agent";
        Driver user;
        user.choose("New Experiment");
        user.choose("Remove Stage", "Actions of plains");
        user.choose("Remove Agent", "Agent actions");
        user.click("Add stages");
        user.type("Search the stages", "broken");
        user.click("Add all that are shown");
        user.settle();
        user.choose("Use braking", "Add an agent");
        user.choose("Use safety", "Add a script that measures every run");
        user.settle();
        sweepList(user, "stage.width", "0.6, 1, 1.5, 3", shared);
        sweepList(user, "stage.gap", "0, 0.6, 1.2", shared);
        sweepList(user, "braking", "0, 0.2, 1", "Set or sweep a parameter");
        sweepList(user, "caution", "0.1, 0.2, 0.4, 0.6, 0.8", "Set or sweep a parameter");
        user.type("Repeats", "2");
        user.settle();
        QVERIFY(user.says("Nothing is random"));
        user.click("Add Noise");
        user.type("start_jitter", "0.3");
        user.choose("control_noise", shared);
        user.type("control_noise", "0.2");
        user.settle();
        QVERIFY(!user.says("Nothing is random") && user.says("360 runs"));
        user.sweep();
        user.models.workspace.select({{0, 360}});
        user.settle();
        user.press(Qt::CTRL | Qt::Key_D);
        const Bounds bounds = boundsOf(user.models.replay.playback().replays()->lead().scene);
        CHECK_NEAR(bounds.max.y, 26 + 1.2 + 1.5, 0.01);

        user.type("Repeats", "3");
        user.settle();
        QVERIFY(user.says("540 runs, of which 360 are known"));
        user.sweep();
        QCOMPARE(user.models.sweeper.progress().reused, 360);
        ui::OpenStudy& grown = *user.models.workspace.shownStudy();
        QVERIFY(grown.notebook().stars.contains(539));
        user.choose("Studies");
        user.settle();
        const QTreeWidgetItem& listed = *user.find<QTreeWidget>("Studies").topLevelItem(1);
        QCOMPARE(listed.text(3), "repeats 2 → 3");
        QVERIFY(listed.text(2).startsWith(QString::number(QDate::currentDate().year())));
        user.page().setSpec({.kind = FigureKind::Heatmap,
                             .metric = "completed",
                             .x = {"caution"},
                             .y = "stage.width",
                             .panel = Names{"stage.gap", "braking"}});
        user.settle();
        picture(user.window, "question");

        // It is the built-in experiment, but for the agent's label.
        outputOf({"sweep", "bridge-and-gap", "--repeats", "3", "-o", folder_ / "b.tiltlab", "--reuse",
                  grown.path()});
        QCOMPARE(QString::fromStdString(outputOf({"export", folder_ / "b.tiltlab"}))
                     .replace(",script,", ",braking,")
                     .toStdString(),
                 outputOf({"export", grown.path()}));
        user.models.document.undoStack().setClean();
    }

    void aScriptIsEditedWithItsFaultMarkedAndTryItFollows() {
        Driver user({"bridge-and-gap"});
        user.settle();
        user.click("Edit the file of script");
        rewrite(user, "local excess =", "local excess ==");
        waitUntil([&] { return user.find<ui::CodeView>("Text").markedLine() == 22; }, "the faulty line");
        picture(*user.find("Text").window(), "script-editor");
        rewrite(user, "local excess ==", "local excess =");
        user.expectFile(folder_ / "mine.lua");
        user.click("Save");
        user.settle();
        QCOMPARE(user.models.document.experiment().agents.at(0).file, folder_ / "mine.lua");

        user.choose("Try it");
        user.pick("Agent to try", "mine.lua");
        user.settle();
        QCOMPARE(user.models.replay.lead().values.at("outcome"), Value("goal"));
        QVERIFY(user.models.replay.lead().values.contains("time_near_edge"));
        rewrite(user, "math.max(0,", "math.most(0,");
        user.click("Save");
        waitUntil([&] { return user.find<ui::CodeView>("Text").markedLine() == 22; }, "the run's fault");
        QCOMPARE(user.models.replay.lead().values.at("outcome"), Value("error"));
        user.models.document.undoStack().setClean();
    }

    void aStagesVariablesHaveSlidersAndItsTextIsFollowed() {
        Driver user({"generated"});
        user.settle();
        user.choose("Try it");
        user.settle();
        user.find<QSlider>("stage.length slider").setValue(1);
        user.settle();
        QCOMPARE(user.find<QLineEdit>("max_frames").text(), "1500");
        QVERIFY(boundsOf(user.models.replay.playback().replays()->lead().scene).max.y < 25);

        user.choose("Experiment");
        user.click("Edit generated");
        user.expectFile(folder_ / "course.lua");
        user.click("Save");
        user.settle();
        QCOMPARE(user.models.document.experiment().stages.at(0).file, folder_ / "course.lua");
        user.choose("Try it");
        user.pick("Stage to try", "course");
        rewrite(user, "600 + 900 * length", "77");
        user.click("Save");
        waitUntil([&] { return user.find<QLineEdit>("max_frames").text() == "77"; }, "the saved stage");
        user.models.document.undoStack().setClean();
    }

    void stagesAreAddedByTheSetFoldedAndReordered() {
        Driver user;
        const auto labels = [&] { return joined(labelsOf(user.models.document.experiment().stages)); };
        user.settle();
        user.choose("Move Up", "Actions of slopes");
        QCOMPARE(labels(), "plains, slopes, diamond");
        user.settle();
        QWidget& first = user.find("Picture of plains");
        user.drag(first, {{QPointF(5, 5),
                           first.mapFromGlobal(user.find("Picture of diamond").mapToGlobal(QPointF(5, 9)))}});
        QCOMPARE(labels(), "slopes, diamond, plains");
        user.click("Add stages");
        auto& sets = user.find<QListWidget>("Sets of stages");
        sets.setCurrentItem(sets.findItems("Neverball: easy", Qt::MatchExactly).at(0));
        user.settle();
        picture(*sets.window(), "gallery");
        user.click("Add all that are shown");
        QVERIFY(user.says("28 stages: slopes, diamond, plains…"));
        user.click("Unfold the stages");
        QVERIFY(!user.says("28 stages"));
        user.models.document.undoStack().setClean();
    }

    void aParameterMenuIsSearched() {
        Driver user({"navigators"});
        user.settle();
        auto* menu = user.find("Set or sweep a parameter for every agent").findChild<ui::SearchMenu*>();
        menu->popup({});
        QTest::keyClicks(menu->focusWidget(), "ball bounci");
        QStringList shown;
        for (const QAction* action : menu->actions()) {
            shown << (action->isVisible() && !action->text().isEmpty() ? QStringList{action->text()}
                                                                       : QStringList());
        }
        QCOMPARE(shown.join(", "), "Ball, Ball restitution\tball_restitution");
        QTest::keyClick(menu->focusWidget(), Qt::Key_Return);
        QVERIFY(user.models.document.experiment().set.contains("ball_restitution"));
        user.models.document.undoStack().setClean();
    }
};

TILTLAB_TEST(QuestionTest)

} // namespace question_test

#include "question_test.moc"
