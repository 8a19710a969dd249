// Ranges, simplexes, the numbering of runs, and where a value comes from.
#include "core/experiment/decimal_range.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/simplex_grid.h"
#include "core/sweep/shard_runs.h"
#include "core/sweep/sweep.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/property.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <numeric>
#include <set>

namespace grid_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

std::vector<double> valuesOf(const Range& range) {
    const DecimalRange decimals(range, "tilt", {});
    std::vector<double> values(decimals.size());
    for (std::int64_t i = 0; i < decimals.size(); ++i) {
        values[i] = decimals.at(i);
    }
    return values;
}

} // namespace

class GridTest : public QObject {
    Q_OBJECT

private slots:
    void aRangeKeepsItsLastValue() { // NetLogo/NetLogo#62
        QCOMPARE(valuesOf({0.2, 0.3, 0.025}), (std::vector{0.2, 0.225, 0.25, 0.275, 0.3}));
        QCOMPARE(valuesOf({0.4, 0.6, 0.05}), (std::vector{0.4, 0.45, 0.5, 0.55, 0.6}));
    }

    void aRangeGivesTheDecimalsThatOneWouldType() {
        QVERIFY(holds([] {
            const int from = *rc::gen::inRange(-5000, 5000);
            const int step = *rc::gen::inRange(1, 300);
            const auto typed = [&](int index) {
                return *parseNumber(fmt::format("{}e-3", from + index * step));
            };
            const int last = *rc::gen::inRange(0, 50);
            const std::vector<double> values =
                valuesOf({typed(0), typed(last), *parseNumber(fmt::format("{}e-3", step))});
            RC_ASSERT(std::ssize(values) == last + 1);
            for (int i = 0; i <= last; ++i) {
                RC_ASSERT(values[i] == typed(i));
            }
        }));
    }

    void aStepOfZeroIsRefusedByName() { // NetLogo/NetLogo#524
        CHECK_HOLDS(refusalOf([] { valuesOf({0, 1, 0}); }), "the range of tilt has a step of zero");
    }

    void aBoundedSimplexIsWhatCountingGives() {
        QVERIFY(holds([] {
            const int steps = *rc::gen::element(1, 2, 4, 5, 10, 20);
            const int least = *rc::gen::inRange(0, steps + 1);
            const int most = *rc::gen::inRange(0, steps + 1);
            const auto fraction = [&](int count) { return static_cast<double>(count) / steps; };
            std::vector<std::vector<double>> expected;
            for (int a = least; a <= steps; ++a) {
                for (int b = 0; b <= std::min(most, steps - a); ++b) {
                    expected.push_back({fraction(a), fraction(b), fraction(steps - a - b)});
                }
            }
            const SimplexGrid grid(
                {{"a", "b", "c"}, fraction(1), {{"a", fraction(least)}}, {{"b", fraction(most)}}}, {});
            RC_ASSERT(grid.size() == std::ssize(expected));
            for (std::int64_t i = 0; i < grid.size(); ++i) {
                RC_ASSERT(grid.at(i) == expected[i]);
            }
        }));
    }

    void theWeightStudyHas5151BlendsAndTwoBaselinesOnEachStage() {
        QCOMPARE(planExperiment(loadExperiment("three-heuristics"), worlds()).runCount(),
                 3 * (101 * 102 / 2 + 2));
    }

    void runsAreNumberedByStageAgentSettingAndRepeat() {
        const Plan plan = planOf("stages = ['plains', 'slopes']\nrepeats = 2\n"
                                 "[[agent]]\nkind = 'straight'\nsweep.tilt = [0.3, 0.1]\n"
                                 "[[agent]]\nkind = 'blend'\nstages = ['slopes']");
        Names order;
        for (std::int64_t number = 1; number <= plan.runCount(); ++number) {
            const PlannedRun run = plan.run(number);
            order.push_back(fmt::format("{:.1}{:.1}{}/{}", run.block->stage, run.block->agent,
                                        toText(run.spec.settings.at("tilt")), run.repeat));
        }
        QCOMPARE(joined(order, " "),
                 "ps0.3/1 ps0.3/2 ps0.1/1 ps0.1/2 ss0.3/1 ss0.3/2 ss0.1/1 ss0.1/2 sb0.5/1 sb0.5/2");
        // Settings and agents share a repeat's seed; repeats and stages do not.
        QCOMPARE(plan.run(1).spec.seed, plan.run(3).spec.seed);
        QCOMPARE(plan.run(5).spec.seed, plan.run(9).spec.seed);
        QCOMPARE((std::set{plan.run(1).spec.seed, plan.run(2).spec.seed, plan.run(5).spec.seed}).size(), 3U);
    }

    void aValueComesFromTheAgentThenTheExperimentThenTheStage() {
        const Folder folder;
        folder.write("plains.obj", bytesOf(sourceFile("stages/plains.obj")));
        const std::string stage =
            folder.write("s.toml", bytesOf(sourceFile("stages/plains.toml")) +
                                       "[set]\ntilt = 0.1\ngravity = 1\nball_mass = 1\n");
        const Settings settings =
            planOf("stages = ['" + stage +
                   "']\n[set]\ntilt = 0.2\ngravity = 2\n[[agent]]\nkind = 'straight'\nset.tilt = 0.3")
                .run(1)
                .spec.settings;
        QCOMPARE(settings.at("tilt"), Value(0.3));
        QCOMPARE(settings.at("gravity"), Value(2.0));
        QCOMPARE(settings.at("ball_mass"), Value(1.0));
        QCOMPARE(settings.at("ball_radius"), Value(0.4));
    }

    void anExperimentReadsBackAsItWasWritten() {
        QVERIFY(holds([] {
            const auto text = rc::gen::map(rc::gen::container<Names>(rc::gen::element<std::string>(
                                               "a", " ", "\"", "'", "\\", "\n", "é", "#", "α", "\t")),
                                           [](const Names& letters) { return "x" + joined(letters, ""); });
            const auto number =
                rc::gen::map(rc::gen::inRange(0, 100000), [](int count) { return count / 7e3; });
            const Experiment experiment{
                .name = *text,
                .stages = {{*text}, {*text, *text}},
                .repeats = *rc::gen::inRange(1, 99),
                .seed = *rc::gen::inRange<std::int64_t>(0, maxExperimentSeed),
                .tracks = *rc::gen::arbitrary<bool>(),
                .set = {{"team2.kind", *text}, {"on", true}},
                .agents = {{.kind = *text,
                            .label = *text,
                            .stages = {*text},
                            .set = {{"a", *number}},
                            .simplex = Simplex{{"p", "q"}, 0.25, {{"p", 0.5}}, {{"q", 0.25}}},
                            .sweep = {{"z", Range{*number, *number, *number}},
                                      {"b", std::vector<Value>{*number, *number}}}},
                           {.kind = "k", .points = {{{"a", *number}}, {{"b", false}}}}}};
            RC_ASSERT(readExperiment(TomlNode::parse(experimentText(experiment), "e.toml"), "") ==
                      experiment);
        }));
    }

    void theCoarseFirstOrderVisitsEveryRunOnce() {
        QVERIFY(holds([] {
            const int count = *rc::gen::inRange(1, 3000);
            const CoarseFirstOrder order(count);
            std::set<std::int64_t> visited;
            for (int i = 0; i < count; ++i) {
                visited.insert(order[i]);
            }
            RC_ASSERT(std::ssize(visited) == count && *visited.begin() == 1 && *visited.rbegin() == count);
        }));
    }
};

TILTLAB_TEST(GridTest)

} // namespace grid_test

#include "grid_test.moc"
