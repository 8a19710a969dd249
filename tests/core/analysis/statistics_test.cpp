// Intervals and tests against R (tests/data/statistics), and their coverage in simulations.
#include "core/analysis/compare.h"
#include "core/analysis/importance.h"
#include "core/base/random.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace statistics_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

std::vector<double> sampleCalled(const std::string& name, std::size_t count = 40) {
    std::vector<double> values;
    for (const Record& row : recordsOf(bytesOf(sourceFile("tests/data/statistics/samples.csv")))) {
        values.push_back(std::stod(row.at(name)));
    }
    values.resize(count);
    return values;
}

double fromR(const std::string& name, const std::string& part) {
    const std::vector<Record> cases = recordsOf(bytesOf(sourceFile("tests/data/statistics/expected.csv")));
    return std::stod(
        std::ranges::find(cases, name, [](const Record& row) { return row.at("case"); })->at(part));
}

/// `slack` is a share of the interval's width.
void checkInterval(const std::string& name, double value, Interval interval, double slack = 1e-9) {
    const double width = fromR(name, "high") - fromR(name, "low");
    CHECK_NEAR(value, fromR(name, "value"), 1e-9);
    CHECK_NEAR(interval.low, fromR(name, "low"), slack * width);
    CHECK_NEAR(interval.high, fromR(name, "high"), slack * width);
}

void checkDifference(const Difference& difference, const std::string& test) {
    QCOMPARE(difference.test, test);
    checkInterval(test, difference.value, difference.interval);
    CHECK_NEAR(difference.effect, fromR(test, "effect"), 1e-9);
    CHECK_NEAR(difference.p, fromR(test, "p"), 1e-9);
}

/// Of 95% intervals, over samples that `draw` makes.
void checkCoverage(double truth, IntervalMethod method, const std::function<Sample(RandomStream&)>& draw) {
    constexpr int trials = 3000;
    RandomStream random(1, "coverage");
    double covered = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const Estimation estimation = estimate(draw(random), Statistic::Mean, 0.95);
        QCOMPARE(estimation.method, method);
        covered += estimation.interval.low <= truth && truth <= estimation.interval.high ? 1 : 0;
    }
    qInfo() << "coverage" << covered / trials;
    CHECK_NEAR(covered / trials, 0.95, 0.02);
}

