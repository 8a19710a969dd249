// Usage: xvfb-run -s '-screen 0 1920x1080x24' window_benchmark [--quick]
// How the window answers: during a sweep, at a click, at rest, and, unless it is to be quick, with a million
// runs.
#include "tests/benchmarks/measure.h"
#include "tests/support/editor_driver.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "ui/base/strings.h"

#include <sys/resource.h>

#include <QElapsedTimer>
#include <QEventLoop>
#include <QTest>
#include <iostream>

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

/// In a real event loop, which sleeps when it can.
void rest(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

void measureSweep(Driver& user) {
    QElapsedTimer sinceTick;
    qint64 longest = 0;
    QTimer ticker;
    QObject::connect(&ticker, &QTimer::timeout, [&] { longest = std::max(longest, sinceTick.restart()); });
    sinceTick.start();
    ticker.start(2);
    user.click("Run");
    for (int turn = 1; user.models.sweeper.state() != ui::Sweeper::State::Idle; ++turn) {
        rest(2000);
        user.figures().setCurrentIndex(turn % std::max(user.figures().count(), 1)); // each kind has its turn
    }
    user.figures().showFigure(0);
    user.settle();
    report("longest stall during the weight study's sweep", static_cast<double>(longest), 100, "ms");
}

/// In ms, from choosing a run until its replay is painted.
double delayOf(Driver& user, const std::function<void()>& choose) {
    const auto before = user.scene().viewState().replays;
    bool shown = false;
    const QObject context;
    QObject::connect(&user.scene(), &ui::SceneView::painted, &context,
                     [&] { shown = user.scene().viewState().replays != before; });
    const double seconds = secondsFor([&] {
        choose();
        waitUntil([&] { return shown; }, "the replay");
    });
    rest(100);
    return 1000 * seconds;
}

void measureClicks(Driver& user) {
    std::vector<double> delays;
    for (std::int64_t click = 0; click < 30; ++click) {
        const QPointF mark = user.markOf(click % 3 * 5153 + 150 * click + 1); // each on another stage
        delays.push_back(delayOf(user, [&] { user.click(user.page().view(), mark); }));
    }
    report("from a click to its replay, the first", delays.front(), 150, "ms");
    report("  the median of 30", medianOf(delays), 150, "ms");
    report("  the longest of the others", *std::max_element(delays.begin() + 1, delays.end()), 150, "ms");
}

void measureRest(Driver& user) {
    user.models.replay.playback().setPlaying(false);
    rest(500);
    const std::clock_t start = std::clock();
    const double seconds = secondsFor([] { rest(5000); });
    report("share of a core at rest",
           100.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / seconds, 5, "%");
}

void measureLevelClicks() {
    const Folder folder;
    Names levels;
    for (const char* level :
         {"easy/easy", "medium/locks", "hard/gaps", "fwp/adventure", "mym/snow", "tones/city"}) {
        levels.push_back(fmt::format("'/usr/share/games/neverball/map-{}.sol'", level));
    }
    Driver user(
        {folder.write("e.toml", "stages = [" + joined(levels) +
                                    "]\nrepeats = 2\nset.max_frames = 600\nagent = [{ kind = 'blend' }]")});
    user.sweep();
    std::array<std::vector<double>, 2> delays;
    for (std::int64_t run = 1; run <= 2 * std::ssize(levels); ++run) {
        delays.at(run % 2).push_back(delayOf(user, [&] { user.models.workspace.select({{0, run}}); }));
    }
    report("  on Neverball's levels, the first on each, median", medianOf(delays[1]), 150, "ms");
    report("  the second on each, median", medianOf(delays[0]), 150, "ms");
}

void measureDrag() {
    constexpr int side = 224; // 100,352 triangles
    std::string mesh;
    for (int vertex = 0; vertex < (side + 1) * (side + 1); ++vertex) {
        const auto [y, x] = std::div(vertex, side + 1);
        mesh += fmt::format("v {} {} {}\n", x / 5.0, y / 5.0, 0.2 * std::sin(x / 9.0) * std::sin(y / 9.0));
        if (x > 0 && y > 0) {
            mesh += fmt::format("f {} {} {} {}\n", vertex - side - 1, vertex - side, vertex + 1, vertex);
        }
    }
    const Folder folder;
    folder.write("hills.obj", mesh);
    EditorDriver user({folder.write("hills.toml", "start = [2, 2, 0.7]\ngoal = [{ position = [40, 40, 0.5] "
                                                  "}]\nbody = [{ mesh = 'hills.obj', up = 'z' }]")});
    user.click("Edit hills");
    user.clickAt({30, 10, 0});
    const auto framesPerSecond = [&](QVector3D from, Qt::KeyboardModifiers modifiers) {
        constexpr int moves = 60;
        QWindow* window = user.view().window()->windowHandle();
        const QPoint start = user.view().mapTo(user.view().window(), user.placeOf(from)).toPoint();
        QTest::mousePress(window, Qt::LeftButton, modifiers, start);
        const double seconds = secondsFor([&] {
            for (int move = 1; move <= moves; ++move) {
                QTest::mouseMove(window, start + QPoint(5 + move, 0));
                user.view().repaint();
            }
        });
        user.press(Qt::Key_Escape);
        QTest::mouseRelease(window, Qt::LeftButton, modifiers, start);
        return moves / seconds;
    };
    const double body = framesPerSecond({30, 10, 0}, {});
    const double goal = framesPerSecond({40, 40, 0.5F}, {});
    const double orbit = framesPerSecond({30, 10, 0}, Qt::AltModifier);
    fmt::print("frames a second on 100,352 triangles: dragging them {:.0f}, dragging the goal over them "
               "{:.0f}, orbiting {:.0f}; {:.1f} times\n",
               body, goal, orbit, std::min(body, goal) / orbit);
}

void measureMillion() {
    const Folder folder;
    outputOf({"sweep", "three-heuristics", "--repeats", "65", "--set", "max_frames=2", "--set",
              "start_jitter=0.5", "-o", folder / "m.tiltlab"});
    Driver user;
    report("opening 1,004,835 runs", secondsFor([&] {
               user.window.start({ui::qs(folder / "m.tiltlab")});
               waitUntil([&] { return user.figures().overview().isVisible(); }, "the overview");
               user.figures().showFigure(0);
               waitUntil([&] { return user.page().view().showsMarks(); }, "the figure");
           }),
           3, "s");
    report("  storing a star at once", secondsFor([&] {
               user.models.workspace.studies().front()->changeNotebook({{1}});
               waitUntil([&] { return !StudyReader(folder / "m.tiltlab").notebook().empty(); }, "the star");
           }),
           1, "s");
    fmt::print("  the check for damage, meanwhile: {:.1f} s\n", secondsFor([&] { user.settle(); }));
    for (int tab = 0; tab < 2; ++tab) {
        user.figures().showFigure(tab);
        user.settle();
        report("  changing the metric of " + user.figures().tabText(tab + 1).toStdString(), secondsFor([&] {
                   user.pick("Metric", "closest");
                   user.settle();
               }),
               1, "s");
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    report("  the most memory so far", static_cast<double>(usage.ru_maxrss) * 1024 / 1e6, 1000, "MB");
}

} // namespace

int main(int argc, char** /*argv*/) try {
    return inApplication([argc] {
        {
            Driver user;
            measureSweep(user);
            measureClicks(user);
            measureRest(user);
        }
        measureLevelClicks();
        measureDrag();
        if (argc == 1) {
            measureMillion();
        }
        return 0;
    });
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
