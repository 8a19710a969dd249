// The tactics world through the seam: stage files, sweeps, commands and replay.
#include "core/study/replay.h"
#include "tests/support/battles.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <set>

namespace world_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

std::string replaced(std::string text, const std::string& part, const std::string& by) {
    return text.replace(text.find(part), part.size(), by);
}

const std::string smallSweep =
    "stages = ['meadow', 'crossroads']\nrepeats = 12\n[[agent]]\nkind = 'state_machine'\n"
    "sweep.danger_weight = [0, 1, 2]\nsweep.team2.kill_weight = [0, 30]\n";

} // namespace

class WorldTest : public QObject {
    Q_OBJECT

private slots:
    void fourTeamsShareTheWinsOfTheSymmetricMap() {
        std::set<std::uint64_t> hashes;
        std::map<std::string, double> wins;
        for (const Played& game : playSeeds(loadStage("crossroads", worlds()),
                                            {"state_machine", {{"first_team", "rotating"}}}, 4000)) {
            hashes.insert(game.result.hash);
            ++wins[toText(game.metrics.at("winner"))];
        }
        const double decided = 4000 - wins["none"];
        QVERIFY(hashes.size() >= 1000);
        QVERIFY(decided >= 0.9 * 4000);
        for (const char* team : {"team1", "team2", "team3", "team4"}) {
            CHECK_NEAR(wins[team] / decided, 0.25, 0.03);
        }
    }

    void theStateMachineBeatsRandomFromEitherSide() {
        for (const char* map : {"meadow", "gorge"}) {
            const LoadedStage stage = loadStage(map, worlds());
            QVERIFY(successesOf(playSeeds(stage, {"state_machine", {{"team2.kind", "random"}}}, 400),
                                "win") >= 380);
            QVERIFY(successesOf(playSeeds(stage, {"random"}, 400), "loss") >= 380);
        }
    }

    void eachTeamHasItsOwnWeights() {
        const LoadedStage stage = stageOf(battleOf({"W..w"}));
        const auto winnerWith = [&](const std::string& name) {
            return toText(play(stage, {"state_machine", {{name, 100.0}}}).metrics.at("winner"));
        };
        QCOMPARE(winnerWith("cost_weight"), "team2");
        QCOMPARE(winnerWith("team2.cost_weight"), "team1");
        const LoadedStage timid =
            stageOf(battleOf({"W..w"}) + "[set]\ncost_weight = 100\nteam2.cost_weight = 100\n");
        QCOMPARE(play(timid, {"state_machine"}).result.outcome, "draw");
    }

    void aFaultyStageGetsAClearMessage() {
        const std::string good = battleOf({"W..", ".#.", "..w"});
        for (const auto& [part, fault, message] : std::vector<std::array<std::string, 3>>{
                 {".#.", ".#", "s.toml:4: the map's row 2 has 2 cells, but its first row has 3"},
                 {".#.", ".x.", "s.toml:4: column 2 of the map's row 2 is none of . for open ground"},
                 {".#.", std::string(49, '.'), "the map's row 2 has 49 cells"},
                 {"[3, 3]", "[2, 2]", "s.toml:8: this unit would stand on a rock, in column 2 of row 2"},
                 {"[3, 3]", "[1, 1]", "would stand on team 1's warrior"},
                 {"[3, 3]", "[3, 4]", "from 1 to 3"},
                 {"[\"strike\"]", "[\"strik\"]", "unknown spell 'strik'; did you mean 'strike'?"},
                 {"'warrior'", "'wizard'", "unknown unit type 'wizard'"},
                 {"team = 2", "team = 3", "team 2 has no unit"},
                 {"team = 2", "team = 1", "team 2 has no unit"},
                 {"damage = 18", "damage = 0", "needs either damage or healing"},
                 {"\"archer\"", "\"Warrior\"", "needs a name of its own"},
                 {"\"archer\"", "\"team2\"", "may be no team's name"}}) {
            CHECK_HOLDS(refusalOf([text = replaced(good, part, fault)] { stageOf(text); }), message);
        }
        CHECK_HOLDS(joined(stageOf(battleOf({"W#w"})).stage->warnings()), "team 1's warrior is walled off");
    }

    void aMapMayBeOneTextWithAnyLineEnds() {
        const std::string list = battleOf({"W..", ".#.", "..w"});
        const std::string text =
            replaced(list, "[\n\"...\",\n\".#.\",\n\"...\"]", "'''\r\n  ...\r\n  .#. \r\n  ...\r\n'''");
        QCOMPARE(play(stageOf(text), {"state_machine"}).result.hash,
                 play(stageOf(list), {"state_machine"}).result.hash);
    }

    void anAgentOfTheOtherWorldGetsAClearMessage() {
        const Ran ran = test::tiltlab({"run", "meadow", "--agent", "blend"});
        QCOMPARE(ran.status, 2);
        CHECK_HOLDS(ran.err, "on a stage of the tactics world: unknown agent 'blend'");
        CHECK_HOLDS(test::tiltlab({"run", "meadow", "--agent", "random", "--set", "team2.kind=blend"}).err,
                    "team2.kind must be one of state_machine, random");
    }

    void everyCommandServesAStudyOfBattles() {
        const Folder folder;
        const std::string study = sweepInto(folder / "a.tiltlab", smallSweep, 2);
        const std::string csv = outputOf({"export", study});
        QCOMPARE(outputOf({"export", sweepInto(folder / "b.tiltlab", smallSweep, 1)}), csv);
        outputOf({"import", folder.write("c.csv", csv), "-o", folder / "c.tiltlab"});
        QCOMPARE(outputOf({"export", folder / "c.tiltlab"}), csv);
        outputOf({"verify", study});
        CHECK_HOLDS(outputOf({"summary", study, "--by", "winner", "--where", "team2.kill_weight=30"}),
                    "team4");
        CHECK_HOLDS(outputOf({"retest", study, "--top", "1", "--repeats", "10", "-o", folder / "r.tiltlab"}),
                    "team1.win");
        for (const char* kind :
             {"heatmap", "line", "bar", "box", "histogram", "scatter", "parallel", "paths"}) {
            outputOf({"plot", study, "--kind", kind, "-o", folder / "f.svg"});
        }
        outputOf({"report", study, "-o", folder / "report.pdf"});
    }

    void aReplayShowsTheGameThatWasStored() {
        const Folder folder;
        const StudyReader study(sweepInto(folder / "a.tiltlab", smallSweep));
        const Replay replay = Replayer(worlds()).replay(study, 20);
        const Recording& recording = replay.recording;
        QCOMPARE(replay.mismatch, "");
        for (const char* layer : {"Reach", "Sight", "Impact", "Danger", "Health", "Moves", "Attacks"}) {
            QVERIFY2(!findNamed(recording.overlays, layer)->items.empty(), layer);
        }
        QCOMPARE(findNamed(recording.states, "State")->at(Track::stride), "ChooseSpell");
        int shown = 0;
        for (std::size_t unit = 1; const Track& track : study.tracks(20)) {
            const Motion& motion = recording.motions.at(unit++);
            for (int frame = 0; frame <= track.lastFrame; ++frame) {
                CHECK_NEAR(distance(motion.at(frame).position, track.at(frame)), 0, 0.01);
            }
            shown += motion.isShownAt(recording.lastFrame + 1) ? 1 : 0;
        }
        QCOMPARE(shown, std::get<double>(replay.row.at("team1.survivors")) +
                            std::get<double>(replay.row.at("team2.survivors")));
    }
};

TILTLAB_TEST(WorldTest)

} // namespace world_test

#include "world_test.moc"
