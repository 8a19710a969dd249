// From a study to a paper's figures and tables, in the window alone.
#include "core/study/study_reader.h"
#include "tests/support/checks.h"
#include "tests/support/driver.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"
#include "ui/base/strings.h"

#include <QPlainTextEdit>
#include <QTableView>

namespace paper_journey_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const ui::PlacedText* textOf(Driver& user, const std::string& words) {
    const std::vector<ui::PlacedText>& texts = user.page().view().chartLayout().texts;
    const auto found =
        std::ranges::find(texts, words, [](const ui::PlacedText& text) { return text.label.text; });
    return found == texts.end() ? nullptr : &*found;
}

void retitle(Driver& user, const std::string& words, const QString& title, Qt::Key last = Qt::Key_Return) {
    QVERIFY2(textOf(user, words) != nullptr, words.c_str());
    QTest::mouseDClick(&user.page().view(), Qt::LeftButton, {},
                       textOf(user, words)->bounds().center().toPoint());
    user.type("New title", title);
    user.press(last);
    user.settle();
}

QStringList headingsOf(const QTableView& table) {
    QStringList headings;
    for (int column = 0; column < table.model()->columnCount(); ++column) {
        headings.append(table.model()->headerData(column, Qt::Horizontal).toString());
    }
    return headings;
}

} // namespace

class PaperJourneyTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string study_ = folder_ / "s.tiltlab";

private slots:
    void initTestCase() {
        sweepInto(study_,
                  "stages = ['plains', 'diamond', 'slopes', 'bridge', 'maze', 'trap', 'ice']\nrepeats = 4\n"
                  "set.start_jitter = 0.2\nsweep.tilt = [0.3, 0.5]\n[[agent]]\nkind = 'straight'\n"
                  "[[agent]]\nkind = 'steering'\n[[agent]]\nkind = 'navigator'");
    }

    void aDoubleClickGivesATitleThatOutlastsTheMetricAndTheWindow() {
        {
            Driver user({study_});
            user.settle();
            user.figures().addFigure({.kind = FigureKind::Line,
                                      .metric = "closest",
                                      .x = {"tilt"},
                                      .series = Names{"agent"},
                                      .style = {{"title", "Draft"}}});
            user.settle();
            retitle(user, "Tilt", "Lean $\\theta$");
            retitle(user, "Steering", "Ours");
            retitle(user, "Draft", "Final");
            retitle(user, "Navigator", "Never mind", Qt::Key_Escape);
            user.pick("Metric", "frames");
            user.settle();
            for (const char* words : {"Lean $\\theta$", "Ours", "Final", "Navigator"}) {
                QVERIFY2(textOf(user, words) != nullptr, words);
            }
            QVERIFY(headingsOf(user.find<QTableView>("Runs")).contains("Lean θ"));
        }
        QCOMPARE(StudyReader(study_).titles().given.at("agent:steering"), "Ours");
    }

    void theExportDialogHasEveryOptionAndTellsWhatDoesNotFit() {
        Driver user({study_});
        user.settle();
        user.figures().addFigure({.kind = FigureKind::Heatmap,
                                  .metric = "completed",
                                  .x = {"agent"},
                                  .y = "stage",
                                  .columns = {"tilt"}});
        user.settle();
        user.click("Export the figure");
        user.pick("Preset", "ieee");
        user.click(user.find("Numbers"), QPointF(8, 10));
        user.type("Height", "25\t");
        waitUntil([&] { return user.says("try a larger page"); }, "the warning");
        user.type("Height", "0\t");
        waitUntil([&] { return !user.says("try a larger page"); }, "the warning to go");

        user.expectFile(folder_ / "f.svg");
        user.click("Save…");
        user.settle();
        CHECK_HOLDS(bytesOf(folder_ / "f.svg"), ">1.00<");
        CHECK_HOLDS(bytesOf(folder_ / "f.svg"), "Liberation Serif");
    }

    void aComparisonLeadsWithItsFindingAndARankingGoesToLatex() {
        Driver user({study_});
        user.settle();
        user.figures().addFigure({.kind = FigureKind::Ranking});
        user.choose("Summary");
        user.pick("Table", "Compare");
        user.pick("Metric to test", "closest");
        user.pick("Baseline", "straight");
        user.click("Pool stages");
        user.settle();

        const QTableView& table = user.find<QTableView>("Summary");
        QCOMPARE(table.model()->rowCount(), 2);
        const auto p = static_cast<int>(headingsOf(table).indexOf(QRegularExpression("p \\(Holm\\)")));
        QVERIFY(p >= 0 &&
                table.columnViewportPosition(p) + table.columnWidth(p) <= table.viewport()->width());

        user.pick("Table", "Ranking over stages");
        user.settle();
        QVERIFY(user.says("Navigator comes first"));
        user.choose("For a Paper…", "Copy");
        user.type("Caption", "Seven stages & 3 agents");
        const std::string latex = user.find<QPlainTextEdit>("LaTeX").toPlainText().toStdString();
        for (const char* part :
             {"\\toprule", "\\caption{Seven stages \\& 3 agents", "\\label{tab:ranking}"}) {
            CHECK_HOLDS(latex, part);
        }
        user.click("Close");
    }

    void aDotOfATradeOffListsAndReplaysItsRuns() {
        Driver user({study_});
        user.settle();
        user.figures().addFigure(
            {.kind = FigureKind::Tradeoff, .x = {"seconds"}, .y = "completed", .panel = Names()});
        user.settle();
        user.click(user.page().view(), user.markOf(1));
        user.settle();
        QCOMPARE(user.models.workspace.listed()->size(), 7U * 4);
        QCOMPARE(user.models.workspace.selection().size(), 1U);
    }
};

TILTLAB_TEST(PaperJourneyTest)

} // namespace paper_journey_test

#include "paper_journey_test.moc"
