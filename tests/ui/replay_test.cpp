// The replay, judged by its pixels on the X server, and its two fallbacks.
#include "tests/support/checks.h"
#include "tests/support/driver.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"
#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/scene/time_views.h"

#include <QSlider>

namespace replay_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

int countPixels(const QImage& image, const std::function<bool(QColor)>& wanted, QPointF* centre = nullptr) {
    int count = 0;
    QPointF sum;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (wanted(image.pixelColor(x, y))) {
                ++count;
                sum += QPointF(x, y);
            }
        }
    }
    if (centre != nullptr) {
        *centre = sum / std::max(count, 1);
    }
    return count;
}

bool isBall(QColor colour) {
    return colour.hue() >= 20 && colour.hue() <= 32 && colour.saturation() > 200;
}

bool isGround(QColor colour) {
    return colour.hue() > 195 && colour.hue() < 225 && colour.saturation() < 60 && colour.value() > 70 &&
           colour.value() < 225;
}

Environment display() {
    return {{"DISPLAY", qgetenv("DISPLAY").toStdString()}};
}

} // namespace

class ReplayTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string study_ = folder_ / "s.tiltlab";
    static constexpr std::int64_t straightOnPlains = 67;

    static void play(Driver& user, std::int64_t run) {
        user.models.workspace.select({{0, run}});
        user.settle();
    }

    /// Scrubs, and checks that the stage is there, and the ball where the camera should see it.
    static void checkPixels(Driver& user) {
        user.choose("Control"); // its arrow has the ball's colour
        std::vector<QPointF> places;
        for (const double fraction : {0.1, 0.8}) {
            QWidget& timeline = user.find("Timeline");
            user.click(timeline, QPointF(timeline.width() * fraction, 12));
            const QImage pixels = user.pixelsOf(user.scene());
            const ui::ViewState& viewState = user.scene().viewState();
            CHECK_NEAR(viewState.frame, fraction * viewState.replays->lastFrame(), 6);
            QVERIFY(countPixels(pixels, isGround) > pixels.width() * pixels.height() / 10);
            QVERIFY(countPixels(pixels, isBall, &places.emplace_back()) > 10);
            const QPointF expected =
                ui::Projection(viewState, pixels.size())
                    .toPicture(ui::toVector(viewState.replays->focus().at(viewState.frame).position))
                    .value();
            CHECK_NEAR(QLineF(places.back(), expected).length(), 0, 5);
        }
        QVERIFY(QLineF(places[0], places[1]).length() > 40);
    }

