// The corrections that move trajectories, and the simulation version that keeps older studies as they were.
#include "core/rolling/simulation/ball_setup.h"
#include "tests/support/checks.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace versions_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const std::string level = "start = [0, 0, 0.4]\n[[goal]]\nposition = [0, 90, 0.4]\n";
const std::string ground = boxAt({0, 0, -0.5}, {200, 200, 1});

LoadedStage inVersion(int version, const std::string& text) {
    return loadStage(StageFiles{"s.toml", {{"s.toml", text}}}, worlds(), "", version);
}

Played rest(const LoadedStage& stage, Settings settings) {
    settings.insert({{"tilt", 0.0}, {"max_frames", 200.0}});
    return play(stage, {"straight", settings});
}

/// One triangle, at the nodes that show it.
StageFiles gltfWith(const std::string& nodes, const std::string& more = "") {
    const std::array<float, 9> corners{-1, 0, 1, 1, 0, 1, 0, 0, -1};
    return {
        "m.gltf",
        {{"my floor.bin", std::string(reinterpret_cast<const char*>(corners.data()), sizeof corners)},
         {"m.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2]}], )" + more +
                        R"("nodes": [{"mesh": 0, "scale": [20, 1, 20]}, {"name": "Start"}, )" + nodes + R"(],
                  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                  "bufferViews": [{"buffer": 0, "byteLength": 36}],
                  "buffers": [{"uri": "my%20floor.bin", "byteLength": 36}]})"}}};
}

} // namespace

class VersionsTest : public QObject {
    Q_OBJECT

private slots:
    void aLargerBallStartsOnTheGround() {
        for (const double radius : {0.6, 2.0}) {
            const Played run = rest(stageOf(level + ground), {{"ball_radius", radius}});
            CHECK_NEAR(run.at(0).z, radius, 1e-6);
            CHECK_NEAR(run.at(30).z, radius, 0.01);
        }
        QVERIFY(rest(inVersion(1, level + ground), {{"ball_radius", 2.0}}).at(30).z > 3);
        QCOMPARE(rest(stageOf("start = [0, 0, 5]\n[[goal]]\nposition = [0, 90, 0.4]\n" + ground),
                      {{"ball_radius", 2.0}})
                     .at(0)
                     .z,
                 5);
    }

    void aTimedSwitchMovesItsBodyForItsOwnTime() {
        // The ball rolls over the switch once. The body rises at 1 m/s.
        const auto heightAfter = [](int version, double seconds) {
            const std::string parts =
                fmt::format("[[switch]]\nposition = [0, 9, 0.4]\nbody = 'lift'\nseconds = {}\n", seconds) +
                boxAt({9, 0, 0}, {1, 1, 1},
                      "name = 'lift'\nmoving = false\nsmooth = false\npath = [{ seconds = 4 }, { offset = "
                      "[0, 0, 4] }]\n");
            return play(inVersion(version, level + ground + parts), {"straight", {{"max_frames", 400.0}}})
                .recording.motions.at(1)
                .poses.back()
                .position.z;
        };
        CHECK_NEAR(heightAfter(2, 2), 2, 1e-5);
        CHECK_NEAR(heightAfter(2, 1.005), 1.005, 1e-5);
        CHECK_NEAR(heightAfter(1, 1.005), 61.0 / 60, 1e-5);
    }

    void whatIsTooFastForThePhysicsIsNamed() {
        const std::string ram = boxAt({9, 0, 0}, {1, 1, 1},
                                      "smooth = false\npath = [{ seconds = 1 }, { offset = [0, 35, 0] }]\n");
        CHECK_HOLDS(joined(stageOf(level + ground + ram).stage->warnings()),
                    "a body moves at 35 m/s, and above 24 m/s");
        const LoadedStage drop = stageOf("start = [0, 0, 2]\n[[goal]]\nposition = [0, 9, 0]\n" +
                                         boxAt({0, 0, -0.05}, {20, 20, 0.1}));
        CHECK_HOLDS(rest(drop, {{"ball_radius", 0.01}}).result.remark, "passed into the ground");
        QCOMPARE(rest(drop, {}).result.remark, "");
    }

    void aScriptHasLuasPairsAndBytes() {
        const std::string script = R"(
            function control()
              local count = select("#", string.byte("abc", 1, -1))
              for _ in pairs(setmetatable({}, { __pairs = function() return ipairs({ 1, 2 }) end })) do count = count + 10 end
              print(count)
              return vec()
            end)";
        const RunSpec spec{
            "script", {{"max_frames", 1.0}}, 1, worlds().front()->loadAgentFile("script", "s.lua", script)};
        QCOMPARE(play(inVersion(2, level + ground), spec).recording.events.at(0).text, "23");
        QCOMPARE(play(inVersion(1, level + ground), spec).recording.events.at(0).text, "1");
        CHECK_HOLDS(refusalOf([] {
                        worlds().front()->loadAgentFile("script", "s.lua",
                                                        "parameter { name = 'k', default = 1, max = 1e10 }");
                    }),
                    "the limit is 1,000,000,000");
    }

    void aScriptsParameterNeverSetsABuiltInOneOfItsName() {
        AgentFile file;
        file.parameters = {{.name = "rules", .byDefault = 1.0}};
        const Settings settings =
            rolling::withDefaults({{"rules", 7.0}}, &file, {.defaults = {{"rules", "plain"}}});
        QCOMPARE(toText(settings.at("rules")), "plain");
        QCOMPARE(toText(settings.at(rolling::fileSettingName(file.parameters.front()))), "7");
    }

    void aGoalIsKnownAsEnginesNameAndNestIt() {
        const auto geometryOf = [](const StageFiles& files, int version) {
            return loadStage(files, worlds(), "", version).stage->geometry();
        };
        for (const std::string name : {"goal.001", "Goal2", "Goal (1)", "Goal(Clone)"}) {
            QCOMPARE(geometryOf(gltfWith(R"({"name": ")" + name + R"(", "translation": [0, 0, -9]})"), 2)
                         .goals.size(),
                     1U);
        }
        const StageFiles nested =
            gltfWith(R"({"name": "Goal", "translation": [0, 0, -9], "children": [3]}, {"mesh": 0})");
        QCOMPARE(geometryOf(nested, 2).solid.size(), 1U);
        QCOMPARE(geometryOf(nested, 1).solid.size(), 2U);
    }

    void aGltfExtensionThatIsNotReadIsNamed() {
        const auto refusalWith = [](const std::string& lists, int version = 2) {
            return refusalOf(
                [&] { loadStage(gltfWith(R"({"name": "goal"})", lists), worlds(), "", version); });
        };
        CHECK_HOLDS(
            refusalWith(R"("extensionsRequired": ["KHR_texture_transform", "KHR_mesh_quantization"],)"),
            "it needs KHR_mesh_quantization,");
        CHECK_HOLDS(refusalWith(R"("extensionsUsed": ["EXT_mesh_gpu_instancing"],)"),
                    "EXT_mesh_gpu_instancing");
        QCOMPARE(refusalWith(R"("extensionsUsed": ["EXT_mesh_gpu_instancing"],)", 1), "");
        QCOMPARE(refusalWith(R"("extensionsRequired": ["KHR_materials_unlit"],)"), "");
    }
};

TILTLAB_TEST(VersionsTest)

} // namespace versions_test

#include "versions_test.moc"
