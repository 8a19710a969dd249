// How often the intervals and the test of a verdict over stages are right, in simulations. docs/statistics.md
// quotes what this prints.
#include "core/analysis/signed_rank.h"
#include "core/analysis/verdict.h"
#include "core/base/random.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

namespace verdict_coverage_test {

using namespace tiltlab;

namespace {

constexpr int repeats = 5;

/// Two agents of equal skill. A stage's ease, an agent's fit to it, and a run's luck are each standard
/// normal, so a run is a success above `bar` with a chance of Phi(-bar / sqrt 3).
Scores drawScores(RandomStream& random, std::size_t stages, std::optional<double> bar) {
    Scores scores{.score = {.better = Better::Higher, .rate = bar.has_value()},
                  .entrants = {{"a"}, {"b"}},
                  .units = stages};
    for (std::size_t stage = 0; stage < stages; ++stage) {
        const double ease = random.normal();
        for (Entrant& entrant : scores.entrants) {
            std::vector<double>& runs = entrant.runs.emplace_back(repeats, ease + random.normal());
            for (double& run : runs) {
                run += random.normal();
                run = bar ? static_cast<double>(run > *bar) : run;
            }
            std::ranges::sort(runs);
            entrant.means.push_back(mean(runs));
        }
    }
    return scores;
}

struct Coverage {
    double standing = 0;
    double difference = 0;
    double falseAlarms = 0;
};

Coverage coverageOf(std::size_t stages, std::optional<double> bar, double truth, bool interquartile = false) {
    const int trials = interquartile ? 400 : 4000;
    RandomStream random(1, "verdict");
    Coverage coverage;
    const auto share = [trials](bool happened) { return happened ? 1.0 / trials : 0; };
    for (int trial = 0; trial < trials; ++trial) {
        Scores scores = drawScores(random, stages, bar);
        scores.options.interquartile = interquartile;
        const std::vector<Standing> standings = standingsOf(scores, 0.95);
        const Interval own =
            std::ranges::find(standings, scores.entrants.data(), &Standing::entrant)->estimation.interval;
        const Pairing pair = pairingsOf(scores, standings, 0.95).front();
        coverage.standing += share(own.low <= truth && truth <= own.high);
        coverage.difference += share(pair.difference.interval.low <= 0 && 0 <= pair.difference.interval.high);
        coverage.falseAlarms += share(pair.p < 0.05);
    }
    return coverage;
}

} // namespace

class VerdictCoverageTest : public QObject {
    Q_OBJECT

private slots:
    void intervalsOverStagesCoverAsStated() {
        constexpr double barOf90 = -2.2197; // -1.2816 sqrt 3
        for (const std::size_t stages : {10, 20}) {
            const std::array cases{coverageOf(stages, {}, 0), coverageOf(stages, 0, 0.5),
                                   coverageOf(stages, barOf90, 0.9), coverageOf(stages, {}, 0, true)};
            for (const auto& [standing, difference, falseAlarms] : cases) {
                qInfo("%zu stages: ranking %.3f, difference %.3f, false alarms %.3f", stages, standing,
                      difference, falseAlarms);
                QVERIFY(standing > 0.91 && difference > 0.92 && falseAlarms < 0.07);
            }
            CHECK_NEAR(cases.front().standing, 0.95, 0.012);
        }
    }

    void aFewTiedDifferencesGetSciPysPermutationTest() {
        CHECK_NEAR(signedRankP({1, 1, 2, -2, 3, 3, 3, 0, 4, -1}), 0.0625, 1e-12);
    }
};

TILTLAB_TEST(VerdictCoverageTest)

} // namespace verdict_coverage_test

#include "verdict_coverage_test.moc"
