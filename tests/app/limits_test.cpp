// Input past a limit of docs/limits.md is refused by name, under a cap on memory and time.
#include "tests/support/battles.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/levels.h"
#include "tests/support/program.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <numbers>

namespace limits_test {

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

#ifdef __SANITIZE_ADDRESS__
// The sanitizer reserves terabytes, and ends a reader that runs out of memory before that can say so.
const std::string caps = "ulimit -t 100";
const std::string outOfMemory = "cannot use the mesh";
const std::string pastTheReadersMemory = outOfMemory;
#else
const std::string caps = "ulimit -t 20; ulimit -v 2000000";
const std::string outOfMemory = "ulimit -v";
const std::string pastTheReadersMemory = "3.0 GB";
#endif

Ran capped(const Folder& folder, const std::string& arguments) {
    return execute("sh", {"-c", caps + "; exec \"$0\" " + arguments, programPath()}, {}, folder.path());
}

/// An EGG file of one polygon, a star.
std::string starOf(int corners) {
    std::string text = "<VertexPool> p {";
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        const double radius = i % 2 == 0 ? 10 : 9;
        text +=
            fmt::format("<Vertex> {} {{ {} {} 0 }}", i, radius * std::cos(angle), radius * std::sin(angle));
    }
    return text + "} <Polygon> { <VertexRef> { " + repeated("{0} ", corners) + "<Ref> { p } } }";
}

/// A glTF file whose one mesh says that it has this many corners, all at the origin.
std::string gltfOf(std::int64_t corners) {
    return fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "buffers": [{{"byteLength": 12, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAA"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 12}}],
        "accessors": [{{"componentType": 5126, "type": "VEC3", "count": {}, "sparse": {{"count": 1,
            "indices": {{"bufferView": 0, "componentType": 5125}}, "values": {{"bufferView": 0}}}}}}]}})",
        corners);
}

const std::string stage =
    "start = [0, 0, 0.4]\n[[goal]]\nposition = [0, 3, 0.4]\n" + boxAt({0, 0, -1}, {20, 20, 2});
const std::string agent = "stages = ['plains']\n[[agent]]\nkind = 'blend'\n";

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

    Folder folder_;

    void refuses(const std::string& arguments, const std::string& message) const {
        const Ran ran = capped(folder_, arguments);
        QVERIFY2(ran.status == 2 && ran.err.find(message) != std::string::npos,
                 fmt::format("{} ended with {}: {}", message, ran.status, ran.err.substr(0, 300)).c_str());
    }

    void refuses(const std::string& name, const std::string& text, const std::string& message,
                 const std::string& command = "info") const {
        folder_.write(name, text);
        refuses(command + " " + name, message);
    }

