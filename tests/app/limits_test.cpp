// Input past a limit of docs/limits.md is refused by name, under a cap on memory and time.
#include "tests/support/battles.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/runs.h"

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

/// Each has its own number in place of {0}.
std::string repeated(std::string_view pattern, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) {
        text += fmt::format(fmt::runtime(pattern), i);
    }
    return text;
}

Ran capped(const Folder& folder, const std::string& arguments) {
#ifdef __SANITIZE_ADDRESS__
    const std::string caps = "ulimit -t 100"; // the sanitizer reserves terabytes
#else
    const std::string caps = "ulimit -t 20; ulimit -v 2000000";
#endif
    return execute("sh", {"-c", caps + "; exec \"$0\" " + arguments, programPath()}, {}, folder.path());
}

const std::string stage =
    "start = [0, 0, 0.4]\n[[goal]]\nposition = [0, 3, 0.4]\n" + boxAt({0, 0, -1}, {20, 20, 2});
const std::string agent = "stages = ['plains']\n[[agent]]\nkind = 'blend'\n";

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

    static void refuses(const std::string& name, const std::string& text, const std::string& message,
                        const std::string& command = "info") {
        const Folder folder;
        folder.write(name, text);
        const Ran ran = capped(folder, command + " " + name);
        QVERIFY2(ran.status == 2 && ran.err.find(message) != std::string::npos,
                 fmt::format("{} ended with {}: {}", message, ran.status, ran.err.substr(0, 300)).c_str());
    }

private slots:
    void ofAnyFile() {
        const Folder folder;
        std::filesystem::resize_file(folder.write("big.obj", ""), 500'000'001);
        CHECK_HOLDS(capped(folder, "info big.obj").err, "limit of 500.0 MB");
        refuses("a.toml", "#" + repeated("{0:01000}", 16'001), "16.0 MB");
        refuses("a.toml", "stages = " + std::string(33, '[') + std::string(33, ']'), "32");
        refuses("a.toml", "stages = " + std::string(100'000, '['), "nest");
        refuses("a.toml", repeated("a.", 100'000) + "a = 1", "32");
    }

    void ofAnExperiment() {
        refuses("e.toml", agent + "sweep.tilt = { from = 0, to = 1, step = 1e-8 }", "10,000,000 runs");
        refuses("e.toml", agent + "simplex = { of = ['w1', 'w2', 'w3'], step = 0.00001 }", "10,000,000 runs");
        refuses("e.toml", "repeats = 2\n" + agent + "sample = { count = 10000000, between.tilt = [0, 1] }",
                "10,000,000 runs");
        refuses("e.toml", agent, "100,000", "sweep --shard 1/100001 -o s");
    }

    void ofARollingStage() {
        refuses("s.toml", stage + repeated("[[body]]\nshape = 'box'\nsize = [1, 1, 1]\n", 10'000), "10,000");
        refuses("s.toml", stage + repeated("[[coin]]\nposition = [0, 1, 1]\n", 10'001), "10,000");
        refuses("s.toml", stage + repeated("[[ball]]\nposition = [0, 1, 1]\ncount = 1001\n", 2), "2,000");
        refuses("s.toml", stage + repeated("[[obstacle]]\ntype = 'door'\nposition = [0, 1, 1]\n", 201),
                "200");
        refuses("s.toml", stage + repeated("[[smart_map]]\ntype = 't{0}'\n", 1001), "1000");
        refuses("m.obj", "v 0 0 0\nv 100001 0 0\nv 0 1 0\nf 1 2 3\n", "100");
        refuses("m.egg", repeated("<Group> g {{", 100'000), "200");
    }

    void ofATacticsStage() {
        refuses("s.toml", battleOf({"Ww" + std::string(47, '.')}), "48");
        refuses("s.toml", battleOf({std::string(33, 'W'), std::string(33, 'w')}), "at most 64");
        refuses("s.toml", battleOf({"Ww"}) + repeated("[[unit_type]]\nname = 't{0}'\n", 30), "at most 32");
    }

    void theLargestBattleIsPlayedAndRecorded() {
        Names rows(48, std::string(48, '.'));
        rows.front().replace(0, 32, 32, 'S');
        rows.back().replace(0, 32, 32, 's');
        const Folder folder;
        folder.write("s.toml", battleOf(rows));
        QCOMPARE(
            capped(folder,
                   "run s.toml --agent random --set team2.kind=random --set max_rounds=1000 --trace t.csv")
                .status,
            0);
    }

    void ofAScript() {
        const std::string run = "run plains --agent script --file";
        refuses("a.lua", "--" + std::string(1'000'000, 'x'), "1.0 MB", run);
        refuses("a.lua", "while true do end", "instructions", run);
        refuses("a.lua", "local s = 'x' while true do s = s .. s end", "16 kB", run);
        refuses("a.lua",
                "local t = {} for i = 1, 1e6 do t[i] = { 1, 2, 3, 4, 5, 6, 7, 8, x = 1, y = 2, z = 3, w = 4, "
                "v = 5 } end",
                "limit", run);
        refuses("a.lua", "return " + std::string(100'000, '('), "overflow", run);
        refuses("a.lua", repeated("parameter {{ name = 'p{0}', default = 0 }}\n", 101), "100", run);
    }

    void ofATableToImport() {
        refuses("a.csv", repeated("c{0},", 1001) + "\n" + repeated("1,", 1001), "1,000", "import -o s");
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "limits_test.moc"
