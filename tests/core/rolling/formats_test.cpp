// Meshes of every format, against what Panda3D and their makers say that they hold.
#include "core/rolling/formats/mesh_file.h"
#include "core/study/replay.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/property.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <numbers>

namespace formats_test {

using namespace tiltlab;
using namespace tiltlab::rolling;
using namespace tiltlab::test;

namespace {

Model modelOf(const Path& file, const Placement& placement = {}) {
    FileSource files(file.parent_path());
    return placed(readModel(file.filename().string(), files, {}), placement);
}

std::string refusalOfFile(const std::string& name, const std::string& bytes) {
    const Folder folder;
    return refusalOf([&] { modelOf(folder.write(name, bytes)); });
}

std::vector<Record> tableIn(const Path& file) {
    return recordsOf(QByteArray::fromStdString(bytesOf(file)).replace('\t', ',').toStdString());
}

double areaOf(const Mesh& mesh) {
    return std::accumulate(mesh.begin(), mesh.end(), 0.0,
                           [](double sum, const Triangle& triangle) { return sum + area(triangle); });
}

/// `prefix` begins the names of the columns.
void checkMesh(const Mesh& mesh, const Record& expected, const std::string& prefix,
               const std::string& count) {
    const auto value = [&](const std::string& name) { return std::stod(expected.at(prefix + name)); };
    QCOMPARE(mesh.size(), value(count));
    CHECK_NEAR(areaOf(mesh), value("area"), 1e-4 * value("area"));
    const Bounds bounds = boundsOf(mesh);
    // Panda3D takes a group's vertices through its transform and back in single precision, which for a group
    // 2 km from the origin is this coarse.
    constexpr double slack = 2.5e-4;
    for (const auto& [name, axis] : {std::pair("x", &Point::x), {"y", &Point::y}, {"z", &Point::z}}) {
        if (!mesh.empty()) {
            CHECK_NEAR(bounds.min.*axis, value(std::string("min_") + name), slack);
            CHECK_NEAR(bounds.max.*axis, value(std::string("max_") + name), slack);
        }
    }
}

void checkEggs(const Path& folder) {
    // Panda3D loses these files' collision, misplaces it, or counts a trigger among it.
    const Names quirks{"collide_no_descend.egg", "collide_no_descend_children_only.egg",
                       "collide_descend_instance.egg", "collide_intangible.egg"};
    for (const Record& expected : tableIn(folder / "expected.tsv")) {
        const std::string& name = expected.at("file");
        if (expected.at("loads") == "no") {
            CHECK_HOLDS(refusalOf([&] { modelOf(folder / name); }), "vertex pool");
            continue;
        }
        const Model model = modelOf(folder / name);
        checkMesh(model.visible, expected, "vis_", "tris");
        if (!contains(quirks, name)) {
            checkMesh(model.collision, expected, "col_", "tris");
        }
        QVERIFY2(!QTest::currentTestFailed(), name.c_str());
    }
}

const std::string eggTriangle = "<VertexPool> p { <Vertex> 0 { 0 0 0 } <Vertex> 1 { 1 0 0 } <Vertex> 2 { 0 1 "
                                "0 } } <Polygon> { <VertexRef> { 0 1 2 <Ref> { p } } }";

std::string repeated(const std::string& text, int times) {
    return QByteArray::fromStdString(text).repeated(times).toStdString();
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void anStlFileAsProgramsWriteIt() {
        const QByteArray solid = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 4 0 "
                                 "0\nvertex 0 3 0\nendloop\nendfacet\nendsolid a\n";
        const std::array<float, 12> facet{0, 0, 1, 0, 0, 0, 4, 0, 0, 0, 3, 0};
        const QByteArray binary = QByteArray("solid b").leftJustified(80, '\0') + QByteArray("\1\0\0\0", 4) +
                                  QByteArray(reinterpret_cast<const char*>(facet.data()), sizeof facet) +
                                  QByteArray(3, '\0');
        const Folder folder;
        for (const QByteArray& bytes :
             std::vector<QByteArray>{solid.toUpper(), " \n " + solid,
                                     "solid gap\nendsolid gap\n" + solid + "solid end\nendsolid\n", binary}) {
            QCOMPARE(areaOf(modelOf(folder.write("m.stl", bytes.toStdString())).visible), 6);
        }
    }

    void eggsMeanWhatTheyDoInPanda3d() { checkEggs(sourceFile("tests/data/egg")); }

    void otherPeoplesEggsToo() {
        const Path corpus = qgetenv("TILTLAB_CORPUS").toStdString();
        if (corpus.empty() || !std::filesystem::exists(corpus / "egg")) {
            QSKIP("TILTLAB_CORPUS names no folder of other people's files");
        }
        checkEggs(corpus / "egg");
    }

    void collisionFollowsItsInstanceAndWhatIsLeftOutIsNamed() {
        QCOMPARE(boundsOf(modelOf(sourceFile("tests/data/egg/collide_descend_instance.egg")).collision).min.x,
                 10);
        QCOMPARE(modelOf(sourceFile("tests/data/egg/collide_no_descend.egg")).collision.size(), 3U);
        CHECK_HOLDS(modelOf(sourceFile("tests/data/egg/collide_intangible.egg")).warnings.at(0),
                    "left out: intangible");
        CHECK_HOLDS(modelOf(sourceFile("tests/data/egg/file_missing.egg")).warnings.at(0),
                    "which is missing");
    }

    void aBodyChoosesWhatIsSolid() {
        const Folder folder;
        folder.write("m.egg", "<Group> { <Collide> { Polyset descend } " + eggTriangle + eggTriangle + "} " +
                                  eggTriangle);
        const auto solidWith = [&](const std::string& line) {
            return loadStage(
                       folder.write(
                           "s.toml",
                           "start = [0, 0, 1]\n[[goal]]\nposition = [0, 0, 0]\n[[body]]\nmesh = 'm.egg'\n" +
                               line),
                       worlds())
                .stage->geometry()
                .solid.size();
        };
        QCOMPARE(solidWith(""), 2U);
        QCOMPARE(solidWith("solid = 'visible'"), 1U);
    }

    void meshesHaveTheirUnitsAxesAndFaces() {
        for (const Record& expected : tableIn(sourceFile("tests/data/meshes/expected.tsv"))) {
            const Path file = sourceFile("tests/data/meshes/" + expected.at("file"));
            if (file.extension() == ".ply") {
                CHECK_HOLDS(refusalOf([&] { modelOf(file); }), "decimal commas");
                const Folder folder;
                checkMesh(
                    modelOf(folder.write(
                                "points.ply",
                                QByteArray::fromStdString(bytesOf(file)).replace(',', '.').toStdString()))
                        .visible,
                    expected, "", "triangles");
            } else {
                checkMesh(modelOf(file).visible, expected, "", "triangles");
            }
            QVERIFY2(!QTest::currentTestFailed(), file.c_str());
        }
        // Saying what the file declares changes nothing.
        QVERIFY(modelOf(sourceFile("tests/data/meshes/1_up_axis.dae"), {.up = UpAxis::Z}).visible ==
                modelOf(sourceFile("tests/data/meshes/1_up_axis.dae")).visible);
    }

    void trianglesCoverAnyStarShapedPolygon() {
        QVERIFY(holds([] {
            const int corners = *rc::gen::inRange(4, 40);
            const double sense = *rc::gen::element(-1, 1);
            std::vector<Point> polygon(corners);
            for (int i = 0; i < corners; ++i) {
                const double reach = *rc::gen::inRange(1, 20);
                const double angle = sense * 2 * std::numbers::pi * i / corners;
                polygon[i] = toPoint(Vec3(reach * std::cos(angle), 0, reach * std::sin(angle)));
            }
            double expected = 0;
            for (int i = 0; i < corners; ++i) {
                expected += area({Point(), polygon[i], polygon[(i + 1) % corners]});
            }
            RC_ASSERT(std::abs(areaOf(triangulate(polygon)) - expected) < 1e-3);
        }));
    }

    void anExportFromBlenderRunsAsItIs() {
        for (const std::string name : {"level.glb", "level.gltf", "level.fbx", "level-z-up.fbx"}) {
            const LoadedStage loaded = loadStage(sourceFile("tests/data/blender/" + name), worlds());
            const Geometry geometry = loaded.stage->geometry();
            CHECK_NEAR(distance(geometry.start.value(), {1, 0, 0.4F}), 0, 1e-4);
            CHECK_NEAR(distance(geometry.goals.at(0).position, {1, 14, 0.5F}), 0, 1e-4);
            CHECK_NEAR(geometry.goals.at(0).radius, 1.5, 1e-4);
            CHECK_NEAR(distance(boundsOf(geometry.solid).max, {4, 17, 0}), 0, 1e-4);
            QCOMPARE(geometry.warnings, Names());
            QCOMPARE(simulate(*loaded.stage, {"straight"}).outcome, "goal");
            const Colour colour = loaded.stage->scene().front().colours->front();
            QVERIFY(((colour >> 8U) & 0xFFU) > 2 * (colour & 0xFFU)); // green
        }
    }

    void aStudyReplaysAfterItsSourcesAreGone() {
        const Folder kept;
        {
            const Folder sources;
            for (const std::string name : {"level.gltf", "level.bin"}) {
                sources.write("für Jo #1/" + name, bytesOf(sourceFile("tests/data/blender/" + name)));
            }
            sources.write("parts/tile.egg", eggTriangle);
            sources.write("outer.egg", "<File> { parts/tile }");
            sources.write("s.toml", "[[body]]\nmesh = 'für Jo #1/level.gltf'\n[[body]]\nmesh = "
                                    "'outer.egg'\nposition = [9, 0, 0]");
            sweepInto(kept / "s.tiltlab", fmt::format("stages = ['{}', '{}']\n[[agent]]\nkind = 'straight'",
                                                      sources / "s.toml", sources / "für Jo #1/level.gltf"));
        }
        for (const std::int64_t run : {1, 2}) {
            const Replay replay = Replayer(worlds()).replay(StudyReader(kept / "s.tiltlab"), run);
            QCOMPARE(replay.mismatch + toText(replay.row.at("outcome")), "goal");
        }
    }

    void aReferenceEmbedsNoOtherKindOfFile() {
        const Folder folder;
        folder.write("diary.txt", "private");
        for (const std::string& mesh :
             {folder.write("m.obj", "mtllib diary.txt\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
              folder.write("m.egg", "<File> { diary.txt }" + eggTriangle)}) {
            FileSource files("");
            QCOMPARE(readModel(mesh, files, {}).visible.size(), 1U);
            QCOMPARE(files.filesRead().size(), 1U);
        }
    }

    void aFileThatIsCutShortIsRefused() {
        const std::string ply = "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float "
                                "x\nproperty float y\nproperty float z\n"
                                "element face 1\nproperty list uchar int vertex_indices\nend_header\n" +
                                std::string(36, '\0') + '\3' + std::string(12, '\0');
        QCOMPARE(refusalOfFile("m.ply", ply), "");
        CHECK_HOLDS(refusalOfFile("m.egg", ""), "the file is empty");
        CHECK_HOLDS(refusalOfFile("m.ply", ply.substr(0, ply.size() - 1)), "cut short");
        CHECK_HOLDS(refusalOfFile("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2"), "cut short");
        for (const Path name : {"egg/strip.egg", "egg/packed_zlib.egg.pz", "meshes/1_up_axis.dae",
                                "meshes/5_degenerate.stl", "blender/level.glb", "blender/level.fbx"}) {
            const std::string bytes = bytesOf(sourceFile("tests/data") / name);
            for (const std::size_t size : {bytes.size() / 3, bytes.size() * 4 / 5}) {
                CHECK_HOLDS(refusalOfFile(name.filename(), bytes.substr(0, size)), "cannot use the mesh");
            }
        }
    }

    void aStrayWordIsReportedAtItsOwnLine() {
        CHECK_HOLDS(refusalOfFile("m.egg", "\nstray\n\n\n<Group> {}"), "line 2: 'stray' stands where");
    }

    /// tests/app/limits_test.cpp has the limits of plain size.
    void endlessNestingIsRefusedByName() {
        CHECK_HOLDS(refusalOfFile("m.egg", "<File> { m }"), "refers to itself");
        CHECK_HOLDS(refusalOfFile("m.egg", "<Instance> a { <Ref> { a } }"), "'a' refers to itself");
        std::string doubling = "<Group> g0 { " + eggTriangle + " }";
        for (int level = 1; level < 60; ++level) {
            doubling +=
                fmt::format("<Instance> g{0} {{ <Ref> {{ g{1} }} <Ref> {{ g{1} }} }}", level, level - 1);
        }
        CHECK_HOLDS(refusalOfFile("m.egg", doubling), "limit");
        const auto dae = [](const std::string& nodes) {
            return "<COLLADA version='1.4.1'><library_visual_scenes><visual_scene id='s'>" + nodes +
                   "</visual_scene></library_visual_scenes><scene><instance_visual_scene "
                   "url='#s'/></scene></COLLADA>";
        };
        CHECK_HOLDS(refusalOfFile("m.dae", dae("<node id='a'><instance_node url='#a'/></node>")),
                    "refers to itself");
        CHECK_HOLDS(refusalOfFile("m.dae", dae(repeated("<node>", 300) + repeated("</node>", 300))),
                    "nested");
    }
};

TILTLAB_TEST(FormatsTest)

} // namespace formats_test

#include "formats_test.moc"
