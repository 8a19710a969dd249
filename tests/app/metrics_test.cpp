// Metrics that scripts declare, measures that watch any agent, and traces with all that is logged.
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <nlohmann/json.hpp>

namespace metrics_test {

using namespace tiltlab;
using namespace tiltlab::test;

class MetricsTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string counter_ = folder_.write("counter.lua", R"(local all = {}
        for _, how in ipairs { "sum", "mean", "min", "max", "last" } do
          all[how] = metric { name = "frame_" .. how, reduce = how, better = "lower" }
        end
        metric { name = "never", reduce = "mean" }
        function control(ball)
          for _, add in pairs(all) do add(10 - ball.frame) end
          log("x", ball.frame)
          return vec(0.5, 0)
        end)");

    static nlohmann::json resultOf(Names arguments) {
        arguments.insert(arguments.begin(), {"run", "--json"});
        return nlohmann::json::parse(outputOf(arguments));
    }

private slots:
    void framesAddUpAsDeclared() {
        const nlohmann::json row =
            resultOf({"plains", "--agent", "script", "--file", counter_, "--set", "max_frames=4"});
        QVERIFY(row.at("frame_sum") == 10 + 9 + 8 + 7 && row.at("frame_mean") == 8.5);
        QVERIFY(row.at("frame_min") == 7 && row.at("frame_max") == 10 && row.at("frame_last") == 7 &&
                row.at("never").is_null());
    }

    void anOwnMetricIsSearchedRankedAndVerified() {
        const std::string study = sweepInto(
            folder_ / "s.tiltlab",
            "stages = ['plains']\nmeasures = ['safety']\n[[agent]]\nkind = 'script'\nfile = '" + counter_ +
                "'\nsearch = { between.max_frames = [1, 9], budget = 30, minimize = 'frame_last', "
                "fresh_repeats = 1 }");
        QCOMPARE(recordsOf(outputOf({"export", study})).back().at("max_frames"), "9");
        CHECK_HOLDS(outputOf({"summary", study, "--rank", "control_effort"}), "by control_effort");
        outputOf({"verify", study});
        alter(study, "UPDATE results SET c20 = 99");
        CHECK_HOLDS(test::tiltlab({"verify", study}).err, "is stored as 99");
    }

    void aMeasureLeavesTheRunAsItWas() {
        const std::string busy = folder_.write(
            "busy.lua",
            "function measure(ball) navigate() wander() math.random() explore() return vec(1, 0), 1 end");
        for (const auto& [stage, agent] : std::map<std::string, std::string>{
                 {"diamond", "blend"}, {"ferry", "navigator"}, {"crowd", "steering"}}) {
            const Names plain{stage, "--agent", agent, "--set", "control_noise=0.2"};
            Names watched = plain;
            watched.insert(watched.end(), {"--measure", "safety", "--measure", busy});
            const nlohmann::json with = resultOf(watched);
            const nlohmann::json without = resultOf(plain);
            for (const auto& [name, value] : without.items()) {
                QVERIFY2(with.at(name) == value, name.c_str());
            }
        }
    }

    void aMeasuresFaultCostsOnlyItsOwnMetrics() {
        const std::string faulty = folder_.write(
            "faulty.lua",
            "local n = metric { name = 'n' }\nfunction measure(ball)\nn(1 / (5 - ball.frame)) end");
        const Ran ran = test::tiltlab(
            {"run", "plains", "--agent", "straight", "--json", "--measure", faulty, "--measure", "safety"});
        CHECK_HOLDS(ran.err, "faulty.lua:3: a number is inf");
        const nlohmann::json row = nlohmann::json::parse(ran.out);
        QVERIFY(row.at("n").is_null() && row.at("mean_speed") > 0 &&
                row.at("hash") == resultOf({"plains", "--agent", "straight"}).at("hash"));
    }

