// Searches with several objectives.
#include "core/analysis/group.h"
#include "core/analysis/hypervolume.h"
#include "core/analysis/summary.h"
#include "core/base/random.h"
#include "core/charts/figure_spec.h"
#include "core/charts/make_chart.h"
#include "core/experiment/experiment_file.h"
#include "core/study/study_reader.h"
#include "core/sweep/optimizer.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace fronts_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const std::string search =
    "stages = ['plains']\nrepeats = 2\nmeasures = ['safety']\nset = { start_jitter = 0.1, max_frames = 200 "
    "}\n"
    "[[agent]]\nkind = 'blend'\n[agent.search]\nsimplex = ['w1', 'w2', 'w3']\nbetween.tilt = [0.2, 0.9]\n"
    "maximize = 'mean_speed'\nminimize = 'control_effort'\npopulation = 8\nbudget = 80\nfresh_repeats = "
    "3\nfront = 4\n";

bool beats(const Costs& one, const Costs& other) {
    return one != other && std::ranges::equal(one, other, std::less_equal());
}

/// The share of a fine grid's points over the box that some trial beats.
double shareBeaten(const std::vector<Trial>& trials, const ObjectiveBox& box) {
    constexpr int side = 400;
    double beaten = 0;
    for (int i = 0; i < side; ++i) {
        for (int j = 0; j < side; ++j) {
            const Costs point{std::lerp(box.best[0], box.worst[0], (i + 0.5) / side),
                              std::lerp(box.best[1], box.worst[1], (j + 0.5) / side)};
            beaten +=
                std::ranges::any_of(trials, [&](const Trial& trial) { return beats(trial.costs, point); })
                    ? 1
                    : 0;
        }
    }
    return beaten / (side * side);
}

} // namespace

class FrontsTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string study_ = folder_ / "s.tiltlab";

