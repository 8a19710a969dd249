// Stages are made in the real editor, by mouse and keys.
#include "tests/support/checks.h"
#include "tests/support/editor_driver.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"
#include "ui/base/strings.h"

#include <QListWidget>
#include <QSlider>

namespace editor_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const std::string annotated = R"(# Two banks.
name = "Banks"   # for the paper
start = [0, 0, 0.4]
variable.gap = { default = 1, min = 0, max = 3, unit = "m" }

# The near one.
[[body]]
size = [8, 8, 0.5]      # wide enough
shape = "box"
position = [0, 0, -0.25]

[[goal]]
position = [0, "8 + gap", 0.4]

# The far one.
[[body]]
shape = "box"
size = [8, 8, 0.5]
position = [0.0, "8 + gap", -0.25] # it follows the gap
)";

std::string replaced(const std::string& text, const char* from, const char* to) {
    return ui::qs(text).replace(from, to).toStdString();
}

} // namespace

class EditorTest : public QObject {
    Q_OBJECT

    Folder folder_;

private slots:
    void aBridgeWithAGapIsBuiltByHandlesAlone() {
        EditorDriver user;
        user.choose("New Stage");
        // The floor, from y = -3 to 17, becomes the near bank, and a copy of it the far one.
        user.clickAt({3, 3, 0});
        user.key(Qt::Key_R);
        user.dragBy({0, 17, -0.25F}, {0, -13.9F, 0});
        user.key(Qt::CTRL | Qt::Key_D);
        user.key(Qt::Key_W);
        user.dragArrow({0, 0, -0.25F}, {0, 14.1F, 0});
        // Another copy is pulled back, narrowed, and lengthened to half a metre from the near bank.
        user.key(Qt::CTRL | Qt::Key_D);
        user.dragArrow({0, 14, -0.25F}, {0, -6.1F, 0});
        user.key(Qt::Key_R);
        user.dragBy({5, 8, -0.25F}, {-4, 0, 0});
        user.dragBy({-5, 8, -0.25F}, {4, 0, 0});
        user.dragBy({0, 5, -0.25F}, {0, -1.4F, 0});
        QVERIFY(user.says("The navigator finishes in"));
        picture(*user.view().window(), "editor");
        user.click("Solve");
        user.settle();
        QVERIFY(user.says("The solver finishes in"));
        picture(*user.view().window(), "editor-solved");

        const std::string text = user.saved(folder_ / "bridge");
        CHECK_HOLDS(text, "size = [10, 6, 0.5]\nposition = [0, 0, -0.25]");
        CHECK_HOLDS(text, "size = [10, 6, 0.5]\nposition = [0, 14, -0.25]");
        CHECK_HOLDS(text, "size = [2, 7.5, 0.5]\nposition = [0, 7.25, -0.25]");

        user.dragBy({0, 3.5F, -0.25F}, {0, 7, 0});
        QVERIFY(user.says("The navigator does not finish"));
        user.key(QKeySequence::Undo);
        QCOMPARE(user.saved(), text);
    }

    void savingKeepsCommentsOrderAndExpressions() {
        EditorDriver user({folder_.write("banks.toml", annotated)});
        user.click("Edit banks");
        user.clickAt({3, 11, 0});
        user.dragArrow({0, 9, -0.25F}, {0, 1.5F, 0});
        QCOMPARE(user.saved(), replaced(annotated, "\"8 + gap\", -0.25", "\"8 + gap + 1.5\", -0.25"));
        user.dragArrow({0, 10.5F, -0.25F}, {0, -1.5F, 0});
        QCOMPARE(user.saved(), annotated);

        user.key(Qt::Key_Delete);
        QCOMPARE(user.saved(), annotated.substr(0, annotated.find("\n# The far one")));
    }

    void aFaceSnapsToAnothersThatIsOffTheGrid() {
        EditorDriver user(
            {folder_.write("odd.toml", replaced(annotated, "[0, 0, -0.25]", "[0, 0.17, -0.25]"))});
        user.click("Edit odd");
        user.clickAt({3, 11, 0});
        user.dragArrow({0, 9, -0.25F}, {0, -0.95F, 0});
        CHECK_HOLDS(user.saved(), "\"8 + gap - 0.83\"");
    }

    void aBoxSelectsShiftAddsAndARingTurnsAll() {
        EditorDriver user({folder_.write("turned.toml", replaced(annotated, "\"8 + gap\"", "10"))});
        user.click("Edit turned");
        user.settle();
        user.key(Qt::Key_7);
        const auto& parts = user.find<QListWidget>("Parts");
        user.drag(user.view(), {user.placeOf({-3, 13, 0}), user.placeOf({3, 7, 0})});
        QCOMPARE(parts.selectedItems().size(), 2); // the far bank and the goal
        user.clickAt({3, -3, 0}, Qt::ShiftModifier);
        QCOMPARE(parts.selectedItems().size(), 3);
        picture(*user.view().window(), "editor-top");

        user.key(Qt::Key_E);
        const QPointF centre = user.placeOf({0, 5, 0.15F});
        user.drag(user.view(),
                  {centre + QPointF(80, 0), centre + QPointF(60, -60), centre + QPointF(2, -80)});
        const std::string text = user.saved();
        CHECK_HOLDS(text, "position = [5, 5, -0.25]\nrotation = [0, 0, 90]");
        CHECK_HOLDS(text, "position = [-5, 5, 0.4]");

        user.key(QKeySequence::Cut);
        QCOMPARE(parts.count(), 1);
        user.key(QKeySequence::Paste);
        QCOMPARE(parts.count(), 4);
    }

