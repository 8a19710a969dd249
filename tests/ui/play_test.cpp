// A person plays, by real keys, clicks and a gamepad that SDL makes up, and the attempts become a study.
#include "core/study/study_reader.h"
#include "tests/support/checks.h"
#include "tests/support/driver.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "ui/base/strings.h"

#include <SDL2/SDL.h>

#include <QCheckBox>
#include <QListWidget>
#include <QThread>

namespace play_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const char* const lane = R"(start = [0, 0, 0.4]
goal = [{ position = [5, 0, 0.4], radius = 1.5 }]
body = [{ shape = "box", size = [14, 6, 0.5], position = [3, 0, -0.25] }]
)";

const char* const race = R"(stages = ["lane.toml"]
seed = 7
repeats = 3
measures = ["safety"]
set.start_jitter = 0.3
agent = [{ kind = "navigator" }]
)";

const char* const duel = R"(world = "tactics"
map = ["......", "..#...", "......"]
set = { first_team = "fixed" }
unit = [{ team = 1, type = "mage", position = [1, 1] }, { team = 1, type = "post", position = [1, 3] }, { team = 2, type = "post", position = [6, 1] }]
spell = [{ name = "fire", cost = 2, range = 3, area = 1, damage = 5 }]
unit_type = [{ name = "mage", hit_points = 9, move_points = 2, action_points = 2, spells = ["fire"] },
             { name = "post", hit_points = 9, move_points = 0, action_points = 0, spells = [] }]
)";

void useGallery(Driver& user, const QString& stage, const QString& button) {
    user.click("Add stages");
    auto& gallery = user.find<QListWidget>("Stages");
    gallery.setCurrentItem(gallery.findItems(stage, Qt::MatchExactly).at(0));
    user.click(button);
    user.settle();
}

ui::SceneView& game(Driver& user) {
    return user.find<ui::SceneView>("Game");
}

void start(Driver& user, const QString& button = "Start") {
    user.settle();
    user.click(button);
    user.settle();
}

void awaitEnd(Driver& user, int attempt) {
    waitUntil([&] { return user.says(QString("Attempt %1 is stored").arg(attempt)); }, "the attempt's end");
}

void holdKeyToTheEnd(Driver& user, Qt::Key key, int attempt) {
    QTest::keyPress(game(user).window()->windowHandle(), key);
    awaitEnd(user, attempt);
    QTest::keyRelease(game(user).window()->windowHandle(), key);
}

/// Closes the game, and gives its study.
Path finish(Driver& user) {
    game(user).window()->close();
    user.settle();
    return user.models.workspace.snapshot().paths.back();
}

bool verifies(const Path& study) {
    return test::tiltlab({"verify", study.string()}).status == 0;
}

} // namespace

class PlayTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string experiment_;

