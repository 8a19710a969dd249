// What the 3D view shows, read from its pixels.
#include "core/study/study_reader.h"
#include "tests/support/checks.h"
#include "tests/support/program.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"
#include "ui/scene/annotations.h"
#include "ui/scene/ground_edges.h"
#include "ui/scene/renderer.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include <QBuffer>
#include <QPainter>

namespace view_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

constexpr QSize pixels(640, 480);
const std::string opening = "start = [0, 0, 0.4]\ngoal = [{ position = [0, 9, 0.4] }]\n";

std::string box(const char* size, const char* position, const char* more = "") {
    return fmt::format("[[body]]\nshape = 'box'\nsize = {}\nposition = {}\n{}\n", size, position, more);
}

const std::string floorBox = box("[12, 12, 0.5]", "[0, 4, -0.25]");

/// Red in its lower left quarter, and else blue.
std::string quarteredImage() {
    QImage image(16, 16, QImage::Format_RGB32);
    image.fill(Qt::blue);
    QPainter(&image).fillRect(0, 8, 8, 8, Qt::red);
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data().toStdString();
}

/// A square from (-6, -2) to (6, 10) with that image on it, by the format's name.
std::string texturedSquare(const Folder& folder, const std::string& format) {
    folder.write("maps/my floor.png", quarteredImage());
    if (format == "obj") {
        folder.write("floor.mtl", "newmtl m\nKd 0.6 0.6 0.6\nmap_Kd maps\\my floor.png\n");
        return "mtllib floor.mtl\nv -6 -2 0\nv 6 -2 0\nv 6 10 0\nv -6 10 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 "
               "1\nusemtl m\nf 1/1 2/2 3/3 4/4\n";
    }
    if (format == "egg") {
        return "<Texture> t { \"maps/my floor.png\" } <VertexPool> p { <Vertex> 1 { -6 -2 0 <UV> { 0 0 } } "
               "<Vertex> 2 { 6 -2 0 <UV> { 1 0 } }"
               "<Vertex> 3 { 6 10 0 <UV> { 1 1 } } <Vertex> 4 { -6 10 0 <UV> { 0 1 } } } <Polygon> { <TRef> "
               "{ t } <VertexRef> { 1 2 3 4 <Ref> { p } } }";
    }
    // glTF counts v from the top.
    const std::array<float, 20> numbers{-6, -2, 0, 6, -2, 0, -6, 10, 0, 6, 10, 0, 0, 1, 1, 1, 0, 0, 1, 0};
    const auto base64 = [](QByteArrayView bytes) { return bytes.toByteArray().toBase64().toStdString(); };
    return QString("{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], "
                   "'meshes': [{'primitives': [{'mode': 5, 'material': 0, "
                   "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}]}], 'materials': "
                   "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}], "
                   "'textures': [{'source': 0}], 'images': [{'uri': '%1'}], 'buffers': [{'byteLength': 80, "
                   "'uri': 'data:application/octet-stream;base64,%2'}], "
                   "'bufferViews': [{'buffer': 0, 'byteLength': 80}], 'accessors': [{'bufferView': 0, "
                   "'componentType': 5126, 'count': 4, 'type': 'VEC3'}, "
                   "{'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 4, 'type': 'VEC2'}]}")
        .arg(QString::fromStdString(format == "gltf" ? "maps/my%20floor.png"
                                                     : "data:image/png;base64," + base64(quarteredImage())),
             QString::fromStdString(base64({reinterpret_cast<const char*>(numbers.data()), sizeof numbers})))
        .replace('\'', '"')
        .toStdString();
}

ui::ViewState viewOf(Recording recording, ui::Camera camera = {ui::CameraMode::Top}) {
    return {.replays =
                std::make_shared<ui::ReplaySet>(std::vector<ui::RunReplay>{{{}, std::move(recording)}}),
            .camera = camera};
}

Recording startOf(const LoadedStage& stage) {
    Recording recording;
    stage.stage->start({}, &recording);
    return recording;
}

} // namespace

class ViewTest : public QObject {
    Q_OBJECT

    ui::Renderer renderer_;

