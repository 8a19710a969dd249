// From a dropped mesh to a stage that is swept, through the real editor.
#include "tests/support/checks.h"
#include "tests/support/driver.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"
#include "ui/base/strings.h"

#include <QDoubleSpinBox>
#include <QListWidget>

namespace editor_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

void clickSurface(Driver& user, QVector3D point) {
    user.settle();
    auto& view = user.find<ui::SceneView>("Stage");
    user.click(view, ui::Projection(view.viewState(), view.size()).toPicture(point));
    user.settle();
}

} // namespace

class EditorTest : public QObject {
    Q_OBJECT

    Folder folder_;

private slots:
    void aMeshBecomesAStage() {
        // Plains, in centimetres and with Z up, neither of which an OBJ file can say.
        Driver user({folder_.write("meshes/floor.obj",
                                   "v -500 -300 0\nv 500 -300 0\nv 500 1800 0\nv -500 1800 0\nf 1 2 3 4\n")});
        QVERIFY(user.says("was a scale of 0.01 meant?") && user.says("no goal yet"));
        user.find<QListWidget>("Parts").setCurrentRow(1);
        user.pick("Up axis", "Z");
        user.pick("Scale by", "0.01");
        user.settle();
        QVERIFY(!user.says("scale of") && user.says("inside a solid"));

        user.find<QListWidget>("Parts").setCurrentRow(0);
        clickSurface(user, {1, 0, 0});
        user.choose("Goal", "Add");
        clickSurface(user, {1, 14, 0});
        QVERIFY(!user.says("inside a solid") && !user.says("no goal yet"));
        user.type("Position z", "9");
        user.settle();
        QVERIFY(user.says("is in the air"));
        user.click("Undo");

        user.choose("Sliding Platform", "Add");
        clickSurface(user, {-3, 5, 0});
        user.type("Size x", "2");
        user.settle();
        QWidget& timeline = user.find("Timeline");
        user.click(timeline, QPointF(timeline.width() / 2.0, 12));
        const ui::ViewState& viewState = user.find<ui::SceneView>("Stage").viewState();
        CHECK_NEAR(
            distance(viewState.replays->lead().motions.at(1).at(viewState.frame).position, {-3, 11, 0.25F}),
            0, 0.1);
        if (const QString pictures = qEnvironmentVariable("TILTLAB_PICTURES"); !pictures.isEmpty()) {
            QVERIFY(timeline.window()->grab().save(pictures + "/editor.png"));
        }

        user.expectFile(folder_ / "own");
        user.click("Save");
        user.settle();
        CHECK_HOLDS(bytesOf(folder_ / "own.toml"), "mesh = \"meshes/floor.obj\"");
        const LoadedStage saved = loadStage(folder_ / "own.toml", worlds());
        CHECK_NEAR(distance(saved.stage->geometry().start.value(), {1, 0, 0.4F}), 0, 0.1);
        QCOMPARE(simulate(*saved.stage, {"straight"}).outcome, "goal");
        QCOMPARE(user.models.document.experiment().stages.back().file, folder_ / "own.toml");
    }

    void waypointsAreLaidByAddingAndClicking() {
        Driver user;
        user.click("Edit plains");
        for (const QVector3D point : {QVector3D(3, 3, 0), QVector3D(3, 12, 0)}) {
            user.settle();
            user.choose("Waypoint", "Add");
            clickSurface(user, point);
        }
        user.click(user.find("One-way"), QPointF(8, 8));
        user.expectFile(folder_ / "laid");
        user.click("Save");
        CHECK_HOLDS(bytesOf(folder_ / "laid.toml"), "from = \"w1\"\nto = \"w2\"\none_way = true");
        const Played run =
            play(loadStage(folder_ / "laid.toml", worlds()), {"navigator", {{"planner", "waypoints"}}});
        QCOMPARE(run.result.outcome, "goal");
        QVERIFY(run.at(run.recording.lastFrame / 2).x > 1.5);
    }

    void aHalfTypedNameDoesNotBreakARedo() {
        Driver user;
        user.click("Edit plains");
        user.settle();
        user.choose("Waypoint", "Add");
        user.choose("Post", "Add");
        user.click("Undo");
        user.type("Name", "gate");
        user.click("Redo");
        const auto& parts = user.find<QListWidget>("Parts");
        QCOMPARE(parts.findItems("Post", Qt::MatchExactly).size(), 1);
        QCOMPARE(parts.findItems("Waypoint: w1", Qt::MatchExactly).size(), 1);
    }

    void postsAndObstaclesArePlaced() {
        Driver user;
        user.click("Edit plains");
        user.settle();
        user.choose("Post", "Add");
        clickSurface(user, {0, 11, 0});
        user.choose("Obstacle", "Add");
        user.pick("Type", "zombie");
        clickSurface(user, {0, 8, 0});
        const auto [low, high] = user.find<ui::SceneView>("Stage").viewState().selected;
        QVERIFY(low.y > 7 && low.y < 8 && high.y > 8 && high.y < 9);
        user.expectFile(folder_ / "guarded");
        user.click("Save");
        QVERIFY(
            play(loadStage(folder_ / "guarded.toml", worlds()), {"patrol"}).frameOf("The zombie is down") >
            0);
    }

    void theKeyboardDrivesTheBall() {
        Driver user;
        user.choose("New Stage");
        user.settle();
        user.click("Drive");
        auto& view = user.find<ui::SceneView>("Stage");
        waitUntil([&] { return view.viewState().live != nullptr; }, "the drive");
        QTest::keyPress(view.window()->windowHandle(), Qt::Key_Up);
        waitUntil([&] { return view.viewState().focusAt().y() > 2; },
                  "the ball to roll away from the viewer");
        QTest::keyClick(view.window()->windowHandle(), Qt::Key_Escape);
        QVERIFY(view.viewState().live == nullptr);
    }

    void aBuiltInStageIsSavedWithItsMeshAndClosingAsks() {
        Driver user;
        user.click("Edit diamond");
        user.settle();
        user.type("Falls out at z", "-5");
        user.expectMessage("Cancel");
        QVERIFY(!user.window.close());
        user.expectFile(folder_ / "shallow");
        user.click("Save");
        QCOMPARE(loadStage(folder_ / "shallow.toml", worlds()).stage->geometry().solid.size(),
                 loadStage("diamond", worlds()).stage->geometry().solid.size());
    }

    void theGalleryHasNeverballsLevelsBySetAndStem() {
        Driver user;
        user.click("Add stages");
        auto& gallery = user.find<QListWidget>("Stages");
        QCOMPARE(gallery.count(), std::ssize(builtInStages()) + 183);
        gallery.setCurrentItem(gallery.findItems("easy: peasy", Qt::MatchExactly).at(0));
        user.click("Add");
        user.settle();
        QCOMPARE(user.models.document.experiment().stages.back().name(), "easy: peasy");
        QCOMPARE(user.models.document.validation().runs, 4 * 5153);
    }
};

TILTLAB_TEST(EditorTest)

} // namespace editor_test

#include "editor_test.moc"