private slots:
    void ofAnyFile() {
        std::filesystem::resize_file(folder_.write("big.obj", ""), 500'000'001);
        refuses("info big.obj", "limit of 500.0 MB");
        refuses("m.egg.pz", qCompress(QByteArray(500'000'001, ' '), 1).mid(4).toStdString(),
                "limit of 500.0 MB");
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
        folder_.write("many.lua", repeated("parameter {{ name = 'p{0}', default = 0 }}\n", 100) +
                                      "function control() end");
        refuses("e.toml",
                "stages = ['plains']\n[[agent]]\nkind = 'script'\nfile = 'many.lua'\nsample = { count = 2, " +
                    repeated("between.p{0} = [0, 1], ", 100) + "between.tilt = [0, 1] }",
                "1 to 100 parameters");
    }

    void ofARollingStage() {
        refuses("s.toml", stage + repeated("[[body]]\nshape = 'box'\nsize = [1, 1, 1]\n", 10'000), "10,000");
        refuses("s.toml", stage + repeated("[[coin]]\nposition = [0, 1, 1]\n", 10'001), "10,000");
        refuses("s.toml", stage + repeated("[[ball]]\nposition = [0, 1, 1]\ncount = 1001\n", 2), "2,000");
        refuses("s.toml", stage + repeated("[[obstacle]]\ntype = 'door'\nposition = [0, 1, 1]\n", 201),
                "200");
        refuses("s.toml", stage + repeated("[[smart_map]]\ntype = 't{0}'\n", 1001), "1000");
        refuses("s.toml", stage + repeated("[[waypoint]]\nname = 'w{0}'\nposition = [0, 1, 1]\n", 10'001),
                "10,000");
        refuses("s.toml",
                stage + "[[smart_map]]\ntype = 't'\nactions = [" + repeated("{{ effect = 'jump' }},", 21) +
                    "]",
                "at most 20 actions");
        refuses("s.toml",
                stage + "[[smart_map]]\ntype = 't'\nattacks = [" + repeated("{{ damage = 1 }},", 21) + "]",
                "at most 20 attacks");
        refuses("run plains --agent straight --set max_frames=1000001", "max_frames must be");
        folder_.write("part.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + repeated("f 1 2 3\n", 50'001));
        refuses("s.toml", stage + repeated("[[body]]\nmesh = 'part.obj'\n", 100), "5,000,000 triangles");
    }

    void ofAMesh() {
        refuses("m.obj", "v 0 0 0\nv 100001 0 0\nv 0 1 0\nf 1 2 3\n", "100");
        refuses("m.obj", "v 0 0 0\n" + repeated("f 1 1 1 1 1 1 1 1 1 1 1 1\n", 500'001),
                "5,000,000 triangles");
        refuses("m.ply", "ply\nformat ascii 1.0\nelement face 5000001\nend_header\n", "5,000,000 triangles");
        refuses("m.egg", repeated("<Polygon>{{}}", 5'000'001), "5,000,000 triangles");
        refuses("m.egg", starOf(2002), "2,000 corners");
        refuses("m.egg", starOf(4) + repeated("<Instance> goal {{ }}", 1001), "1,000 nodes");
        refuses("m.egg", repeated("<Group> {{ }}", 1'000'001), "1,000,000 groups");
        refuses("m.sol", madeUpLevel(8, std::vector(10'001, 0)), "10,000 corners");
        refuses("m.gltf", gltfOf(900'000'000), outOfMemory);
        CHECK_HOLDS(test::tiltlab({"info", folder_ / "m.gltf"}).err, pastTheReadersMemory);
        refuses("m.egg", repeated("<Group> g {{", 100'000), "200");
    }

    void ofATacticsStage() {
        refuses("s.toml", battleOf({"Ww" + std::string(47, '.')}), "48");
        refuses("s.toml", battleOf({std::string(33, 'W'), std::string(33, 'w')}), "at most 64");
        refuses("s.toml", battleOf({"Ww"}) + repeated("[[unit_type]]\nname = 't{0}'\n", 30), "at most 32");
        refuses("s.toml", battleOf(Names(49, "Ww")), "48");
        const auto withSpells = [](const std::string& spells) {
            std::string text = battleOf({"Ww"});
            return text.insert(text.find("{ name = \"strike\""), spells);
        };
        refuses("s.toml", withSpells(repeated("{{ name = 's{0}' }},", 29)), "at most 32");
        refuses("s.toml", withSpells("{ name = 's', cost = 1, range = 1, area = 6 },"), "0 to 5");
        const std::string type = battleOf({"Ww"}) + "[[unit_type]]\nname = 't'\n";
        refuses("s.toml", type + "hit_points = 10001", "1 to 10000");
        refuses("s.toml", type + "hit_points = 1\nmove_points = 21", "0 to 20");
        refuses("s.toml", type + "hit_points = 1\nmove_points = 1\naction_points = 21", "0 to 20");
        refuses("run meadow --agent random --set max_rounds=1001", "max_rounds must be");
    }

    void theLargestBattleIsPlayedAndRecorded() {
        Names rows(48, std::string(48, '.'));
        rows.front().replace(0, 32, 32, 'S');
        rows.back().replace(0, 32, 32, 's');
        folder_.write("s.toml", battleOf(rows));
        QCOMPARE(
            capped(folder_,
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
        folder_.write("a.lua", "function control() for i = 1, 33 do log('a' .. i, i) end end");
        CHECK_HOLDS(capped(folder_, run + " a.lua").err, "limit of 32 names");
    }

    void ofAllScriptsOfARun() {
        const std::string crowd =
            stage + "[[ball]]\nposition = [0, 0, 3]\ncount = 1999\nagent = 'script'\nfile = 'a.lua'\n";
        const std::string run = "run s.toml --agent straight --set max_frames=3";
        folder_.write("s.toml", crowd);
        folder_.write("a.lua", "function control() return toward_goal() end");
        CHECK_HOLDS(capped(folder_, run).out, "timeout");
        folder_.write("a.lua", "local t = {} for i = 1, 1e5 do t[i] = i end function control() end");
        CHECK_HOLDS(capped(folder_, run).err, "limit of 256");
    }

    void ofATableToImport() {
        refuses("a.csv", repeated("c{0},", 1001) + "\n" + repeated("1,", 1001), "1,000", "import -o s");
        refuses("a.csv", "x,y\n" + repeated("1,2\n", 10'000'001), "10,000,000 runs",
                "import -o s --parameters x --metrics y");
    }

    void ofAStudy() {
        alter(sweepInto(folder_ / "long.tiltlab", agent), "UPDATE tracks SET last_frame = 20000001");
        refuses("plot long.tiltlab --kind paths -o f.pdf", "20,000,000 frames");
    }

    void ofFiguresAndComparisons() {
        std::string table = "a,b,c,d,y\n";
        for (int i = 0; i < 5001; ++i) {
            table += fmt::format("{},{},{},{},{}\n", i, i % 37, i % 25, i % 51, i % 7);
        }
        folder_.write("t.csv", table);
        QCOMPARE(capped(folder_, "import t.csv -o t.tiltlab --parameters a,b,c,d --metrics y").status, 0);
        const std::string line = "plot t.tiltlab --kind line --metric y -o f.png ";
        refuses(line + "--x c --panel b", "37 panels, and the limit is 36");
        refuses(line + "--x b --series c", "25 series, and the limit is 24");
        refuses(line + "--x a", "limit of 5,000");
        refuses(line + "--bins 401", "1 to 400");
        refuses(line + "--width 1001", "to 1000");
        refuses(line + "--dpi 1201", "to 1200");
        refuses(line + "--x b --width 1000 --height 1000 --dpi 1200", "300 million pixels");
        refuses("compare t.tiltlab --metric y --by d", "at most 50");
        refuses("replay t.tiltlab 1 -o f.png --width 8193", "to 8192");
    }
};

TILTLAB_TEST(LimitsTest)

} // namespace limits_test

#include "limits_test.moc"
