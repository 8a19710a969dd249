// Samples and searches.
#include "core/analysis/group.h"
#include "core/analysis/summary.h"
#include "core/charts/make_chart.h"
#include "core/experiment/experiment_file.h"
#include "core/sweep/optimizer.h"
#include "core/sweep/sweep.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace searches_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const std::string blend = "stages = ['plains']\n[[agent]]\nkind = 'blend'\n";
const std::string search =
    "stages = ['plains', 'diamond']\nrepeats = 2\n[set]\nstart_jitter = 0.1\nmax_frames = 300\n"
    "[[agent]]\nkind = 'blend'\n[agent.search]\nsimplex = ['w1', 'w2', 'w3']\n"
    "between.tilt = [0.2, 0.9]\nminimize = 'frames'\nfailure = 500\nbudget = 130\nfresh_repeats = 5\n";

std::vector<double> valuesOf(const Plan& plan, const std::string& name) {
    std::vector<double> values;
    for (std::int64_t run = 1; run <= plan.runCount(); ++run) {
        values.push_back(std::get<double>(plan.run(run).spec.settings.at(name)));
    }
    return values;
}

} // namespace

class SearchesTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string study_ = folder_ / "s.tiltlab";

private slots:
    void initTestCase() { sweepInto(study_, search, 1); }

    void aSobolSampleHasOnePointInEachCellOfASquareGrid() {
        const std::string text =
            blend + "sample = { count = 64, between = { tilt = [0, 1], gravity = [0, 8] } }";
        const Plan plan = planOf(text);
        std::set<std::pair<int, int>> cells;
        for (std::size_t i = 0; const double tilt : valuesOf(plan, "tilt")) {
            cells.emplace(8 * tilt, valuesOf(plan, "gravity")[i++]);
        }
        QCOMPARE(cells.size(), 64U);
        QVERIFY(valuesOf(planOf("seed = 2\n" + text), "tilt") != valuesOf(plan, "tilt"));
    }

    void aSampleIsUniformOnASimplexAndOverWholeNumbers() {
        for (const std::string method : {"'sobol'", "'random'"}) {
            const Plan plan = planOf(fmt::format("{}sample = {{ count = 4000, simplex = ['w1', 'w2', 'w3'], "
                                                 "between.probe_count = [5, 8], method = {} }}",
                                                 blend, method));
            std::vector<double> sums(4000);
            for (const char* weight : {"w1", "w2", "w3"}) {
                const std::vector<double> values = valuesOf(plan, weight);
                std::ranges::transform(values, sums, sums.begin(), std::plus());
                // The corner above one half is a quarter of the triangle.
                CHECK_NEAR(std::ranges::count_if(values, [](double w) { return w > 0.5; }), 1000, 100);
            }
            QVERIFY(std::ranges::all_of(sums, [](double sum) { return std::abs(sum - 1) < 1e-12; }));
            for (const double count : {5, 6, 7, 8}) {
                CHECK_NEAR(std::ranges::count(valuesOf(plan, "probe_count"), count), 1000, 100);
            }
        }
    }

    void cmaesFindsTheBottomOfABowlAndOutlastsAPlateau() {
        const Plan plan = planOf(search);
        for (const double depth : {1.0, 0.0}) {
            double nearest = 1;
            Optimizer optimizer(*plan.experiment().agents[0].searchSpec, plan.searches()[0].space, 1);
            for (int generation = 0; generation < 400; ++generation) {
                std::vector<Costs> costs;
                for (const std::vector<double>& at : optimizer.ask()) {
                    const double away = std::hypot(at[0] - 0.2, at[1] - 0.7, at[2] - 0.5);
                    nearest = std::min(nearest, away);
                    costs.push_back({depth * away});
                }
                QCOMPARE(costs.size(), 7U);
                optimizer.tell(costs);
            }
            QVERIFY(depth == 0 || nearest < 1e-4);
        }
    }

    void theWinnerIsTheBestTrialAndIsScoredOnFreshSeeds() {
        const RunTable table = StudyReader(study_).runs();
        QCOMPARE(table.size(), 128U + 2 * 5);
        const std::vector<Group> agents = groupRows(table, table.allRows(), {"agent"});
        std::multimap<double, Row> byScore;
        for (const Group& trial : groupRows(table, agents.at(0).rows, {"trial"})) {
            double sum = 0;
            for (const Row row : trial.rows) {
                sum += table["completed"][row] == 1 ? table["frames"][row] : 500;
            }
            byScore.emplace(sum / 4, trial.rows.front());
        }
        const Rows& winner = agents.at(1).rows;
        QCOMPARE(table["tilt"][winner.front()], table["tilt"][byScore.begin()->second]);
        QCOMPARE(distinctCells(table["seed"], table.allRows()).size(), 2U * (2 + 5));

        const std::vector<Table> tables = summarize(table, table.allRows());
        QCOMPARE(findNamed(tables, "search")->rows.at(0).end()[-4],
                 Value(mean(presentCells(table["objective"], winner))));
        const Chart chart = makeChart({.kind = FigureKind::Search}, {table});
        QCOMPARE(chart.panels.at(0).layers.at(0).marks.back().at.y, byScore.begin()->first);
        CHECK_HOLDS(outputOf({"verify", study_}), "every hash is the same");
    }

    void threadsAndResumingChangeNothing() {
        const std::string expected = outputOf({"export", study_});
        QVERIFY(outputOf({"export", sweepInto(folder_ / "t.tiltlab", search, 5)}) == expected);
        for (const int kept : {1, 50, 131}) {
            const std::string cut = folder_.write("cut.tiltlab", bytesOf(study_));
            alter(cut, fmt::format(
                           "DELETE FROM results WHERE arrival > {0}; DELETE FROM tracks WHERE arrival > {0}; "
                           "DELETE FROM about WHERE key = 'checksum'",
                           kept));
            outputOf({"sweep", cut});
            QVERIFY(outputOf({"export", cut}) == expected);
        }
    }

    void noSettingIsRunTwiceAndASmallSpaceEndsTheSearch() {
        const auto trialsOf = [&](const std::string& keys, const Names& setting) {
            const std::string text =
                blend + "search = { minimize = 'frames', failure = 3000, budget = 60, fresh_repeats = 2, " +
                keys + " }";
            const Ran ran = test::tiltlab(
                {"sweep", folder_.write("few.toml", text), "-o", folder_ / "few.tiltlab", "--force"});
            const RunTable table = StudyReader(folder_ / "few.tiltlab").runs();
            const Rows trials = groupRows(table, table.allRows(), {"agent"}).at(0).rows;
            return std::tuple(trials.size(), groupRows(table, trials, setting).size(), ran.err);
        };
        QVERIFY(trialsOf("between.tilt = [0.2, 0.6]", {"tilt"}) == std::tuple(60U, 60U, ""));
        for (const std::string method : {"cmaes", "sobol", "random"}) {
            const auto [trials, settings, warning] = trialsOf(
                "between.probe_count = [4, 7], among.class = ['roller', 'flyer'], method = '" + method + "'",
                {"probe_count", "class"});
            QVERIFY(trials == 8 && settings == 8);
            CHECK_HOLDS(warning, "ends after 8 settings, which are all that there are");
        }
        QVERIFY(trialsOf("between.probe_count = [4, 7], distinct = false", {"probe_count"}) ==
                std::tuple(60U, 4U, ""));
    }

    void aRangeOfNumbersNeverRunsOutInAdvance() {
        const Plan plan =
            planOf(blend + "search = { between.tilt = [0, 1], minimize = 'closest', budget = 300000 }");
        QCOMPARE(plan.searches().at(0).trials, 300'000);
        QCOMPARE(plan.checkVariants(), Names());
    }

    void shardsMakeTheSameSearchAGenerationAtATime() {
        const std::string text = search + "[[agent]]\nkind = 'straight'\nsweep.tilt = [0.3, 0.4]\n";
        const std::string soFar = folder_ / "so-far.tiltlab";
        int rounds = 0;
        for (std::string source = folder_.write("e.toml", text); ++rounds < 20; source = soFar) {
            Names merge{"merge", "--partial", "--force", "-o", soFar};
            for (const std::string shard : {"1", "2", "3"}) {
                outputOf({"sweep", source, "--shard", shard + "/3", "-o",
                          merge.emplace_back(folder_ / (shard + ".tiltlab"))});
            }
            const Ran merged = test::tiltlab(merge);
            QVERIFY(merged.status == 0 && merged.out.find("duplicate") == std::string::npos);
            if (merged.err.empty()) {
                break;
            }
        }
        QCOMPARE(rounds, 5 + 1); // 32 trials in generations of 7, and the winner
        QVERIFY(outputOf({"export", soFar}) ==
                outputOf({"export", sweepInto(folder_ / "whole.tiltlab", text)}));
    }

    void aLogarithmicRangeGivesEachDecadeAnEqualShare() {
        const Plan plan = planOf(
            blend + "sample = { count = 256, between.ball_mass = { from = 0.01, to = 100, log = true } }");
        std::map<double, int> byDecade;
        std::ranges::for_each(valuesOf(plan, "ball_mass"),
                              [&](double mass) { ++byDecade[std::floor(std::log10(mass))]; });
        QVERIFY((byDecade == std::map<double, int>{{-2, 64}, {-1, 64}, {0, 64}, {1, 64}}));
    }

    void aSearchIsWrittenAsItIsRead() {
        const Experiment experiment = planOf(search + "population = 9\namong.class = ['roller', 'flyer']\n"
                                                      "between.ball_mass = { from = 1, to = 9, log = true }")
                                          .experiment();
        QVERIFY(planOf(experimentText(experiment)).experiment() == experiment);
    }

    void whatCannotWorkGetsAClearMessage() {
        for (const auto& [keys, message] : std::map<std::string, std::string>{
                 {"budget = 9, minimize = 'closest'", "needs 1 to 100 parameters"},
                 {"budget = 9, between.tilt = [0, 1]", "needs either minimize or maximize"},
                 {"budget = 9, between.tilt = [0, 1], minimize = 'frames'",
                  "say what a failed run counts as"},
                 {"budget = 9, between.tilt = [0, 1], minimize = 'closet'", "did you mean 'closest'?"},
                 {"budget = 9, between.tilt = [1, 0], minimize = 'closest'",
                  "from a lower number to a higher"},
                 {"budget = 9, between.tilt = [0, 2], minimize = 'closest'",
                  "tilt must be a number from 0 to 1"},
                 {"budget = 9, between.tilt = { from = 0, to = 1, log = true }, minimize = 'closest'",
                  "must begin above 0"},
                 {"budget = 9, between.tilt = [0, 1], minimize = ['closest', 'closest']",
                  "an objective twice"},
                 {"budget = 9, between.tilt = [0, 1], minimize = 'closest', method = 'nsga2'",
                  "for one, the method is cmaes"},
                 {"budget = 9, between.tilt = [0, 1], minimize = 'closest', front = 3",
                  "only a search with several objectives"},
                 {"budget = 9, between.tilt = [0, 1], minimize = ['frames', 'closest'], failure.frame = 3",
                  "did you mean 'frames'?"},
                 {"budget = 9, between.tilt = [0, 1], minimize = ['frames', 'closest'], failure = 3",
                  "say whose failure this is"},
                 {"budget = 9, between.tilt = [0, 1], minimize = 'closest', maximize = 'completed', "
                  "population = 10",
                  "a multiple of 4"},
                 {"budget = 9, between.tilt = [0, 1], minimize = 'closest', maximize = 'completed', method = "
                  "'cmaes'",
                  "the method is nsga2"},
                 {"budget = 9, among.class = ['rollr'], minimize = 'closest'", "roller"},
                 {"budget = 9, between.tilt = 1, minimize = 'closest'", "must be two numbers"}}) {
            CHECK_HOLDS(refusalOf([text = fmt::format("{}search = {{ {} }}", blend, keys)] { planOf(text); }),
                        message);
        }
        const std::string file = folder_.write("e.toml", search);
        CHECK_HOLDS(test::tiltlab({"sweep", file, "--repeats", "99", "--dry-run"}).err,
                    "does not cover one trial");
    }
};

TILTLAB_TEST(SearchesTest)

} // namespace searches_test

#include "searches_test.moc"