private slots:
    void initTestCase() { sweepInto(study_, weightStudy(0.1)); }

    void theViewShowsTheStageAndABallThatMoves() {
        Driver user({study_});
        QCOMPARE(countPixels(user.pixelsOf(user.scene()), isBall), 0);
        play(user, straightOnPlains);
        checkPixels(user);
        QVERIFY(user.scene().renderer().isSolid());
    }

    void theFirstPictureOfEachStageIsWhole() {
        Driver user({study_});
        for (const std::int64_t run : {30, 100, 170, 31}) {
            play(user, run);
            user.models.replay.playback().step(0);
            const ui::ViewState viewState = user.scene().viewState();
            const QImage first =
                user.scene().renderer().render(viewState, {300, static_cast<int>(200 + run)}, 1);
            QCOMPARE(user.scene().renderer().render(viewState, first.size(), 1), first);
            QVERIFY(countPixels(first, isGround) > 3000);
        }
    }

    void itPlaysPausesStepsAndLoops() {
        Driver user({study_});
        play(user, straightOnPlains);
        const ui::Playback& playback = user.models.replay.playback();
        user.pick("Speed", "8×");
        waitUntil([&] { return !playback.playing(); }, "the end");
        QCOMPARE(playback.frame(), playback.lastFrame());
        user.click("Step Back");
        user.press(Qt::Key_Comma);
        QCOMPARE(playback.frame(), playback.lastFrame() - 2);
        user.click("Loop");
        user.click("Play");
        waitUntil([&] { return playback.frame() < playback.lastFrame() - 2; }, "the loop");
        user.click(user.scene());
        user.press(Qt::Key_Space);
        QVERIFY(!playback.playing());
        QCOMPARE(user.find<ui::Timeline>("Timeline").events().back().text, "Reaches the goal");
    }

    void camerasOrbitFollowAndLookDown() {
        Driver user({study_});
        play(user, straightOnPlains);
        user.models.replay.playback().step(100);
        const QImage before = user.pixelsOf(user.scene());
        user.drag(user.scene(), QList<QPointF>{{50, 80}, {150, 90}});
        QVERIFY(user.pixelsOf(user.scene()) != before);

        user.choose("Control");
        user.pick("Camera", "Follow");
        QPointF ball;
        countPixels(user.pixelsOf(user.scene()), isBall, &ball);
        CHECK_NEAR(QLineF(ball, user.scene().rect().center()).length(), 0, 6);
        user.pick("Camera", "Top");
        countPixels(user.pixelsOf(user.scene()), isBall, &ball);
        CHECK_NEAR(ball.x(), user.scene().width() / 2.0, 4); // straight keeps to the middle
    }

    void aLayerShowsWhenItIsSwitchedOn() {
        Driver user({study_});
        play(user, straightOnPlains);
        user.models.replay.playback().step(120);
        const auto arrow = [&] {
            return countPixels(user.pixelsOf(user.scene()), [](QColor colour) {
                return std::abs(colour.hue() - ui::seriesColour(5).hue()) < 4 && colour.saturation() > 90;
            });
        };
        user.choose("Control"); // on a straight path its arrow would cover the other
        QCOMPARE(arrow(), 0);
        user.choose("Velocity");
        QVERIFY(arrow() > 10);
    }

    void slidersSimulateAgainAndWeightsKeepTheirSum() {
        Driver user({study_});
        play(user, 100);
        user.click("Try Its Values");
        const Settings before = user.models.replay.lead().spec.settings;
        user.find<QSlider>("w1 slider").setFocus();
        user.press(Qt::Key_PageUp);
        user.settle();
        const ui::LeadRun& trial = user.models.replay.lead();
        const auto weight = [&](const char* name) { return std::get<double>(trial.spec.settings.at(name)); };
        CHECK_NEAR(weight("w1"), std::get<double>(before.at("w1")) + 0.1, 1e-9);
        CHECK_NEAR(weight("w1") + weight("w2") + weight("w3"), 1, 1e-9);
        Recording expected;
        simulate(*trial.stage.stage, trial.spec, &expected);
        QVERIFY(!trial.id && user.scene().viewState().frame == expected.lastFrame);
        QVERIFY(user.scene().viewState().replays->focus().poses.back().position ==
                expected.motions[0].poses.back().position);
    }

    void aHashThatDiffersIsSaidAndTheTrackPlays() {
        const std::string altered = folder_.write("altered.tiltlab", bytesOf(study_));
        alter(altered, "UPDATE results SET c20 = '0000000000000000'");
        Driver user({altered});
        play(user, straightOnPlains);
        QVERIFY(user.says("comes out differently") && user.says("stored track"));
        QPointF start;
        QPointF end;
        user.models.replay.playback().step(-1000);
        countPixels(user.pixelsOf(user.scene()), isBall, &start);
        user.models.replay.playback().step(150);
        countPixels(user.pixelsOf(user.scene()), isBall, &end);
        QVERIFY(QLineF(start, end).length() > 40);
        QCOMPARE(test::tiltlab({"replay", altered, "1", "--trace", "-"}).status, 1);
    }

    void withoutOpenGlItIsDrawnFromAbove() {
        if (!qEnvironmentVariableIsSet("QT_XCB_GL_INTEGRATION")) { // Qt reads this as it starts
            Environment flat = display();
            flat["QT_XCB_GL_INTEGRATION"] = "none";
            const Ran ran = execute(QCoreApplication::applicationFilePath().toStdString(),
                                    {"ui/replay", QTest::currentTestFunction()}, flat);
            QVERIFY2(ran.status == 0, ran.out.c_str());
            return;
        }
        Driver user({study_});
        play(user, straightOnPlains);

        QVERIFY(!user.scene().renderer().isSolid() && user.says("Without OpenGL"));
        checkPixels(user);
    }

    void aPictureHasAnySizeFromTheCommandAndTheMenu() {
        const std::string file = folder_ / "run.png";
        outputOf({"replay", study_, "67", "-o", file, "--width", "2501", "--height", "333"}, display());
        QCOMPARE(QImage(ui::qs(file)).size(), QSize(2501, 333));
        QVERIFY(countPixels(QImage(ui::qs(file)), isBall) > 10);
        CHECK_HOLDS(test::tiltlab({"replay", study_, "67", "-o", file}).err, "drawn from above");

        Driver user({study_});
        play(user, straightOnPlains);
        user.expect([&](QDialog& dialog) {
            user.type("Width", "640");
            dialog.accept();
        });
        user.expectFile(folder_ / "menu");
        user.choose("Export Picture or Film…");
        QCOMPARE(QImage(ui::qs(folder_ / "menu.png")).size(), QSize(640, 720));
    }

    void aFilmLastsAsLongAsTheRunOrSaysThatFfmpegIsMissing() {
        const Names arguments{"replay", study_, "67", "-o", folder_ / "run.mp4", "--width", "321"};
        Environment bare = display();
        bare["PATH"] = folder_.path();
        CHECK_HOLDS(test::tiltlab(arguments, bare).err, "needs ffmpeg, which is not installed");
        outputOf(arguments, display());
        const Ran probed =
            execute("ffprobe", {"-show_entries", "format=duration", "-of", "csv=p=0", folder_ / "run.mp4"});
        CHECK_NEAR(std::stod(probed.out), 184.0 / 60, 0.1);
    }
};

TILTLAB_TEST(ReplayTest)

} // namespace replay_test

#include "replay_test.moc"
