// One selection and one filter across figures and tables.
#include "tests/support/checks.h"
#include "tests/support/driver.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"
#include "ui/base/strings.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QSlider>
#include <QTableView>
#include <QToolTip>
#include <QTreeWidget>
#include <numbers>

namespace explore_test {

using namespace tiltlab;
using namespace tiltlab::test;

class ExploreTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string original_ = folder_ / "original.tiltlab";
    std::string study_;

    static std::string blendOf(const Driver& user) {
        const Settings& values = user.models.replay.lead().values;
        return fmt::format("{} {} {}", toText(values.at("w1")), toText(values.at("w2")),
                           toText(values.at("w3")));
    }

    /// In the first panel, by the triangle's geometry alone: w1 at the top, w2 at the left, w3 at the right.
    static QPointF placeOf(Driver& user, double w1, double w3) {
        return user.page().view().frames().at(0).toPage({w1 / 2 + w3, w1 * std::numbers::sqrt3 / 2});
    }

private slots:
    void initTestCase() { sweepInto(original_, weightStudy(0.1)); }
    void init() { study_ = folder_.write("s.tiltlab", bytesOf(original_)); }

    void aClickOnACellReplaysItsBlendAndArrowsStep() { // marcharper/python-ternary#31
        Driver user({study_});
        user.click(user.page().view(), placeOf(user, 0.6, 0.1));
        user.settle();
        QCOMPARE(blendOf(user), "0.6 0.3 0.1");
        const QModelIndexList rows = user.find<QTableView>("Runs").selectionModel()->selectedRows(1);
        QCOMPARE(rows.size(), 1);
        QCOMPARE(rows.first().data().toLongLong(), user.models.workspace.selection().at(0).run);

        user.press(Qt::Key_Right);
        user.settle();
        QCOMPARE(blendOf(user), "0.6 0.2 0.2");
    }

    void hoverGivesTheValues() {
        Driver user({study_});
        for (const double w1 : {0.3, 0.6}) { // the first move only enters
            QTest::mouseMove(user.window.windowHandle(),
                             user.page().view().mapTo(&user.window, placeOf(user, w1, 0.1)).toPoint());
        }
        CHECK_HOLDS(QToolTip::text().toStdString(),
                    "Goal weight w₁: 0.6\nGround-by-control weight w₂: 0.3\n");
    }

    void aLassoFiltersEveryView() {
        Driver user({study_});
        user.drag(user.page().view(), QList{placeOf(user, 0.75, -0.1), placeOf(user, 0.75, 0.35),
                                            placeOf(user, 1.1, -0.05), placeOf(user, 0.8, -0.1)});
        user.settle();
        QVERIFY(user.says("6 of 204 runs")); // w1 of 0.8 and more
        QCOMPARE(user.find<QTableView>("Runs").model()->rowCount(), 6);
        user.choose("Path map");
        user.settle();
        QCOMPARE(user.page().view().chart()->rows.size(), 6U);
        user.choose("Clear Filter");
        user.settle();
        QCOMPARE(user.page().view().chart()->rows.size(), 204U);
    }

    void aPooledMarkListsItsRunsAndAPinThinsIt() {
        Driver user({study_});
        user.figures().addFigure({.kind = FigureKind::Line, .metric = "closest", .x = {"w1"}});
        user.settle();
        QVERIFY(user.says("over ground-by-control weight"));
        user.click(user.page().view(), user.markOf(68 + 25)); // Diamond, w1 = 0.2
        user.settle();
        QCOMPARE(user.find<QTableView>("Runs").model()->rowCount(), 9);
        QVERIFY(user.says("the median one plays") && blendOf(user).starts_with("0.2 "));

        user.find<QSlider>("Pin w2").setFocus();
        user.press(Qt::Key_Right);
        user.settle();
        QVERIFY(user.says("Each mark is one run. Pinned: w2 = 0."));
    }

    void everyKindOfFigureDrawsAndLeadsToARun() {
        Driver user({study_});
        for (QAction* kind : user.figures().newFigureMenu()->actions()) {
            user.models.workspace.select({});
            kind->trigger();
            user.settle();
            if (user.page().spec().kind ==
                FigureKind::Search) { // this study has none; journeys_test draws one
                continue;
            }
            user.choose("Go to Figure");
            user.press(Qt::Key_Up);
            user.settle();
            QVERIFY2(user.models.replay.lead().id, qPrintable(kind->text()));
        }
    }

    void aDragTurnsThe3dScatter() {
        Driver user({study_});
        user.choose("3D scatter");
        user.settle();
        const QPointF before = user.markOf(1);
        user.drag(user.page().view(), QList<QPointF>{{100, 100}, {140, 100}, {200, 100}});
        user.settle();
        QVERIFY(QLineF(before, user.markOf(1)).length() > 10 && user.models.workspace.filter().empty());
    }

