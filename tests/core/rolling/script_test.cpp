// Agents that users write, and the sandbox that holds them.
#include "core/study/replay.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace script_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

RunSpec specOf(const std::string& text, const Settings& settings = {}, std::uint32_t seed = 1) {
    return {"script", settings, seed, worlds().front()->loadAgentFile("script", "mine.lua", text)};
}

/// These lines are the body of `control`, from line 2.
Played playFrame(const std::string& lines, std::uint32_t seed = 1) {
    static const LoadedStage plains = loadStage("plains", worlds());
    return play(plains, specOf("function control(ball)\n" + lines + "\nreturn vec() end",
                               {{"max_frames", 1.0}}, seed));
}

std::string printed(const std::string& lines, std::uint32_t seed = 1) {
    return playFrame(lines, seed).recording.events.at(0).text;
}

} // namespace

class ScriptTest : public QObject {
    Q_OBJECT

private slots:
    void theBlendInLuaEndsAsTheBuiltInOneDoes() {
        RunSpec script = specOf(builtInFiles().at("scripts/blend.lua"));
        for (const char* name : {"plains", "slopes"}) {
            const LoadedStage stage = loadStage(name, worlds());
            for (int first = 0; first <= 10; ++first) {
                for (int second = 0; first + second <= 10; ++second) {
                    script.settings = {
                        {"w1", first / 10.0}, {"w2", second / 10.0}, {"w3", (10 - first - second) / 10.0}};
                    const RunResult own = simulate(*stage.stage, script);
                    const RunResult builtIn = simulate(*stage.stage, {"blend", script.settings, script.seed});
                    QCOMPARE(own.outcome, builtIn.outcome);
                    QCOMPARE(own.hash, builtIn.hash);
                }
            }
        }
    }

    void itCanCallTheNavigatorAndTheRoute() {
        const LoadedStage maze = loadStage("maze", worlds());
        QCOMPARE(play(maze, specOf("function control() return navigate() end")).result.hash,
                 play(maze, {"navigator", {}, 1}).result.hash);
        QCOMPARE(
            play(maze, specOf("function control() return stick_for(seek(route(1.5))) end", {{"speed", 2.0}}))
                .result.outcome,
            "goal");
        QCOMPARE(play(loadStage("chasm", worlds()),
                      specOf("function control() print(route(1) == nil) return vec() end"))
                     .recording.events.at(0)
                     .text,
                 "true");
    }

    void itSeesDrawsAndLogs() {
        const Played run = play(loadStage("trap", worlds()), specOf(R"(
            local frames = 0
            function control(ball)
              frames = frames + 1
              if ball.frame == 0 then print(ball.goal, ray(vec(0, 20)), probe(vec(10, 0)), probe(vec(12, 0)), settings.tilt) end
              log("count", frames) draw_dot("here", ball.position) state(frames > 2 and "late" or "early")
              return toward_goal() + 0 * (slope() + brake() + unstick() + explore() + wander() + avoid_walls() + avoid_edges()
                + separate() + flee("goal") + pursue("goal") + evade("nobody") + arrive(ball.goal) + ground_by_control()
                + ground_by_velocity() + #neighbours(5) * ball.tilt)
            end)",
                                                                    {{"max_frames", 5.0}}));
        CHECK_HOLDS(run.recording.events.at(0).text, "(0, 24) 15.7");
        CHECK_HOLDS(run.recording.events.at(0).text, " true false 0.5");
        QCOMPARE(findNamed(run.recording.series, "count")->values, (std::vector<float>{1, 2, 3, 4, 5}));
        QCOMPARE(findNamed(run.recording.overlays, "here")->items.size(), 5U);
        QCOMPARE(joined(run.states()), "early, late");
    }

    void nothingReachesOutside() {
        QCOMPARE(printed("print(io, os, require, package, load, loadfile, dofile, debug, string.dump, "
                         "collectgarbage, coroutine, pcall, ('').rep)"),
                 joined(Names(13, "nil"), " "));
        CHECK_HOLDS(refusalOf([] { specOf("\x1bLua"); }), "binary chunk");
    }

    void aVectorGetsNoFinalizer() {
        QCOMPARE(printed("getmetatable(vec()).__gc = function() finalized = true end "
                         "for i = 1, 5e4 do vec() end print(finalized)"),
                 "nil");
    }

    void nothingDiffersBetweenLaunches() {
        QCOMPARE(printed("local s = '' for k in pairs { b = 1, [true] = 1, a = 1, [2.5] = 1, 7, c = 1, [-1] "
                         "= 1 } do s = s .. tostring(k) .. ' ' end print(s, next { z = 1, y = 2 })"),
                 "-1 1 2.5 a b c true  y 2");
        QCOMPARE(printed("print({}, print, string.format('%s %d%%', {}, 5))"), "table function table 5%");
        QCOMPARE(printed("print(setmetatable({}, { __metatable = { __tostring = true } }))"), "table");
        QCOMPARE(printed("local t = {} for i = 1, 300 do t[i] = { i % 2, i } end table.sort(t, function(a, "
                         "b) return a[1] < b[1] end) print(t[1][2], t[150][2], t[151][2])"),
                 "2 300 1");
        QCOMPARE(printed("print(math.random())", 1), printed("print(math.random())", 1));
        QVERIFY(printed("print(math.random())", 1) != printed("print(math.random())", 2));
    }