private slots:
    void initTestCase() { sweepInto(study_, search, 1); }

    void theFrontIsWhatNoPointBeats() {
        RandomStream random(1, "points");
        for (std::size_t round = 0; round < 200; ++round) {
            std::vector<Costs> points(1 + random.below(30), Costs(1 + round % 4));
            for (Costs& point : points) {
                std::ranges::generate(point, [&] { return static_cast<double>(random.below(6)); });
            }
            std::vector<bool> expected;
            expected.reserve(points.size());
            for (const Costs& point : points) {
                expected.push_back(
                    std::ranges::none_of(points, [&](const Costs& other) { return beats(other, point); }));
            }
            QVERIFY(paretoFront(points) == expected);
        }
    }

    void theChosenAreTheEndsThenTheMiddleAndLastThoseBehind() {
        using Indexes = std::vector<std::size_t>;
        const std::vector<Costs> points{{1, 900}, {0, 1000}, {6, 600},  {5, 500},
                                        {10, 0},  {9, 100},  {20, 2000}};
        QVERIFY(spreadOverFront(points, 2) == (Indexes{1, 4}));
        QVERIFY(spreadOverFront(points, 3) == (Indexes{1, 3, 4}));
        QVERIFY(spreadOverFront(points, 6) == (Indexes{1, 0, 3, 2, 5, 4}));
        QCOMPARE(spreadOverFront(points, 9).size(), 7U);
    }

    /// Zitzler, Deb and Thiele's first problem, whose front is where all but the first variable are 0.
    void nsga2FindsTheWholeFrontOfZdt1() {
        const Plan plan = planOf(search);
        Optimizer optimizer(*plan.experiment().agents[0].searchSpec, plan.searches()[0].space, 1);
        std::set<int> tenths;
        for (int generation = 0; generation < 300; ++generation) {
            std::vector<Costs> costs;
            for (const std::vector<double>& x : optimizer.ask()) {
                const double g = 1 + 9 * (x[1] + x[2]) / 2;
                costs.push_back({x[0], g * (1 - std::sqrt(x[0] / g))});
                tenths.insert(g < 1.01 ? std::min(static_cast<int>(10 * x[0]), 9) : -1);
            }
            optimizer.tell(costs);
        }
        tenths.erase(-1);
        QCOMPARE(tenths.size(), 10U);
    }

    void theFrontsTrialsAreScoredAgainOnFreshSeedsAndMakeTheFigure() {
        const RunTable table = StudyReader(study_).runs();
        QCOMPARE(table.size(), 80U + 4 * 3);
        QCOMPARE(distinctCells(table["seed"], table.allRows()).size(), 2U + 3);
        std::vector<Costs> costs;
        for (Row row = 0; row < 80; row += 2) {
            costs.push_back({table["control_effort"][row] + table["control_effort"][row + 1],
                             -table["mean_speed"][row] - table["mean_speed"][row + 1]});
        }
        const auto isOnFront = [&](const Costs& own) {
            return std::ranges::none_of(costs, [&](const Costs& other) { return beats(other, own); });
        };
        std::set<Row> chosenOfFront;
        for (Row row = 80; row < table.size(); ++row) {
            const auto trial = static_cast<Row>(table["rescored_trial"][row]) - 1;
            QCOMPARE(table["tilt"][row], table["tilt"][2 * trial]);
            if (isOnFront(costs[trial])) {
                chosenOfFront.insert(trial);
            }
        }
        QCOMPARE(std::ssize(chosenOfFront),
                 std::min<std::ptrdiff_t>(4, std::ranges::count_if(costs, isOnFront)));
        const std::vector<Table> tables = summarize(table, table.allRows());
        QCOMPARE(findNamed(tables, "search")->rows.size(), 4U);

        const Chart chart = makeChart(defaultFigures(table).front(), {table});
        const std::vector<Mark>& marks = chart.panels.at(0).layers.at(0).marks;
        QVERIFY(marks.size() == 40 + 4 && !std::ranges::all_of(marks, &Mark::faded));
        QVERIFY(std::ranges::all_of(
            marks, [&](const Mark& mark) { return mark.faded || chart.rowsOf(mark).front() >= 80; }));
        CHECK_HOLDS(outputOf({"verify", study_}), "every hash is the same");
    }

    void theHypervolumeIsTheShareOfTheBoxThatIsBeaten() {
        const RunTable table = StudyReader(study_).runs();
        const ObjectiveBox box(table, table.allRows());
        const Chart chart = makeChart({.kind = FigureKind::Search}, {table});
        const std::vector<Mark>& steps = chart.panels.at(0).layers.at(0).marks;
        QCOMPARE(steps.size(), distinctCells(table["generation"], table.allRows()).size());
        for (const Mark& step : {steps.front(), steps.back()}) {
            std::vector<Trial> trials = wholeTrials(table, table.allRows());
            trials.resize(static_cast<std::size_t>(step.at.x));
            CHECK_NEAR(step.at.y, shareBeaten(trials, box), 0.005);
        }
        QVERIFY(steps.front().at.x == 8 && steps.back().at.y > steps.front().at.y);
    }

    void threadsResumingAndReuseChangeNothing() {
        const std::string expected = outputOf({"export", study_});
        QVERIFY(outputOf({"export", sweepInto(folder_ / "t.tiltlab", search, 5)}) == expected);
        const std::string cut = folder_.write("cut.tiltlab", bytesOf(study_));
        alter(cut, "DELETE FROM results WHERE arrival > 37; DELETE FROM tracks WHERE arrival > 37; DELETE "
                   "FROM about WHERE key = 'checksum'");
        outputOf({"sweep", cut});
        QVERIFY(outputOf({"export", cut}) == expected);
        CHECK_HOLDS(outputOf({"sweep", study_, "-o", folder_ / "r.tiltlab", "--reuse", study_}),
                    "92 runs reused");
        QVERIFY(outputOf({"export", folder_ / "r.tiltlab"}) == expected);
    }

    void aFailedRunCountsAsItsObjectivesFailure() {
        const RunTable table =
            StudyReader(sweepInto(folder_ / "f.tiltlab", search + "failure.control_effort = 99")).runs();
        QVERIFY(varies(table["outcome"], table.allRows()));
        for (const Row row : table.allRows()) {
            QCOMPARE(table["objective_control_effort"][row],
                     table.succeeded(row) ? table["control_effort"][row] : 99);
            QCOMPARE(table["objective_mean_speed"][row], table["mean_speed"][row]);
        }
    }

    void itIsWrittenAsItIsRead() {
        const Experiment experiment = planOf(search + "failure.control_effort = 99").experiment();
        QVERIFY(planOf(experimentText(experiment)).experiment() == experiment);
    }
};

TILTLAB_TEST(FrontsTest)

} // namespace fronts_test

#include "fronts_test.moc"