/// "parameter share" for each that matters, on a grid of x and y.
std::map<std::string, double> sharesOf(const std::function<double(double, double)>& score) {
    std::vector<MadeUpRun> runs;
    for (int x = 0; x < 20; ++x) {
        for (int y = 0; y < 20; ++y) {
            runs.push_back({.x = x - 9.5, .score = score(x - 9.5, y - 9.5), .y = y - 9.5});
        }
    }
    const RunTable table = tableOf(runs);
    std::map<std::string, double> shares;
    for (const std::vector<Value>& row : importance(table, table.allRows(), "score").rows) {
        if (!isMissing(row[3])) {
            shares[toText(row[3])] = std::get<double>(row[4]);
        }
    }
    return shares;
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

private slots:
    void ratesHaveWilsonsInterval() {
        const auto check = [](const std::string& name, std::vector<double> wins, double level) {
            const Estimation rate =
                estimate({.values = std::move(wins), .rate = true}, Statistic::Mean, level);
            checkInterval(name, rate.value, rate.interval);
        };
        check("wilson", sampleCalled("won_a"), 0.95);
        check("wilson at 0.8", sampleCalled("won_b"), 0.8);
        check("wilson of 10 in 10", std::vector(10, 1.0), 0.95);
    }

    void bootstrapsAreRsWithinTheErrorOfAThousandResamples() {
        constexpr double slack = 0.07; // three standard errors of a 2.5% quantile
        const Estimation ofMean = estimate({sampleCalled("skewed")}, Statistic::Mean, 0.95);
        checkInterval("bootstrap mean", ofMean.value, ofMean.interval, slack);
        const Estimation ofMedian = estimate({sampleCalled("a")}, Statistic::Median, 0.95);
        checkInterval("bootstrap median", ofMedian.value, ofMedian.interval, slack);

        Sample pooled;
        for (const char* setting : {"a", "b"}) {
            for (double repeat = 1; const double value : sampleCalled(setting)) {
                pooled.values.push_back(value);
                pooled.repeats.push_back(repeat++);
            }
        }
        const Estimation ofSeeds = estimate(pooled, Statistic::Mean, 0.95);
        checkInterval("bootstrap of seeds", ofSeeds.value, ofSeeds.interval, slack);
        QCOMPARE(ofSeeds.seeds, 40);
        QVERIFY(fewSeedsWarning(40).empty() && !fewSeedsWarning(5).empty());
    }

    void pooledRunsThatAllAgreeCountByTheirSeeds() {
        Sample wins{std::vector(50, 1.0), std::vector<double>(50), true};
        std::ranges::generate(wins.repeats, [run = 0]() mutable { return run++ % 10; });
        const Estimation rate = estimate(wins, Statistic::Mean, 0.95);
        checkInterval("wilson of 10 in 10", rate.value, rate.interval);
    }

    void testsAreRs() {
        checkDifference(differenceOf(sampleCalled("a"), sampleCalled("b"), true, 0.95), "paired t");
        checkDifference(differenceOf(sampleCalled("a"), sampleCalled("skewed", 25), false, 0.9), "Welch's t");
        checkDifference(differenceOf(sampleCalled("won_a"), sampleCalled("won_b"), true, 0.95),
                        "exact McNemar");
        checkDifference(differenceOf(sampleCalled("won_a"), sampleCalled("won_b", 25), false, 0.95),
                        "Fisher's exact");
    }

    void ratesThatNeverDifferAreNoEvidence() {
        const std::vector<double> losses(5, 0.0);
        QCOMPARE(differenceOf(losses, losses, true, 0.95).p, 1.0);
        QCOMPARE(differenceOf(losses, losses, false, 0.95).p, 1.0);
        QCOMPARE(differenceOf(std::vector(5, 1.0), losses, true, 0.95).p, 2.0 / 32);
    }

    void comparePairsBySeedAndCorrectsAsHolm() {
        std::vector<MadeUpRun> runs;
        for (const char* agent : {"a", "b", "skewed"}) {
            for (double repeat = 1; const double value : sampleCalled(agent)) {
                // Two settings whose mean is the sample's: a repeat counts once.
                runs.push_back({1, value - 1, true, agent, repeat});
                runs.push_back({2, value + 1, true, agent, repeat++});
            }
        }
        const RunTable table = tableOf(runs);
        const Table pairs = compare(table, table.allRows(), {.metric = "score"});
        QCOMPARE(pairs.rows.size(), 3U);
        for (int i = 1; const std::vector<Value>& pair : pairs.rows) {
            CHECK_NEAR(std::get<double>(pair.back()), fromR(fmt::format("holm {}", i++), "p"), 1e-9);
        }
        QCOMPARE(holmCorrected({0.04, 0.01, 0.03}), (std::vector{0.06, 0.03, 0.06}));
    }

    void compareDeclinesWhereNothingIsLeftToChance() {
        const auto refusal = [](const std::vector<MadeUpRun>& runs) {
            const RunTable table = tableOf(runs);
            return refusalOf([&] { compare(table, table.allRows(), {.metric = "score"}); });
        };
        CHECK_HOLDS(refusal({{1, 5}, {2, 6}, {1, 7, true, "b"}, {2, 9, true, "b"}}), "run only once");
        CHECK_HOLDS(refusal({{1, 5}, {1, 5, true, "a", 2}, {1, 7, true, "b"}, {1, 7, true, "b", 2}}),
                    "deterministic");
        CHECK_HOLDS(refusal({{1, 5}, {1, 6, true, "a", 2}}), "only one value of agent");
    }

    void intervalsCoverANormalMean() {
        checkCoverage(0, IntervalMethod::Bootstrap, [](RandomStream& random) {
            Sample sample{std::vector<double>(100)};
            std::ranges::generate(sample.values, [&] { return random.normal(); });
            return sample;
        });
    }

    void intervalsCoverARateOfOneHalf() {
        checkCoverage(0.5, IntervalMethod::Wilson, [](RandomStream& random) {
            Sample sample{.values = std::vector<double>(100), .rate = true};
            std::ranges::generate(sample.values, [&] { return random.below(2); });
            return sample;
        });
    }

    void intervalsCoverSettingsThatShareTheirSeeds() {
        for (const bool rate : {false, true}) {
            checkCoverage(rate ? 0.5 : 0, IntervalMethod::SeedBootstrap, [rate](RandomStream& random) {
                Sample sample{.rate = rate};
                for (int repeat = 1; repeat <= 100; ++repeat) {
                    const double luck = random.normal();
                    for (int setting = -2; setting <= 2; ++setting) {
                        const double value = luck + 0.2 * setting + random.normal();
                        sample.values.push_back(rate ? static_cast<double>(value > 0) : value);
                        sample.repeats.push_back(repeat);
                    }
                }
                return sample;
            });
        }
    }

    void importanceSharesOutTheVariance() {
        std::map<std::string, double> shares = sharesOf([](double x, double y) { return 2 * x + y; });
        CHECK_NEAR(shares["x"], 0.8, 0.02);
        CHECK_NEAR(shares["y"], 0.2, 0.02);

        shares = sharesOf([](double x, double y) { return x > 0 && y > 0 ? 1 : 0; }); // they act together
        CHECK_NEAR(shares["x"] + shares["y"], 1, 0.02);
    }

    void importanceNamesNothingForNoise() {
        RandomStream random(1, "noise");
        int named = 0;
        for (int trial = 0; trial < 50; ++trial) {
            named += sharesOf([&](double, double) { return random.normal(); }).empty() ? 0 : 1;
        }
        QVERIFY2(named <= 10, std::to_string(named).c_str());
    }
};

TILTLAB_TEST(StatisticsTest)

} // namespace statistics_test

#include "statistics_test.moc"