    QColor colourAt(const ui::ViewState& view, QVector3D point) {
        return renderer_.render(view, pixels, 1)
            .pixelColor(ui::Projection(view, pixels).toPicture(point).value().toPoint());
    }

private slots:
    void aRoofCastsAShadowThatMovesWithIt() {
        const std::string roof =
            box("[3, 3, 0.2]", "[0, 4, 6]", "path = [{ seconds = 1 }, { offset = [-40, 0, 0] }]");
        ui::ViewState view = viewOf(
            play(stageOf(opening + floorBox + roof), {"straight", {{"tilt", 0.0}, {"max_frames", 60.0}}})
                .recording);
        const QVector3D shaded(3.3F, 6.6F, 0); // the sun stands toward -x and -y
        const int before = colourAt(view, shaded).lightness();
        view.frame = 60;
        QVERIFY(before < 0.8 * colourAt(view, shaded).lightness());
    }

    void groundEndsAtAGapAndNotAtASeam() {
        const auto edgeLength = [](const char* position) {
            const LoadedStage stage =
                stageOf(opening + box("[4, 4, 1]", "[0, 0, 0]") + box("[2, 4, 1]", position));
            double length = 0;
            for (const auto& [from, to] : ui::groundEdges(
                     std::array{stage.stage->scene()[0].mesh.get(), stage.stage->scene()[1].mesh.get()})) {
                length += from.distanceToPoint(to);
            }
            return length;
        };
        CHECK_NEAR(edgeLength("[0.3, 4.1, 0]"), 16 + 12, 1e-3);
        CHECK_NEAR(edgeLength("[0.3, 4, 0]"), 16 + 12 - 2 * 2, 0.05);
    }

    void whatIsUnderARoofIsFaint() {
        constexpr LayerStyle layer{"Way", "", 3, true};
        Recording recording = startOf(stageOf(opening + floorBox + box("[4, 12, 0.2]", "[3, 4, 2]")));
        recording.keep(layer, Primitive::Path, {-5, 5, 0}, {5, 5, 0});
        const ui::ViewState view = viewOf(recording);
        QVERIFY(colourAt(view, {-3, 5, 0}).hsvSaturation() > 200);
        const QColor hidden = colourAt(view, {3, 5, 0});
        QVERIFY(hidden.hsvSaturation() < 100 && hidden.red() > hidden.blue());
    }

    void whatHidesAFollowedBallFades() {
        const ui::ViewState view = viewOf(
            startOf(stageOf(opening + floorBox + box("[30, 30, 0.2]", "[0, 0, 3]", "colour = '#0000ff'"))),
            {ui::CameraMode::Follow});
        const QImage picture = renderer_.render(view, pixels, 1);
        const auto blueness = [&](QPoint at) {
            const QColor mean = picture.copy({at, QSize(8, 8)})
                                    .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                    .pixelColor(0, 0);
            return mean.blue() - mean.red();
        };
        QVERIFY(blueness({316, 236}) < 60 && blueness({40, 400}) > 150);
    }

    void ofTwoFacesInOnePlaneOneIsAlwaysSeen() {
        const Recording recording = startOf(
            stageOf(opening + floorBox +
                    box("[3.3, 3.1, 0.4]", "[3, 4, -0.2]", "colour = '#ff0000'\nrotation = [0, 0, 20]")));
        for (int yaw = 0; yaw < 360; yaw += 37) {
            QVERIFY(colourAt(viewOf(recording, {.yaw = static_cast<float>(yaw)}), {3, 4, 0}).green() < 10);
        }
    }

    void labelsDoNotPileUp() {
        Recording recording = startOf(stageOf(opening + floorBox));
        for (int label = 0; label < 30; ++label) {
            recording.keepLabel({"Words", "", 0, true}, {0.1F * static_cast<float>(label), 9, 0}, "a label");
        }
        const ui::ViewState view = viewOf(recording);
        QImage picture(pixels, QImage::Format_RGB32);
        QPainter painter(&picture);
        const std::vector<QRectF> rooms = paintAnnotations(painter, view, {view, pixels}, {}, 1);
        QVERIFY(rooms.size() > 5);
        for (const QRectF& room : rooms) {
            QCOMPARE(
                std::ranges::count_if(rooms, [&](const QRectF& other) { return other.intersects(room); }), 1);
        }
    }

