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
    CHECK_NEAR(difference.value, fromR(test, "value"), 1e-9);
    if (test.ends_with(" t")) {
        checkInterval(test, difference.value, difference.interval);
    }
    CHECK_NEAR(difference.effect, fromR(test, "effect"), 1e-9);
    CHECK_NEAR(difference.p, fromR(test, "p"), 1e-9);
}

/// Of 95% intervals around a truth of 0, or of one half for a rate. Settings share each seed's luck.
double coverageOf(int seeds, int settings, bool rate, Statistic statistic, bool skewed = false) {
    constexpr int trials = 10'000;
    RandomStream random(1, "coverage");
    const double truth = rate ? 0.5 : 0;
    double covered = 0;
    for (int trial = 0; trial < trials; ++trial) {
        Sample sample{.rate = rate};
        for (int repeat = 1; repeat <= seeds; ++repeat) {
            const double luck = skewed ? -std::log(1 - random.uniform(0, 1)) - 1 : random.normal();
            for (int setting = 0; setting < settings; ++setting) {
                const double value = luck + (settings > 1 ? random.normal() : 0);
                sample.values.push_back(rate ? static_cast<double>(value > 0) : value);
                sample.repeats.push_back(repeat);
            }
        }
        const Interval interval = estimate(sample, statistic, 0.95).interval;
        covered += interval.low <= truth && truth <= interval.high ? 1 : 0;
    }
    return covered / trials;
}

std::vector<double> winsAndLosses(std::initializer_list<std::pair<int, double>> stretches) {
    std::vector<double> values;
    for (const auto& [count, value] : stretches) {
        values.insert(values.end(), count, value);
    }
    return values;
}

/// Two samples as settings that share their seeds.
Sample pooled(const std::vector<double>& a, const std::vector<double>& b, bool rate = false) {
    Sample sample{.rate = rate};
    for (const std::vector<double>* setting : {&a, &b}) {
        for (double repeat = 1; const double value : *setting) {
            sample.values.push_back(value);
            sample.repeats.push_back(repeat++);
        }
    }
    return sample;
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

    void meansAndMediansAreRs() {
        const auto check = [](const std::string& name, const Sample& sample, Statistic statistic,
                              double slack = 1e-9) {
            const Estimation found = estimate(sample, statistic, 0.95);
            checkInterval(name, found.value, found.interval, slack);
        };
        check("t", {sampleCalled("skewed", 5)}, Statistic::Mean);
        check("order statistics", {sampleCalled("a")}, Statistic::Median);
        check("t over seeds", pooled(sampleCalled("a"), sampleCalled("b", 25)), Statistic::Mean);
        check("Korn-Graubard", pooled(sampleCalled("won_a"), sampleCalled("won_b", 25), true),
              Statistic::Mean);
        check("bootstrap of seeds", pooled(sampleCalled("a"), sampleCalled("b")), Statistic::Median,
              0.1); // 1,000 resamples
    }

    void aMedianOfTooFewRunsSaysSo() {
        // All of five values lie to one side of the median in 1 of 16 samples, and all of six in 1 of 32.
        QCOMPARE(estimate({sampleCalled("a", 5)}, Statistic::Median, 0.95).tooFew, 5);
        QCOMPARE(estimate({sampleCalled("a", 6)}, Statistic::Median, 0.95).tooFew, 0);
        QCOMPARE(estimate(pooled(sampleCalled("a", 9), sampleCalled("b", 9)), Statistic::Median, 0.95).tooFew,
                 9);
    }

    /// Method 10 of his two papers in Statistics in Medicine 17 (1998), to their four decimals.
    void differencesOfRatesHaveNewcombesIntervals() {
        const auto check = [](const Difference& found, double low, double high) {
            CHECK_NEAR(found.interval.low, low, 1e-4);
            CHECK_NEAR(found.interval.high, high, 1e-4);
        };
        const auto paired = [](int both, int first, int second, int neither) {
            return differenceOf(winsAndLosses({{both + first, 1}, {second + neither, 0}}),
                                winsAndLosses({{both, 1}, {first, 0}, {second, 1}, {neither, 0}}), true,
                                0.95);
        };
        check(paired(36, 12, 2, 0), 0.0569, 0.3404);
        check(paired(18, 12, 2, 18), 0.0562, 0.3290);
        check(paired(53, 0, 0, 1), -0.0729, 0.0729);
        check(paired(0, 30, 0, 0), 0.8395, 1);
        const auto apart = [](int winsOfA, int runsOfA, int winsOfB, int runsOfB) {
            return differenceOf(winsAndLosses({{winsOfA, 1}, {runsOfA - winsOfA, 0}}),
                                winsAndLosses({{winsOfB, 1}, {runsOfB - winsOfB, 0}}), false, 0.95);
        };
        check(apart(56, 70, 48, 80), 0.0524, 0.3339);
        check(apart(5, 56, 0, 29), -0.0381, 0.1926);
        check(apart(0, 10, 0, 20), -0.1611, 0.2775);
    }

    void aConstantDifferenceIsNotTested() {
        const std::vector<double> a = sampleCalled("a");
        std::vector<double> b = a;
        std::ranges::for_each(b, [](double& value) { value += 0.1; });
        QCOMPARE(differenceOf(a, b, true, 0.95).test, "");
        QCOMPARE(differenceOf({0.3, 0.1 + 0.2}, {0.7, 0.7}, false, 0.95).test, "");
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

    /// It prints the table of docs/statistics.md.
    void intervalsCoverTheTruthWithFewSeeds() {
        for (const int seeds : {5, 10, 20, 100}) {
            const std::array exact{coverageOf(seeds, 1, false, Statistic::Mean),
                                   coverageOf(seeds, 5, false, Statistic::Mean)};
            const std::array stepped{coverageOf(seeds, 1, true, Statistic::Mean),
                                     coverageOf(seeds, 5, true, Statistic::Mean),
                                     coverageOf(seeds, 1, false, Statistic::Median)};
            qInfo("%d seeds: mean %.3f, pooled %.3f; rate %.3f, pooled %.3f; median %.3f; skewed mean %.3f",
                  seeds, exact[0], exact[1], stepped[0], stepped[1], stepped[2],
                  coverageOf(seeds, 1, false, Statistic::Mean, true));
            std::ranges::for_each(exact, [](double coverage) { CHECK_NEAR(coverage, 0.95, 0.015); });
            QVERIFY(std::ranges::min(stepped) > 0.925);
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