    void theReplacedTableFunctionsActAsLuasManualSays() {
        QCOMPARE(printed("local t = { 'b' } table.insert(t, 'd') table.insert(t, 1, 'a') table.insert(t, 3, "
                         "'c') print(table.concat(t, '-'), table.remove(t, 2), table.remove(t), "
                         "table.concat(t), table.remove {}, table.unpack(t))"),
                 "a-b-c-d b d ac nil a c");
        QCOMPARE(printed("local t, s = { 5, 6, a = 1, b = 1, [false] = 1, [true] = 1 }, '' "
                         "for k in next, t do s = s .. tostring(k) .. ' ' t[k] = nil end print(s, next(t))"),
                 "1 2 a b false true  nil");
    }

    void aFaultEndsTheRunWithItsLine_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* lines, const char* message) {
            QTest::newRow(lines) << lines << message;
        };
        add("while true do end",
            "mine.lua:2: the script takes more than the limit of 1,000,000 instructions");
        add("while true do probe_ring(vec()) end", "1,000,000 instructions");
        add("table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 1)",
            "1,000,000 instructions");
        add("local t, s = {}, 'x' for i = 1, 13 do s = s .. s end for i = 1, 1e4 do t[i] = s .. i end",
            "more than the limit of");
        add("local t = {} while true do t = { t, {}, {}, {}, {}, {}, {}, {}, {} } end",
            "limit of 32.0 MB of memory");
        add("local o = {} local function f() local a <close> = o local b <close> = o while true do end end "
            "setmetatable(o, { __close = f }) f()",
            "1,000,000 instructions");
        add("local function f(...) return f(1, 2, ...) end f()", "limit of 10 s");
        add("local s = 'x' while true do s = s .. s end", "a string is longer than the limit of 16");
        add("local function f() return 1 + f() end f()", "mine.lua:");
        add("\nlocal x = ball.speed", "mine.lua:3: unknown field 'speed'");
        add("local x = settings.tlit", "did you mean 'tilt'");
        add("local x = vec() + 1", "mine.lua:2: a vector, such as vec(0, 1), is needed here, not number");
        add("do return 1, 2 end", "mine.lua:1: control must return a vector");
        add("do return vec(1, 1) / 0 end", "divided by zero");
        add("setmetatable({}, { __gc = print })", "not available");
        add("string.format('%5p', {})", "not available");
        add("for k in pairs { [{}] = 1 } do end", "keys that are numbers");
        add("for i = 1, 40 do log('a' .. i, i) end", "limit of 32 names");
        add("error({})", "mine.lua:2: the script fails");
    }

    void aFaultEndsTheRunWithItsLine() {
        QFETCH(QString, lines);
        QFETCH(QString, message);
        const RunResult result = playFrame(lines.toStdString()).result;
        QCOMPARE(result.outcome, "error");
        CHECK_HOLDS(result.remark, message.toStdString());
    }

    void aScriptThatCannotLoadIsRefusedWithItsLine() {
        const auto refusal = [](const std::string& text) { return refusalOf([&] { specOf(text); }); };
        CHECK_HOLDS(refusal("\n\nfunction control( end"), "mine.lua:3:");
        CHECK_HOLDS(refusal("x = 1"), "needs a function control");
        CHECK_HOLDS(refusal("parameter { name = 'tilt', default = 1 }"),
                    "mine.lua:1: Tiltlab already uses the name 'tilt'");
        CHECK_HOLDS(refusal("parameter { name = 'a', defualt = 1 }"), "did you mean 'default'");
        CHECK_HOLDS(refusal("parameter { name = 'a', default = 2, max = 1 }"), "a must be a number from");
        CHECK_HOLDS(refusal("parameter(setmetatable({ name = 'a' }, { __index = { default = 1 } }))"),
                    "needs a default");
        CHECK_HOLDS(refusal("toward_goal()"), "only while control runs");
        QCOMPARE(refusal("\xEF\xBB\xBF-- é\r\nfunction control() end\r\n"), "");
    }

    void itsParametersSweepAndTheStudyEmbedsIt() {
        const Folder folder;
        const std::string script = folder.write(
            "mine.lua", R"(local push = parameter { name = "push", default = 1, min = -1, max = 1 }
            runs = (runs or 0) + 1
            function control(ball) assert(runs == 1) if push == 0 then error("no push") end return vec(0, push) end)");
        folder.write("e.toml", "stages = ['plains']\nrepeats = 2\n[[agent]]\nkind = 'script'\nfile = "
                               "'mine.lua'\nsweep.push = [0, 1]");
        const Ran swept = test::tiltlab({"sweep", folder / "e.toml", "-o", folder / "s.tiltlab"});
        QCOMPARE(swept.status, 0);
        CHECK_HOLDS(swept.err, "mine.lua:3: no push");

        folder.write("mine.lua",
                     "function control() return vec() end parameter { name = 'push', default = 1 }");
        CHECK_HOLDS(test::tiltlab({"sweep", folder / "e.toml", "-o", folder / "s.tiltlab"}).err,
                    "the file of agent 'script' differs");
        std::filesystem::remove(script);
        const StudyReader study(folder / "s.tiltlab");
        for (std::int64_t run = 1; run <= 4; ++run) {
            QCOMPARE(toText(study.row(run).at("outcome")), run <= 2 ? "error" : "goal");
            QCOMPARE(Replayer(worlds()).replay(study, run).mismatch, "");
        }
    }

    void anotherBallCanBeScripted() {
        const LoadedStage stage =
            stageOf("start = [0, 0, 0.4]\n[[ball]]\nposition = [0, 9, 0.4]\ngoal = true\nagent = "
                    "'script'\nfile = 'o.lua'\n" +
                        boxAt({0, 0, -0.5}, {30, 30, 1}),
                    {{"o.lua", "function control() return stick_for(seek('player')) end"}});
        QCOMPARE(play(stage, {"straight", {{"tilt", 0.0}}}).result.outcome, "goal");
    }
};

TILTLAB_TEST(ScriptTest)

} // namespace script_test

#include "script_test.moc"