    void fieldsTakeExpressionsAndMakeVariables() {
        EditorDriver user({folder_.write("fields.toml", annotated)});
        user.click("Edit fields");
        user.clickAt({3, 11, 0});
        user.type("Size X", "2 *");
        QVERIFY(user.says("Size X: it is no expression"));
        user.type("Size Y", "length");
        user.click("Make It");
        user.settle();
        user.pick("Face", "Front, −Y");
        user.type("Face at", "4 + gap");
        user.find<QSlider>("Slider of gap").setValue(25);
        const std::string text = user.saved();
        CHECK_HOLDS(text, "variable.gap = { default = 2.5, min = 0, max = 3, unit = \"m\" }\nvariable.length "
                          "= { default = 8,");
        CHECK_HOLDS(text, "\"4 + gap + length / 2\", -0.25] # it follows the gap");
        CHECK_NEAR(user.view().viewState().replays->bounds().max.y, 4 + 2.5 + 8, 1e-4);
    }

    void aMeshBecomesAStage() {
        // Plains, in centimetres and with Z up, neither of which an OBJ file can say.
        EditorDriver user({folder_.write(
            "meshes/floor.obj", "v -500 -300 0\nv 500 -300 0\nv 500 1800 0\nv -500 1800 0\nf 1 2 3 4\n")});
        QVERIFY(user.says("was a scale of 0.01 meant?") && user.says("no goal yet"));
        user.find<QListWidget>("Parts").setCurrentRow(1);
        user.pick("Up axis", "z");
        for (const char* axis : {"X", "Y", "Z"}) {
            user.type(QString("Scale ") + axis, "1/100");
        }
        user.settle();
        QVERIFY(!user.says("scale of") && user.says("inside a solid"));

        user.view().setFocus();
        user.key(Qt::Key_Home);
        user.dragBy({0, 0, 0}, {1, 0, 0.4F}); // the start comes to rest on the ground
        user.choose("Goal", "Add");
        user.settle();
        user.dragBy(user.positionOf("Position"), QVector3D(1, 14, 0.4F) - user.positionOf("Position"));
        QVERIFY(!user.says("inside a solid") && !user.says("no goal yet"));

        user.choose("Sliding Platform", "Add");
        user.type("Position X", "-4");
        user.settle();
        const QVector3D home = user.positionOf("Position");
        user.dragBy(home + QVector3D(0, 6, 0), {0, 2, 0});
        picture(*user.view().window(), "editor-path");

        const std::string text = user.saved(folder_ / "own");
        CHECK_HOLDS(text, "mesh = \"meshes/floor.obj\"");
        CHECK_HOLDS(text, "start = [1, 0, 0.4]");
        CHECK_HOLDS(text, "{ offset = [0, 8, 0], seconds = 3 }");
        QCOMPARE(simulate(*loadStage(folder_ / "own.toml", worlds()).stage, {"straight"}).outcome, "goal");
        QCOMPARE(user.models.document.experiment().stages.back().file, folder_ / "own.toml");
    }

    void waypointsAreLaidByAddingAndDragging() {
        EditorDriver user;
        user.click("Edit plains");
        for (const QVector3D point : {QVector3D(3, 3, 0.4F), QVector3D(3, 12, 0.4F)}) {
            user.settle();
            user.choose("Waypoint", "Add");
            user.settle();
            user.dragBy(user.positionOf("Position"), point - user.positionOf("Position"));
        }
        user.type("Name", "w1x"); // by way of the other's name
        CHECK_HOLDS(user.saved(folder_ / "laid"), "from = \"w1\"\nto = \"w1x\"");
        const Played run =
            play(loadStage(folder_ / "laid.toml", worlds()), {"navigator", {{"planner", "waypoints"}}});
        QCOMPARE(run.result.outcome, "goal");
        QVERIFY(run.at(run.recording.lastFrame / 2).x > 1.5);
    }

    void aLevelIsABase() {
        EditorDriver user({"/usr/share/games/neverball/map-easy/easy.sol"});
        user.click("Edit easy");
        user.settle();
        user.choose("Ramp", "Add");
        user.settle();
        picture(*user.view().window(), "editor-level");
        CHECK_HOLDS(user.saved(folder_ / "based"),
                    "base = \"/usr/share/games/neverball/map-easy/easy.sol\"\n\n[[body]]\nshape = \"ramp\"");
    }

    void aBoardIsPainted() {
        EditorDriver user;
        user.choose("New Board");
        user.click("Rock");
        user.dragBy({3.5F, 7.5F, 0}, {3, 0, 0});
        user.click("Tree");
        user.clickAt({0.5F, 0.5F, 0});
        user.pick("Type of new units", "archer");
        user.clickAt({1.5F, 1.5F, 0});
        user.click("Select");
        user.dragBy({8.5F, 3.5F, 0}, {1, 2, 0});
        picture(*user.view().window(), "editor-board");
        const std::string text = user.saved(folder_ / "board");
        CHECK_HOLDS(text, "map = [\n    \"...####...\",");
        CHECK_HOLDS(text, "\"T.........\",\n]");
        CHECK_HOLDS(text,
                    "position = [10, 3] },\n    { team = 1, type = \"archer\", position = [2, 7] },\n]");
        QCOMPARE(user.models.document.world().info().name, "tactics");
    }

    void aBuiltInStageIsSavedWithItsMeshAndClosingAsks() {
        Driver user;
        user.click("Edit diamond");
        user.settle();
        user.type("Falls out at Z", "-5");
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
