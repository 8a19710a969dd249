// Rankings, pairs, interactions and fronts, against R, rliable and pagmo.
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <nlohmann/json.hpp>

namespace verdict_test {

using namespace tiltlab;
using namespace tiltlab::test;
using Json = nlohmann::json;

namespace {

std::string dataFile(const std::string& name) {
    return sourceFile("tests/data/verdict/" + name).string();
}

std::vector<Record> expected(const std::string& file, const std::string& metric) {
    std::vector<Record> records = recordsOf(bytesOf(dataFile(file)));
    std::erase_if(records, [&](const Record& record) { return record.at("metric") != metric; });
    return records;
}

} // namespace

class VerdictTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string stages_ = folder_ / "stages.tiltlab";

    std::string imported(const std::string& csv, const Names& options = {}) const {
        Names arguments{"import", folder_.write("own.csv", csv), "-o", folder_ / "own.tiltlab", "--force"};
        std::ranges::copy(options, std::back_inserter(arguments));
        outputOf(arguments);
        return folder_ / "own.tiltlab";
    }

private slots:
    void initTestCase() { outputOf({"import", dataFile("stages.csv"), "-o", stages_}); }

    void theRankingAgreesWithR() {
        const Json ranking = Json::parse(
            outputOf({"rank", stages_, "--metric", "score", "--higher", "score", "--json"}))["ranking"];
        const Json trimmed = Json::parse(outputOf(
            {"rank", stages_, "--metric", "score", "--higher", "score", "--iqm", "--json"}))["ranking"];
        QCOMPARE(ranking.size(), 4U);
        for (std::size_t i = 0; const Record& line : expected("ranking.csv", "score")) {
            QCOMPARE(ranking[i]["agent"].get<std::string>(), line.at("agent"));
            QCOMPARE(ranking[i]["n"].get<int>(), 18);
            for (const char* key : {"mean", "low", "high"}) {
                CHECK_NEAR(ranking[i][key].get<double>(), std::stod(line.at(key)), 1e-9);
            }
            CHECK_NEAR(trimmed[i++]["iqm"].get<double>(), std::stod(line.at("iqm")), 1e-9);
        }
    }

    void aRatesIntervalIsKornAndGraubardsOverTheStages() {
        const Json ranking = Json::parse(
            outputOf({"rank", stages_, "--metric", "rate", "--higher", "rate", "--json"}))["ranking"];
        for (std::size_t i = 0; const Record& line : expected("ranking.csv", "rate")) {
            for (const char* key : {"mean", "low", "high"}) {
                CHECK_NEAR(ranking.at(i)[key].get<double>(), std::stod(line.at(key)), 1e-9);
            }
            ++i;
        }
    }

    void thePairsAgreeWithRWithTiesAndWithout() {
        for (const std::string metric : {"score", "rate"}) {
            const Json pairs = Json::parse(
                outputOf({"rank", stages_, "--metric", metric, "--higher", metric, "--json"}))["pairs"];
            QCOMPARE(pairs.size(), 6U);
            for (std::size_t i = 0; const Record& line : expected("pairs.csv", metric)) {
                QCOMPARE(pairs[i]["a"].get<std::string>() + pairs[i]["b"].get<std::string>(),
                         line.at("a") + line.at("b"));
                for (const char* key :
                     {"wins", "ties", "losses", "difference", "low", "high", "p", "p_holm"}) {
                    CHECK_NEAR(pairs[i][key].get<double>(), std::stod(line.at(key)), 1e-9);
                }
                ++i;
            }
        }
    }

    void whereLessIsBetterTheOrderTurns() {
        const Json ranking = Json::parse(
            outputOf({"rank", stages_, "--metric", "score", "--lower", "score", "--json"}))["ranking"];
        QCOMPARE(ranking[0]["agent"].get<std::string>(), expected("ranking.csv", "score").back().at("agent"));
    }

    void theInterquartileMeanAndTheProfileAgreeWithRliable() {
        const std::string study =
            imported("stage,seed,score\nA,1,0\nB,1,0.1\nC,1,0.9\nA,2,0.2\nB,2,0.5\nC,2,1\n"
                     "A,3,0.4\nB,3,0.5\nC,3,1.6\n");
        const Json first =
            Json::parse(outputOf({"rank", study, "--higher", "score", "--iqm", "--json"}))["ranking"][0];
        CHECK_NEAR(first["mean"].get<double>(), 0.577778, 1e-6);
        CHECK_NEAR(first["iqm"].get<double>(), 0.5, 1e-9);
        const std::vector<Record> profile =
            recordsOf(outputOf({"plot", study, "--kind", "profile", "--higher", "score", "--data", "-"}));
        const auto half = std::ranges::find(profile, "0.5", [](const Record& step) { return step.at("x"); });
        QVERIFY(half != profile.end());
        CHECK_NEAR(std::stod(half->at("value")), 1.0 / 3, 1e-9);
    }

    void oneStageGivesNoVerdict() {
        const Ran ran = test::tiltlab({"rank", stages_, "--where", "stage=s01"});
        QCOMPARE(ran.status, 2);
        CHECK_HOLDS(ran.err, "two or more");
    }

    void theInteractionAgreesWithR() {
        const std::string study =
            imported(bytesOf(dataFile("crossed.csv")), {"--parameters", "braking,width"});
        const Json found = Json::parse(outputOf({"interaction", study, "--metric", "score", "--by", "braking",
                                                 "--across", "width", "--format", "json"}));
        const Record truth = recordsOf(bytesOf(dataFile("interaction.csv"))).at(0);
        for (const char* key : {"f", "p"}) {
            CHECK_NEAR(found["interaction"][0][key].get<double>(), std::stod(truth.at(key)), 1e-9);
        }
        QCOMPARE(found["effects"].size(), 8U);
    }

    void theFrontIsPagmos() {
        // The points of pagmo's test of non-dominated sorting, and a twin of the first.
        const std::string study =
            imported("id,cost,time\n1,0,7\n2,1,5\n3,2,3\n4,4,2\n5,7,1\n6,10,0\n7,2,6\n8,4,4\n"
                     "9,10,2\n10,6,6\n11,9,5\n12,0,7\n",
                     {"--parameters", "id"});
        const auto frontWhere = [&](const std::string& better) {
            std::string front;
            for (const Record& dot :
                 recordsOf(outputOf({"plot", study, "--kind", "tradeoff", "--x", "cost", "--y", "time",
                                     better, "cost,time", "--data", "-"}))) {
                front += dot.at("front") == "1" ? dot.at("id") + " " : "";
            }
            return front;
        };
        QCOMPARE(frontWhere("--lower"), "1 2 3 4 5 6 12 ");
        QCOMPARE(frontWhere("--higher"), "1 9 10 11 12 ");
    }
};

TILTLAB_TEST(VerdictTest)

} // namespace verdict_test

#include "verdict_test.moc"