    void safetyAgreesWithTheGeometryAndTheTrace() {
        // The ball rolls straight off a floor that ends at y = 5, and falls 5 m.
        const std::string stage = folder_.write(
            "ledge.toml", "start = [0, 0, 0.4]\nfall_out_z = -4.6\n[[goal]]\nposition = [0, 90, 0]\n" +
                              boxAt({0, 0, -0.25}, {10, 10, 0.5}));
        const std::string trace = folder_ / "trace.csv";
        const nlohmann::json row =
            resultOf({stage, "--agent", "recorded", "--file",
                      folder_.write("c.csv", "stick_y\n" + joined(Names(900, "0.5"), "\n")), "--measure",
                      "safety", "--set", "edge_reach=2", "--trace", trace});
        double near = 0;
        double fastest = 0;
        double y = 0;
        for (const Record& frame : recordsOf(bytesOf(trace))) {
            fastest = std::max(fastest, 60 * (std::stod(frame.at("y")) - y));
            y = std::stod(frame.at("y"));
            near += y > 3 && y < 5 ? 1.0 / 60 : 0;
        }
        const double seconds = row.at("seconds");
        CHECK_NEAR(row.at("time_near_edge"), near, 4.0 / 60); // it still touches the edge a little beyond
        CHECK_NEAR(row.at("time_in_air"), std::sqrt(2 * 5 / 9.81), 0.06);
        CHECK_NEAR(row.at("max_speed"), fastest, 0.01);
        CHECK_NEAR(row.at("mean_speed"), y / seconds, 0.01);
        CHECK_NEAR(row.at("control_effort"), 0.25 * seconds, 1e-9);
    }

    void namesThatClashAreRefused() {
        for (const auto& [script, cause] : std::map<std::string, std::string>{
                 {"metric { name = 'frames' }", "already uses the name 'frames'"},
                 {"metric { name = 'max_speed' }", "another metric called 'max_speed'"},
                 {"parameter { name = 'w1', default = 1 }", "rename the measure's"},
                 {"metric { name = 'a', reduce = 'total' }", "m.lua:1: reduce must be one of sum"}}) {
            const Ran ran =
                test::tiltlab({"run", "plains", "--agent", "blend", "--measure", "safety", "--measure",
                               folder_.write("m.lua", script + " function measure() end")});
            QCOMPARE(ran.status, 2);
            CHECK_HOLDS(ran.err, cause);
        }
        CHECK_HOLDS(test::tiltlab({"run", "plains", "--agent", "blend", "--measure", "safty"}).err,
                    "did you mean 'safety'");
        CHECK_HOLDS(test::tiltlab({"run", "meadow", "--agent", "random", "--measure", "safety"}).err,
                    "has no measures");
    }

    void anOlderScriptKeepsItsOwnUseOfNewNames() {
        const std::string script =
            folder_.write("old.lua", "function control() metric = (metric or 0) + 1 ground_at = ground_at or "
                                     "1 return vec(0, ground_at) end");
        QVERIFY(resultOf({"plains", "--agent", "script", "--file", script}).at("outcome") == "goal");
    }

    void aTraceCanHaveTheControlsAndEverySeries() {
        const Names run{"run",    "plains", "--agent",      "script",  "--file",
                        counter_, "--set",  "max_frames=3", "--trace", "-"};
        Names all = run;
        all.emplace_back("--trace-all");
        QVERIFY(outputOf(run).starts_with("frame,x,y,z\n") && outputOf(all).starts_with("frame,x,y,z,"));
        const std::vector<Record> frames = recordsOf(outputOf(all));
        QCOMPARE(frames.size(), 3);
        for (int before = 0; const Record& frame : frames) {
            QVERIFY(frame.at("control_x") == "0.5" && frame.at("x_2") == std::to_string(before++) &&
                    std::stod(frame.at("speed")) >= 0);
        }
    }
};

TILTLAB_TEST(MetricsTest)

} // namespace metrics_test

#include "metrics_test.moc"