    void theTableSortsAndCopies() {
        Driver user({study_});
        auto& table = user.find<QTableView>("Runs");
        const QAbstractItemModelTester tester(table.model());
        QHeaderView& header = *table.horizontalHeader();
        for (int click = 0; click < 2; ++click) {
            user.click(*header.viewport(), QPointF(header.sectionViewportPosition(4) + 12, 8)); // w1
            user.settle();
        }
        user.click(*table.viewport(), table.visualRect(table.model()->index(0, 1)).center());
        user.press(QKeySequence::Copy);
        const auto copied = recordsOf(QApplication::clipboard()->text().replace('\t', ',').toStdString());
        QCOMPARE(copied.size(), 1U);
        QCOMPARE(copied[0].at("w1"), "1");

        user.press(QKeySequence::SelectAll);
        user.settle();
        QCOMPARE(user.models.workspace.selection().size(), 16U);
        user.models.workspace.addClause("w1>2");
        user.settle();
        QCOMPARE(table.model()->rowCount(), 0);
    }

    void theSummarysBestRunPlays() {
        Driver user({study_});
        user.choose("Summary");
        auto& table = user.find<QTableView>("Summary");
        const QAbstractItemModelTester tester(table.model());
        user.pick("Table", "Best on each stage");
        user.settle();
        user.click(*table.viewport(), table.visualRect(table.model()->index(1, 0)).center());
        user.settle();
        QVERIFY(user.says("Straight on Plains, goal"));
    }

    void oneButtonRetestsTheBestOfALasso() {
        Driver user({study_});
        user.drag(user.page().view(), QList{placeOf(user, 0.85, -0.1), placeOf(user, 1.05, 0.1)});
        user.choose("Summary");
        user.settle();
        user.pick("Table", "What matters");
        user.settle();
        QVERIFY(user.says("3 of 204 runs"));
        user.click("Retest the Best");
        waitUntil([&] { return user.models.sweeper.state() == ui::Sweeper::State::Idle; }, "the retest");
        user.settle();
        const QAbstractItemModel& table = *user.find<QTableView>("Summary").model();
        QCOMPARE(table.index(0, 1).data().toString(), "best: blend (plains)");
        QCOMPARE(table.index(0, 3).data().toInt(), 3 * 30);
        QCOMPARE(table.index(2, 1).data().toString(), "difference");
    }

    void aClauseThatDoesNotFitIsRefusedBesideItsField() {
        Driver user({study_});
        user.press(QKeySequence::Find);
        user.pick("Column", "w1");
        user.type("Value", "much");
        user.press(Qt::Key_Return);
        user.settle();
        QVERIFY(user.says("w1 holds numbers") && user.models.workspace.filter().empty());
    }

    void studiesAreDrawnTogether() {
        const std::string other =
            sweepInto(folder_ / "other.tiltlab", "stages = ['plains']\n[[agent]]\nkind = 'blend'\nsimplex = "
                                                 "{ of = ['w1', 'w2', 'w3'], step = 0.5 }");
        Driver user({study_, other});
        QCOMPARE(user.page().view().chart()->panels.back().title.text, "other, Plains");
        user.choose("Studies");
        auto& list = user.find<QTreeWidget>("Studies");
        user.click(*list.viewport(), list.visualItemRect(list.topLevelItem(0)).topLeft() + QPoint(10, 8));
        user.settle();
        QCOMPARE(user.models.workspace.snapshot().table->size(), 6U);
        user.models.workspace.close(*user.models.workspace.shownStudy());
        user.settle();
        QCOMPARE(user.models.workspace.snapshot().table->size(), 204U);
    }

    void everyControlHasANameAndFitsASmallScreen() {
        Driver user({study_});
        user.models.workspace.select({{0, 100}});
        user.settle();
        for (const char* page : {"Try it", "Summary", "Filters", "Studies"}) {
            user.choose(page);
            user.settle();
        }
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool partOfAnother =
                widget->focusProxy() != nullptr || widget->objectName().startsWith("qt_") ||
                widget->objectName().startsWith("Scroll") || widget->window() != &user.window ||
                widget->inherits("QTableCornerButton");
            if ((widget->focusPolicy() & Qt::TabFocus) != 0 && !partOfAnother) {
                QVERIFY2(!widget->accessibleName().isEmpty() ||
                             (button != nullptr && !button->text().isEmpty()),
                         widget->metaObject()->className());
            }
        }
        QCOMPARE(user.window.minimumSizeHint().expandedTo({1100, 600}), QSize(1100, 600));
    }
};

TILTLAB_TEST(ExploreTest)

} // namespace explore_test

#include "explore_test.moc"
