// `run --record`, and the agent `recorded` that plays its file.
#include "core/base/files.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <nlohmann/json.hpp>

namespace recorded_test {

using namespace tiltlab;
using namespace tiltlab::test;

class RecordedTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string file_ = folder_ / "controls.csv";

    static nlohmann::json resultOf(Names arguments, const Names& settings = {}) {
        arguments.insert(arguments.begin(), {"run", "--json"});
        for (const std::string& setting : settings) {
            arguments.insert(arguments.end(), {"--set", setting});
        }
        return nlohmann::json::parse(outputOf(arguments));
    }

    Ran play(const std::string& stage, const std::string& text) {
        writeFile(file_, text);
        return test::tiltlab({"run", stage, "--agent", "recorded", "--file", file_, "--seed", "1"});
    }

private slots:
    void aRecordPlaysToTheSameHash() {
        struct Case {
            std::string stage;
            std::string agent;
            Names settings;
        };
        for (const auto& [stage, agent, settings] :
             std::vector<Case>{{"diamond", "adaptive", {"control_noise=0.3", "start_jitter=0.2"}},
                               {"slopes", "blend", {"smooth_seams=false"}},
                               {"ferry", "navigator", {}},
                               {"chasm", "navigator", {"class=flyer"}},
                               {"crowd", "steering", {}},
                               {"warehouse", "patrol", {"max_frames=1500"}},
                               {"meadow", "random", {}},
                               {"crossroads", "state_machine", {"team2.kind=random"}}}) {
            const nlohmann::json first = resultOf({stage, "--agent", agent, "--record", file_}, settings);
            const nlohmann::json again = resultOf({stage, "--agent", "recorded", "--file", file_}, settings);
            for (const auto& [name, value] : again.items()) {
                QVERIFY2(name == "agent" || first.at(name) == value,
                         fmt::format("{}: {}", stage, name).c_str());
            }
            QVERIFY(stage != "warehouse" || again.at("obstacle_frames") > 0);
        }
    }

    void aRunThatGaveUpEndsWhereItsControlsDo() {
        const nlohmann::json first = resultOf({"chasm", "--agent", "navigator", "--record", file_});
        const nlohmann::json again = resultOf({"chasm", "--agent", "recorded", "--file", file_});
        QVERIFY(first.at("outcome") == "unreachable" && again.at("outcome") == "out_of_controls");
        QVERIFY(first.at("hash") == again.at("hash"));
    }

    void aStudyEmbedsTheFile() {
        const nlohmann::json first = resultOf({"maze", "--agent", "navigator", "--record", file_});
        const std::string study = folder_ / "s.tiltlab";
        writeFile(folder_ / "e.toml",
                  "stages = ['maze']\n[[agent]]\nkind = 'recorded'\nfile = 'controls.csv'\n");
        outputOf({"sweep", folder_ / "e.toml", "-o", study});
        std::filesystem::remove(file_);
        CHECK_HOLDS(outputOf({"export", study}), first.at("hash").get<std::string>());
        CHECK_HOLDS(outputOf({"verify", study}), "1 run simulated again");
        CHECK_HOLDS(outputOf({"replay", study, "1", "--trace", "-"}),
                    fmt::format("\n{},", first.at("frames").get<int>()));
    }

    void aFileAsPeopleTypeOrSaveItPlaysTheSame() {
        const Ran clean = play("plains", "step,stick_x,stick_y,lift\n1,0.5,1,0\n2,-0.25,0.75,0\n");
        CHECK_HOLDS(clean.err, "the controls end after 2 steps");
        for (const char* text : {"\xEF\xBB\xBFStep;Stick X;Stick Y\r\n1;0,5;1\r\n2;-0,25;0,75\r\n\r\n",
                                 "stick_x,stick_y,Notes\n0.5,1,full ahead\n\u22120.25,0.75,\n",
                                 "My run\n\nstick_y\tstick_x\n1\t5E-1\n.75\t-.25",
                                 "\"stick_x\", \"stick_y\",\n 0.5 , +1,\n-0.25,0.75,\n"}) {
            QCOMPARE(play("plains", text).out, clean.out);
        }
        QCOMPARE(play("meadow", "Order\n END \n").out, play("meadow", "step,order\n1,end\n").out);
    }

    void aFaultIsNamedWithItsLine() {
        for (const auto& [text, message] : std::map<std::string, std::string>{
                 {"stick_x,stick_y\n0,1\n0,NaN\n", "controls.csv:3: stick_y must be a number"},
                 {"stick_x,stick_y\n0,\n", "controls.csv:2: stick_y must be a number"},
                 {"step,stick_y\n1,1\n3,1\n", "controls.csv:3: step 2 is due here, not 3"},
                 {"step,stik_y\n1,1\n", "did you mean 'stick_y'"},
                 {"step,order\n1,end\n", "unknown column 'order'"}}) {
            const Ran ran = play("plains", text);
            QCOMPARE(ran.status, 2);
            CHECK_HOLDS(ran.err, message);
        }
        CHECK_HOLDS(play("plains", "stick_y,interaction\n1,open 1\n").err,
                    "controls.csv:2: this stage has no interaction 'open 1'");
        CHECK_HOLDS(play("meadow", "step,order\n1,end\n2,move 99 1\n").err,
                    "controls.csv:3: this stage has no order 'move 99 1'");
        const Ran illegal = play("meadow", "step,order\n1,cast strike 6 6\n");
        CHECK_HOLDS(illegal.err, "controls.csv:2: the order 'cast strike 6 6' is not legal for team 1's");
        CHECK_HOLDS(illegal.out, "error");
    }
};

TILTLAB_TEST(RecordedTest)

} // namespace recorded_test

#include "recorded_test.moc"