private slots:
    void initTestCase() {
        folder_.write("lane.toml", lane);
        experiment_ = folder_.write("race.toml", race);
    }

    void attemptsMeetTheAgentsSeedsAndAreRankedBesideThem() {
        Driver user({experiment_});
        user.sweep();
        const Path agents = user.models.workspace.snapshot().paths.front();
        user.choose("Play It Yourself", "Actions of lane");
        user.type("Your name", "=Ann");
        start(user);
        holdKeyToTheEnd(user, Qt::Key_Up, 1); // the camera looks toward the goal, along x
        // It is whole on the disk while the window is still open, as after a kill.
        QVERIFY(verifies(ui::Sweeper::folder() / "ann-on-lane.tiltlab"));

        start(user, "Play Again");
        QWindow* window = game(user).window()->windowHandle();
        QTest::mousePress(window, Qt::LeftButton, {}, {400, 400});
        QTest::mouseMove(window, {400, 300});
        awaitEnd(user, 2);
        QTest::mouseRelease(window, Qt::LeftButton, {}, {400, 300});

        start(user, "Play Again");
        waitUntil([&] { return game(user).viewState().frame > 5; }, "the countdown");
        user.press(Qt::Key_Escape);
        awaitEnd(user, 3);

        const Path own = finish(user);
        QVERIFY(verifies(own));
        for (int run = 1; const char* outcome : {"goal", "goal", "out_of_controls"}) {
            const Settings row = StudyReader(own).row(run);
            QCOMPARE(toText(row.at("outcome")), outcome);
            QCOMPARE(toText(row.at("agent")), "=Ann");
            QVERIFY(row.at("seed") == StudyReader(agents).row(run++).at("seed") &&
                    !isMissing(row.at("mean_speed")));
        }
        QCOMPARE(user.models.workspace.snapshot().table->size(), 6);
        CHECK_HOLDS(test::tiltlab(
                        {"rank", agents.string(), own.string(), "--metric", "completed", "--over", "repeat"})
                        .out,
                    "=Ann");
    }

    void aSlowMachineSlowsTheGameAndChangesNoRun() {
        Driver user({experiment_});
        Names hashes;
        for (const unsigned long stall : {0UL, 120UL}) {
            user.choose("Play It Yourself", "Actions of lane");
            start(user);
            connect(&game(user), &ui::SceneView::painted, this, [stall] { QThread::msleep(stall); });
            holdKeyToTheEnd(user, Qt::Key_W, 1);
            hashes.push_back(toText(StudyReader(finish(user)).row(1).at("hash")));
        }
        QCOMPARE(hashes[0], hashes[1]);
    }

    void theGallerySolvesAStage() {
        Driver user;
        useGallery(user, "trap", "Solve");
        const ui::LeadRun& lead = user.models.replay.lead();
        QCOMPARE(lead.stageName + " " + lead.spec.agent + " " + toText(lead.values.at("outcome")),
                 "trap solver goal");
        picture(user.window, "solved");
    }

    void aGamepadTiltsAndHops() {
        Driver user;
        useGallery(user, "plains", "Play");
        user.pick("Ball class", "jumper");
        user.settle();
        const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                     SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
        SDL_Joystick* pad = SDL_JoystickOpen(device);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, 1);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
        user.find("Give Up");
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, 0);
        game(user).activateWindow();
        waitUntil([&] { return game(user).viewState().focusAt().y() > 1; }, "the ball to roll");
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
        waitUntil([&] { return game(user).viewState().focusAt().z() > 0.8; }, "the ball to hop");
        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(device);
        QCOMPARE(toText(StudyReader(finish(user)).row(1).at("class")), "jumper");
    }

    void aTakeOverGoesOnFromTheFrameWithTheRunAsAGhost() {
        Driver user({experiment_});
        user.sweep();
        const Path agents = user.models.workspace.snapshot().paths.front();
        user.models.workspace.select({{0, 2}}, 60);
        user.settle();
        const QVector3D there = user.scene().viewState().focusAt();
        user.choose("Take Over from Here");
        user.settle();
        QCOMPARE(game(user).viewState().frame, 60);
        QCOMPARE(game(user).viewState().focusAt(), there);
        start(user);
        QTest::keyPress(game(user).window()->windowHandle(), Qt::Key_Left);
        waitUntil([&] { return game(user).viewState().focusAt().y() > there.y() + 0.3; },
                  "the ball to swerve");
        picture(*game(user).window(), "play");
        QVERIFY(game(user).viewState().focusAt(1).y() < game(user).viewState().focusAt(0).y());
        const Path own = finish(user);
        QVERIFY(verifies(own) && StudyReader(own).row(1).at("seed") == StudyReader(agents).row(2).at("seed"));
        CHECK_HOLDS(toText(StudyReader(own).row(1).at("agent")), "after navigator from frame 60");
    }

    void aBattleIsWonByClicks() {
        Driver user({folder_.write("duel.toml", duel)});
        user.choose("Play It Yourself", "Actions of duel");
        user.settle();
        user.pick("The agent that plays team 2", "random");
        user.settle();
        user.click(user.find<QCheckBox>("post"), QPointF(8, 8));
        start(user);
        const auto order = [&](const QString& verb, QVector3D cell) {
            user.click(verb);
            const QPointF place = game(user).projection().toPicture(cell).value();
            QTest::mouseMove(game(user).window()->windowHandle(),
                             game(user).mapTo(game(user).window(), place).toPoint());
            picture(*game(user).window(), "battle");
            user.click(game(user), place);
        };
        order("Move", {4.5F, 2.5F, 0}); // out of reach, so nothing happens
        order("Move", {2.5F, 2.5F, 0});
        order("Cast fire", {5.5F, 2.5F, 0});
        user.click("End the turn");
        order("Cast fire", {4.5F, 2.5F, 0});
        awaitEnd(user, 1);
        const Path own = finish(user);
        QVERIFY(verifies(own));
        QCOMPARE(toText(StudyReader(own).row(1).at("outcome")), "win");
        CHECK_HOLDS(StudyReader(own).agentFiles().begin()->second, ",1,move 3 1\n");
    }
};

TILTLAB_TEST(PlayTest)

} // namespace play_test

#include "play_test.moc"
