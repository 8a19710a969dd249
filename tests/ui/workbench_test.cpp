// Editing an experiment, sweeping it, and the window's habits with files.
#include "core/study/study_reader.h"
#include "core/study/study_writer.h"
#include "tests/support/checks.h"
#include "tests/support/driver.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"
#include "ui/base/strings.h"

#include <QApplication>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QSlider>

namespace workbench_test {

using namespace tiltlab;
using namespace tiltlab::test;
using State = ui::Sweeper::State;

namespace {

void drop(Driver& user, const std::string& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(ui::qs(file))});
    QDragEnterEvent enter({700, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release({700, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(user.window.windowHandle(), &enter);
    QApplication::sendEvent(user.window.windowHandle(), &release);
    QTest::qWait(1);
    user.settle();
}

} // namespace

class WorkbenchTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string small_ = folder_.write("small.toml", weightStudy(0.25));

private slots:
    void aNumberFieldReadsAFractionAndDropsNoLetter() {
        Driver user({small_});
        for (const auto& [typed, meant] :
             std::vector<std::pair<QString, double>>{{"4/2", 2}, {"7x3", 7}, {"3,0", 3}}) {
            user.type("Repeats", typed);
            user.press(Qt::Key_Return);
            QVERIFY(user.find<QDoubleSpinBox>("Repeats").value() <= meant);
            QVERIFY(typed == "7x3" || user.find<QDoubleSpinBox>("Repeats").value() == meant);
        }
    }

    void theSecondClickOnRunDoesNotStopTheSweep() {
        Driver user({small_});
        QWidget& run = user.find("Run");
        const QPoint place = run.mapTo(&user.window, QPoint(run.width() * 3 / 4, run.height() / 2));
        QTest::mouseDClick(user.window.windowHandle(), Qt::LeftButton, {}, place);
        waitUntil([&] { return user.models.sweeper.state() == State::Idle; }, "the sweep's end");
        user.settle();
        QVERIFY(user.models.workspace.shownStudy() != nullptr &&
                user.models.workspace.shownStudy()->complete());
    }

    void workThatMustFinishDoesAndNoFailureIsSilent() {
        Driver user;
        ui::Job job("Counting");
        std::vector<int> done;
        for (const int number : {1, 2, 3}) {
            job.start([number](const std::stop_token& /*stop*/) { return number; },
                      [&](int result) { done.push_back(result); }, ui::Job::Earlier::AllFinish);
        }
        QVERIFY(ui::Job::activities().contains("Counting"));
        user.settle();
        QCOMPARE(done, (std::vector{1, 2, 3}));
        user.expectMessage("OK");
        job.start([](const std::stop_token& /*stop*/) -> int { throw std::runtime_error("out of numbers"); },
                  [](int /*result*/) {});
        user.settle();
        CHECK_HOLDS(user.lastMessage, "of numbers");
    }

    void quittingWaitsForEveryExport() {
        Driver user({sweepInto(folder_ / "exported.tiltlab", weightStudy(0.25))});
        user.settle();
        const Names files{"one.csv", "two.csv", "three.csv"};
        for (const std::string& file : files) {
            user.expectFile(folder_ / file);
            user.choose("Export Runs…");
        }
        QVERIFY(!user.window.close());
        waitUntil([&] { return !user.window.isVisible(); }, "the window's closing");

        for (const std::string& file : files) {
            QCOMPARE(bytesOf(folder_ / file), outputOf({"export", folder_ / "exported.tiltlab"}));
        }
    }

    void aNoteWaitsUntilItsStudyCanBeWritten() {
        const std::string study =
            sweepInto(folder_ / "noted.tiltlab", "stages = ['plains']\n[[agent]]\nkind = 'straight'");
        Driver user({study});
        ui::OpenStudy& open = *user.models.workspace.shownStudy();
        {
            const StudyWriter another(study);
            user.expectMessage("OK");
            open.changeNotebook({{1}, {{"look", 1}}});
            open.changeNotebook({.notes = {{"look at this", 1}}}, {.notes = {{"look", 1}}});
            user.settle();
            CHECK_HOLDS(user.lastMessage, "stored as soon as they can be");
            user.expectMessage("Cancel");
            QVERIFY(!user.window.close());
        }
        waitUntil([&] { return StudyReader(study).notebook() == Notebook{{1}, {{"look at this", 1}}}; },
                  "the note");
    }

    void aScriptIsReloadedOnSaveAndItsFaultsShowWithTheirLine() {
        const std::string control = "function control() return vec(0, 1) end\n";
        folder_.write("mine.lua", control);
        Driver user({folder_.write("scripted.toml",
                                   "stages = ['plains']\n[[agent]]\nkind = 'script'\nfile = 'mine.lua'")});
        writeFile(folder_ / "mine.lua", control + "\nlocal = 3"); // as editors save, by renaming
        waitUntil([&] { return user.says("mine.lua:3"); }, "the fault");
        folder_.write("mine.lua", "function control()\nerror('not today') end");
        waitUntil([&] { return !user.says("mine.lua:3"); }, "the mended script");
        user.sweep();
        waitUntil([&] { return user.says("mine.lua:2: not today"); }, "the run's fault");
    }

    void triedWeightsKeepTheirSumWhenTheScriptLosesOne() {
        const auto scriptWith = [](const Names& weights) {
            std::string script;
            for (const std::string& name : weights) {
                script += fmt::format("parameter {{ name = '{}', default = 0, min = 0, max = 1 }}\n", name);
            }
            return script + "function control() return vec(0, 1) end\n";
        };
        folder_.write("mix.lua", scriptWith({"wa", "wb", "wc"}));
        Driver user({folder_.write("mix.toml", "stages = ['plains']\n[[agent]]\nkind = 'script'\n"
                                               "file = 'mix.lua'\n"
                                               "simplex = { of = ['wa', 'wb', 'wc'], step = 0.5 }")});
        user.choose("Try it");
        user.pick("Agent to try", "mix.lua");
        user.settle();
        const Settings& tried = user.models.replay.lead().spec.settings;
        QVERIFY(tried.contains("wc"));
        writeFile(folder_ / "mix.lua", scriptWith({"wa", "wb"}));
        waitUntil([&] { return !tried.contains("wc"); }, "the new script");
        user.find<QSlider>("wb slider").setFocus();
        user.press(Qt::Key_PageUp);
        user.settle();
        QCOMPARE(tried.at("wb"), Value(0.1));
        QCOMPARE(tried.at("wa"), Value(0.9));
    }

    void figuresFillInAndAnUnfinishedSweepIsOfferedAtTheNextStart() {
        Path study;
        {
            // So many repeats that no machine finishes first.
            Driver user({folder_.write("long.toml", QByteArray::fromStdString(weightStudy(0.01))
                                                        .replace("repeats = 1", "repeats = 200")
                                                        .toStdString())});
            user.click("Run");
            waitUntil(
                [&] {
                    return user.figures().page() != nullptr && user.page().view().chart()->panels.size() == 3;
                },
                "the first cells");
            QVERIFY(user.says(" left"));
            user.click("Pause");
            QVERIFY(user.models.sweeper.state() == State::Paused && user.says("Paused"));
            const std::size_t cells = user.page().view().chart()->rows.size();
            user.click("Resume");
            waitUntil([&] { return user.page().view().chart()->rows.size() > cells; }, "more cells");
            user.click("Pause");
            study = user.models.workspace.snapshot().paths.at(0);

            user.expectMessage("Cancel");
            QVERIFY(!user.window.close());
            user.expectMessage("Yes");
            QVERIFY(user.window.close());
            CHECK_HOLDS(user.lastMessage, "Stop the sweep");
        }
        const std::int64_t stored = StudyReader(study).runCount();
        QVERIFY(stored > 0);

        Driver user({}, true);
        QVERIFY(user.says("three-heuristics.tiltlab was not finished"));
        user.click("Resume");
        waitUntil([&] { return user.models.sweeper.progress().done > stored; }, "more runs");
        user.click("Stop");
        waitUntil([&] { return user.models.sweeper.state() == State::Idle; }, "the stop");
        QCOMPARE(user.models.workspace.snapshot().paths, std::vector{study});
    }

    void anEditAfterASweepMakesANewStudy() {
        Driver user({small_});
        user.sweep();
        const Path first = user.models.workspace.snapshot().paths.at(0);
        const std::string runs = outputOf({"export", first});
        QCOMPARE(runs, outputOf({"export", sweepInto(folder_ / "command.tiltlab", weightStudy(0.25))}));
        user.type("Simplex step", "0.5");
        user.sweep();
        QCOMPARE(user.models.workspace.studies().size(), 2U);
        QCOMPARE(user.models.workspace.snapshot().table->size(), 24U);
        QCOMPARE(outputOf({"export", first}), runs);
        QVERIFY(ui::Sweeper::unfinished().isEmpty());
    }

    void anErrorShowsBesideItsFieldAndUndoMendsIt() {
        Driver user;
        QVERIFY(user.says("15,459 runs")); // it opens on the weight study
        user.type("Simplex step", "0.03");
        user.settle();
        const QList<QLabel*> labels = user.find("Simplex step").parentWidget()->findChildren<QLabel*>();
        QVERIFY(std::ranges::any_of(labels, [](const QLabel* label) {
            return label->isVisible() && label->text().contains("divide 1");
        }));
        QVERIFY(!user.find("Run").isEnabled());

        user.press(QKeySequence::Undo);
        user.settle();
        QCOMPARE(user.find<QLineEdit>("Simplex step").text(), "0.01");
        QVERIFY(user.find("Run").isEnabled() && !user.window.isWindowModified());
        user.press(Qt::CTRL | Qt::Key_Y);
        QCOMPARE(user.find<QLineEdit>("Simplex step").text(), "0.03");
    }

    void agentsAreCopiedLabelledAndGivenLists() {
        Driver user({small_});
        user.choose("Copy Agent", "Agent actions");
        user.type("Label", "careful");
        user.choose("caution", "Set or sweep a parameter");
        user.pick("How caution varies", "List");
        user.type("Values of caution", "0.1, 0.5 0.9");
        user.settle();
        const AgentSetup expected{.kind = "fine_control",
                                  .label = "careful",
                                  .sweep = {{"caution", std::vector<Value>{0.1, 0.5, 0.9}}}};
        QVERIFY(user.models.document.experiment().agents.back() == expected);
        QVERIFY(user.says("60 runs"));
    }

    void closingAsksAboutUnsavedEdits() {
        const std::string file = folder_.write("edited.toml", weightStudy(0.25));
        Driver user({file});
        user.type("Repeats", "3");
        user.expectMessage("Cancel");
        QVERIFY(!user.window.close());
        user.expectMessage("Save");
        QVERIFY(user.window.close());
        QCOMPARE(loadExperiment(file).repeats, 3);
    }

    void aDroppedStageIsAddedAndANamedOneStandsAlone() {
        folder_.write("plains.obj", bytesOf(sourceFile("stages/plains.obj")));
        const std::string stage = folder_.write("own.toml", bytesOf(sourceFile("stages/plains.toml")));
        {
            Driver user({small_});
            drop(user, stage);
            QCOMPARE(user.find<QLineEdit>("Label of stage 4").text(), "own");
            QVERIFY(user.says("68 runs"));
        }
        const Driver user({stage});
        QVERIFY(user.models.document.experiment().stages == std::vector<StageChoice>{{stage}});
        QCOMPARE(user.models.document.experiment().description, "");
    }

    void aNamedExperimentKeepsAllItsStages() {
        Driver user({"navigators"});
        QVERIFY(user.models.document.experiment().stages == loadExperiment("navigators").stages);
        user.choose("The danger value");
        QVERIFY(user.models.document.experiment().stages == loadExperiment("tactics-danger").stages);
    }

    void badFilesGetADialogAndChangeNothing() {
        Driver user({small_});
        const Experiment before = user.models.document.experiment();
        user.expectMessage("OK");
        drop(user, folder_.write("<b>.tiltlab", "no study"));
        CHECK_HOLDS(user.lastMessage, "<b>.tiltlab: this is not a Tiltlab study");
        user.expectMessage("OK");
        drop(user, folder_.write("bad.toml", "stages = ['plains']\n[[agent]]\nkind = 'blend'\nset.tlit = 1"));
        CHECK_HOLDS(user.lastMessage, "bad.toml:4: unknown parameter 'tlit'");
        QVERIFY(user.models.document.experiment() == before && user.models.workspace.studies().empty());
    }

    void anAlteredStudyIsReportedThoughAWriteCutsItsCheckShort() {
        const std::string study = sweepInto(folder_ / "altered.tiltlab", weightStudy(0.5));
        alter(study, "UPDATE results SET c20 = '0000000000000000'");
        Driver user;
        user.expectMessage("OK");
        user.models.workspace.add(ui::StudyContents::read(study)).changeNotebook({{1}});
        user.settle();
        CHECK_HOLDS(user.lastMessage, "damaged or was altered");
        QVERIFY(StudyReader(study).notebook().stars.contains(1));
    }

    void aStudyIsSavedElsewhereWithItsExperimentAndItsRuns() {
        const std::string study = sweepInto(folder_ / "first.tiltlab", weightStudy(0.5));
        Driver user({study});
        QCOMPARE(user.find<QLineEdit>("Simplex step").text(), "0.5");
        user.expectFile(folder_ / "second");
        user.choose("Save Study As…");
        waitUntil([&] { return user.window.windowTitle().startsWith("second"); }, "the copy");
        user.expectFile(folder_ / "runs");
        user.choose("Export Runs…");
        user.settle();
        QCOMPARE(bytesOf(folder_ / "runs.csv"), outputOf({"export", study}));
    }

    void aCsvIsPreviewedImportedAndReported() {
        Driver user;
        drop(user, folder_.write("theirs.csv", "Gain;Map;Time\n1;a;1,250\n2;a;7\n"));
        QVERIFY(user.says("may have decimals or thousands") && !user.find("Import").isEnabled());
        user.pick("Decimal mark", "Comma");
        user.pick("What gain is", "Parameter");
        user.settle();
        user.click("Import");
        user.settle();
        QCOMPARE(user.models.workspace.snapshot().table->schema().namesWith(Role::Parameter), Names{"gain"});
        user.click(user.page().view(), user.markOf(1));
        user.settle();
        QVERIFY(user.says("cannot be replayed") && user.says(QString("Time\u00a01.25")));

        user.expectFile(folder_ / "report");
        user.choose("Export Report…");
        user.settle();
        CHECK_HOLDS(execute("pdftotext", {folder_ / "report.pdf", "-"}).out, "imported from theirs.csv");
    }

    void layoutThemeAndRecentFilesAreRemembered() {
        {
            Driver user({small_});
            user.click("Hide This run");
            user.choose("Dark");
            user.window.close();
        }
        Driver user({}, true);
        const auto* dock = user.window.findChild<QDockWidget*>("run");
        QVERIFY(!dock->isVisible() && user.window.palette().window().color().lightness() < 128);
        user.choose("Reset Layout");
        QVERIFY(dock->isVisible());
        user.choose("small.toml");
        QCOMPARE(user.models.document.file(), Path(small_));
    }
};

TILTLAB_TEST(WorkbenchTest)

} // namespace workbench_test

#include "workbench_test.moc"