    void aLongStageLiesAlongAWidePicture() {
        const ui::ViewState view =
            viewOf(startOf(stageOf(opening + box("[3, 60, 0.5]", "[0, 28, -0.25]"))), {});
        const ui::Projection projection(view, QSize(900, 300));
        QVERIFY(std::abs(projection.toPicture({0, 58, 0})->x() - projection.toPicture({0, -2, 0})->x()) >
                700);
    }

    void aMeshsOwnNormalsShadeIt() {
        const auto contrast = [&](const std::string& faces) {
            const std::string mesh =
                "v -6 -2 0\nv 6 -2 0\nv 6 10 0\nv -6 10 0\nvn -1 0 1\nvn 1 0 1\n" + faces;
            const ui::ViewState view =
                viewOf(startOf(stageOf(opening + "[[body]]\nmesh = 'm.obj'\nup = 'z'", {{"m.obj", mesh}})));
            return colourAt(view, {-3, 5, 0}).lightness() - colourAt(view, {5, 5, 0}).lightness();
        };
        QCOMPARE(contrast("f 1 2 3 4\n"), 0);
        QVERIFY(contrast("f 1//1 2//2 3//2 4//1\n") > 25);
    }

    void texturesComeFromEachFormatTheRightWayUp() {
        for (const std::string format : {"obj", "egg", "gltf", "embedded.gltf"}) {
            const Folder folder;
            folder.write("floor." + format, texturedSquare(folder, format));
            const LoadedStage stage =
                loadStage(folder.write("s.toml", fmt::format("{}[[body]]\nup = 'z'\nmesh = 'floor.{}'",
                                                             opening, format)),
                          worlds());
            const ui::ViewState view = viewOf(startOf(stage));
            QVERIFY2(colourAt(view, {-3, 1, 0}).red() > 200 && colourAt(view, {-3, 7, 0}).blue() > 200 &&
                         colourAt(view, {-3, 7, 0}).red() < 20,
                     format.c_str());
        }
    }

    void aStudyHoldsATextureOnceOrNotAtAllWithTheSameRuns() {
        const Folder folder;
        folder.write("floor.obj", texturedSquare(folder, "obj"));
        for (const char* name : {"a.toml", "b.toml"}) {
            folder.write(name, opening + "[[body]]\nup = 'z'\nmesh = 'floor.obj'");
        }
        const std::string experiment = "stages = ['a.toml', 'b.toml']\nagent = [{ kind = 'straight' }]\n";
        outputOf({"sweep", folder.write("with.toml", experiment), "-o", folder / "with.tiltlab"});
        outputOf({"sweep", folder.write("bare.toml", experiment + "textures = false"), "-o",
                  folder / "bare.tiltlab"});
        std::filesystem::remove(folder / "maps/my floor.png");
        CHECK_HOLDS(joined(loadStage(folder / "a.toml", worlds()).stage->warnings()),
                    "left out: 1 texture, such as 'maps/my floor.png'");
        outputOf({"sweep", folder / "with.toml", "-o",
                  folder / "with.tiltlab"}); // it is still the same experiment

        QCOMPARE(SQLite::Database(folder / "with.tiltlab").execAndGet("SELECT count(*) FROM images").getInt(),
                 1);
        QCOMPARE(outputOf({"export", folder / "with.tiltlab"}),
                 outputOf({"export", folder / "bare.tiltlab"}));
        const auto green = [&](const char* study) {
            return colourAt(viewOf(startOf(StudyReader(folder / study).stage("b", worlds()))), {-3, 1, 0})
                .green();
        };
        QVERIFY(green("with.tiltlab") < 20 && green("bare.tiltlab") > 100);
    }

    void aLevelHasItsTexturesAndDecals() {
        int decals = 0;
        for (const Shape& shape :
             startOf(loadStage("/usr/share/games/neverball/map-easy/easy.sol", worlds())).scene) {
            for (const Material& material :
                 shape.appearance ? shape.appearance->materials : std::vector<Material>()) {
                decals += material.isDecal && material.image ? 1 : 0;
            }
        }
        QVERIFY(decals > 0);
    }
};

TILTLAB_TEST(ViewTest)

} // namespace view_test

#include "view_test.moc"
