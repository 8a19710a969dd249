// A supervisor opens a student's study without any of the student's files.
#include "core/study/study_reader.h"
#include "tests/support/checks.h"
#include "tests/support/driver.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"
#include "ui/base/manual_view.h"
#include "ui/base/strings.h"
#include "ui/editor/code_view.h"
#include "ui/scene/annotations.h"
#include "ui/scene/series_view.h"
#include "ui/share/redactor.h"

#include <QDockWidget>
#include <QListWidget>
#include <QScrollArea>
#include <QSettings>
#include <QTableView>

namespace supervisor_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

void showTab(Driver& user, int index) {
    QTabBar& tabs = *user.find<QTabWidget>("Details of the run").tabBar();
    user.click(tabs, tabs.tabRect(index).center());
}

} // namespace

class SupervisorTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string study_ = folder_ / "s.tiltlab";

private slots:
    void initTestCase() {
        const Folder students;
        const std::string stage =
            students.write("own.toml", "start = [0, 0, 0.4]\ngoal = [{ position = [0, 14, 0.4] }]\n"
                                       "body = [{ shape = 'box', size = [8, 20, 1], position = [0, 7, -0.5] "
                                       "}]\ncoin = [{ position = [0, 6, 0.4] }]");
        const std::string script = students.write(
            "mine.lua", "local brake = parameter { name = 'brake', default = 0, min = 0, max = 1 }\n"
                        "function control(ball) return toward_goal() * (1 - brake) end");
        sweepInto(study_, fmt::format("name = 'Braking'\nauthor = 'Ada'\ndescription = 'Does <b>braking</b> "
                                      "help?'\nstages = ['{}']\nrepeats = 6\n"
                                      "set.start_jitter = 0.3\n[[agent]]\nkind = 'script'\nfile = "
                                      "'{}'\nsweep.brake = [0, 0.3, 0.6]\n"
                                      "[[agent]]\nkind = 'navigator'",
                                      stage, script));
        outputOf({"plot", study_, "--kind", "line", "--x", "brake", "--metric", "frames", "--save"});
        outputOf({"note", study_, "It takes the coin here", "--run", "2", "--frame", "40", "--star",
                  "--author", "Ada"});
    }

    void itOpensOnAnOverviewWhoseNotesLeadToTheirFrames() {
        Driver user({study_});
        QVERIFY(user.openedOnOverview);
        user.figures().setCurrentIndex(0);
        user.settle();
        for (const char* words : {"Does <b>braking</b> help?", "By Ada, 20", "Brake: 0, 0.3 and 0.6",
                                  "100% end in", "It takes the coin here"}) {
            QVERIFY2(user.says(words), words);
        }
        user.click("Run 2");
        user.settle();
        QCOMPARE(user.models.replay.lead().id.value_or(RunId()).run, 2);
        QCOMPARE(user.models.replay.playback().frame(), 40);
    }

    void embeddedFilesOpenWithoutTheAuthors() {
        for (const auto& [button, words] : {std::pair("Open mine.lua", "1 - brake"),
                                            {"Open own.toml", "coin = "},
                                            {"Edit the file of script", "1 - brake"}}) {
            Driver user({study_});
            user.figures().setCurrentIndex(0);
            user.settle();
            user.click(button);
            CHECK_HOLDS(user.find<ui::CodeView>("Text").toPlainText().toStdString(), words);
        }
    }

    void notesAreSignedAndBelongToARunAFigureOrTheStudy() {
        {
            Driver user({study_});
            QSettings().setValue("name", "Sam");
            user.click("Notes on the figure");
            user.type("A note on this figure", "Why so flat?");
            user.models.workspace.select({{0, 3}}, 25);
            user.settle();
            user.choose("Write a Note");
            user.click(user.find("At this frame"), QPointF(8, 10));
            user.type("A note on this run", "One\rTwo");
            user.figures().setCurrentIndex(0);
            user.type("A note on the study", "Good");
            user.window.close();
        }
        const std::vector<Note> notes = StudyReader(study_).notebook().notes;
        QCOMPARE(notes.size(), 4U);
        QVERIFY(notes[1].figure > 0 &&
                notes[1].figure == readFigure(StudyReader(study_).figures().at(0)).value_or(FigureSpec()).id);
        QVERIFY((notes[2] == Note{"One\nTwo", 3, 25, 0, "Sam", notes[2].time}) && notes[2].time > 0);
        QVERIFY((notes[3] == Note{"Good", 0, {}, 0, "Sam", notes[3].time}));
    }

    void aGhostHasTheLeadsSeedAndIsNamedByWhatDiffers() {
        Driver user({study_});
        user.models.workspace.select({{0, 5}});
        user.click(user.page().view(), user.markOf(13), Qt::ControlModifier);
        user.settle();
        QVERIFY((user.models.workspace.selection() == std::vector<RunId>{{0, 5}, {0, 17}}));
        CHECK_HOLDS(ui::legendText(*user.models.replay.playback().replays(), 1).toStdString(),
                    "brake 0.6: goal, parts at");
        QCOMPARE(user.find<ui::SeriesView>("Time series").strips().at(0).curves.back().run, 1U);
        showTab(user, 3);
        const QAbstractItemModel& sides = *user.find<QTableView>("Side by side").model();
        QCOMPARE(sides.index(0, 0).data().toString() + sides.index(0, 2).data().toString(), "Brake0.6");

        showTab(user, 1);
        auto& events = user.find<QListWidget>("Events");
        const QListWidgetItem* coin = events.findItems("coin", Qt::MatchContains).at(0);
        user.click(*events.viewport(), events.visualItemRect(coin).center());
        QCOMPARE(user.models.replay.playback().frame(), coin->text().section('\t', 0, 0).toInt());
    }

    void starredRunsAreMarkedAmongTheOthers() {
        Driver user({study_});
        user.choose("Only Starred Runs");
        user.settle();
        QCOMPARE(user.find<QTableView>("Runs").model()->rowCount(), 1);
        QCOMPARE(user.page().view().starredMarks().size(), 1U);
        QCOMPARE(user.page().view().chart()->rows.size(), 18U);
    }

    void oneKeyLetsAPanelFillTheWindow() {
        Driver user({study_});
        user.models.workspace.select({{0, 20}}, 100);
        user.settle();
        // Not the view's own size, which changes a moment later, when the timeline has made room for states.
        const QList<QDockWidget*> docks = user.window.findChildren<QDockWidget*>();
        const QDockWidget* replay = *std::ranges::find_if(
            docks, [&](const QDockWidget* dock) { return dock->isAncestorOf(&user.scene()); });
        const QSize usual = replay->size();
        user.click(user.scene());
        user.press(Qt::Key_F11);
        waitUntil([&] { return user.scene().width() > 0.95 * user.window.width(); }, "the replay to grow");
        QVERIFY(user.find<ui::Timeline>("Timeline").states() != nullptr);
        user.press(Qt::Key_F11);
        waitUntil([&] { return replay->size() == usual; }, "the others to return");
    }

    void everyExampleFitsTheWidthOfItsPanel() {
        for (const std::string& example : builtInExperiments()) {
            Driver user({example});
            QTest::qWait(20);
            const QList<QScrollArea*> areas = user.window.findChildren<QScrollArea*>();
            const QWidget* seed = &user.find("Seed");
            const QScrollArea* panel = *std::ranges::find_if(
                areas, [&](const QScrollArea* area) { return area->isAncestorOf(seed); });
            QVERIFY2(panel->widget()->width() <= panel->viewport()->width(), example.c_str());
        }
    }

    void noTwoCommandsShareAKey() {
        const Driver user({study_});
        QMap<QKeySequence, QString> taken;
        for (const QAction* action : user.window.findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys), qPrintable(taken.value(keys) + " and " + action->text()));
                taken[keys] = action->text();
            }
        }
        QVERIFY(taken.size() > 30);
    }

    void f1OpensThePanelsPageAndTheManualIsSearched() {
        Driver user({study_});
        user.choose("Summary");
        user.press(Qt::Key_F1);
        auto& manual = user.find<ui::ManualView>("Manual");
        QVERIFY(manual.toPlainText().startsWith("Statistics"));
        user.type("Search the manual", "damping tilt student\r");
        QVERIFY(manual.toPlainText().startsWith("A tour") && !manual.extraSelections().isEmpty());
    }

    void everyPanelsPageIsInTheManual() {
        const Driver user;
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            const QString link = widget->property("manualPage").toString();
            const QString text =
                link.isEmpty() ? QString()
                               : ui::qs(bytesOf(sourceFile("docs/" + link.section('#', 0, 0).toStdString())));
            QVERIFY2(link.isEmpty() ||
                         ui::ManualView::anchorOf(text.split('\n').join(' '))
                             .contains("--" + link.section('#', 1) + "-") ||
                         (!link.contains('#') && !text.isEmpty()),
                     qPrintable(link));
        }
    }

    void shareWritesThePage() {
        Driver user({study_});
        user.expectMessage("OK");
        user.expectFile(folder_ / "s.html");
        user.choose("Share…");
        user.settle();
        CHECK_HOLDS(bytesOf(folder_ / "s.html"), "Does &lt;b&gt;braking");
    }

    void aPageKeepsFilesNamesButNoFolders() {
        const ui::Redactor redact({"Ada King"});
        QCOMPARE(redact(R"(file = "/home/a b/x.lua" or '../up/y.obj', /tmp/z/w.lua:3: ~/q/r.toml)"),
                 R"(file = "x.lua" or 'y.obj', w.lua:3: r.toml)");
        QCOMPARE(redact("a / b, 1/2/3, m/s, https://example.org/a/b, meshes/a.obj"),
                 "a / b, 1/2/3, m/s, https://example.org/a/b, meshes/a.obj");
        QCOMPARE(redact("Ada King's, by KING; adaptive braking"), "[name]'s, by [name]; adaptive braking");
    }

    void aFilmHasItsRangeSpeedAndColourTags() {
        outputOf({"replay", study_, "1", "--from", "30", "--to", "90", "--speed", "0.5", "--title", "Braking",
                  "--clock", "--width", "320", "-o", folder_ / "f.mp4"});
        const std::string stream = execute("ffprobe", {"-show_streams", folder_ / "f.mp4"}).out;
        for (const char* fact :
             {"nb_frames=61", "color_space=bt709", "color_primaries=bt709", "color_transfer=bt709"}) {
            CHECK_HOLDS(stream, fact);
        }
    }
};

TILTLAB_TEST(SupervisorTest)

} // namespace supervisor_test

#include "supervisor_test.moc"
