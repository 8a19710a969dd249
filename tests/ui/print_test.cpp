// How figures are laid out and painted, as their SVG files show.
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace print_test {

using namespace tiltlab;
using namespace tiltlab::test;

class PrintTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string study_ = folder_ / "s.tiltlab";

    std::string svgOf(Names options) const {
        options.insert(options.begin(), {"plot", study_, "-o", folder_ / "f.svg"});
        outputOf(options);
        return bytesOf(folder_ / "f.svg");
    }

private slots:
    void initTestCase() {
        sweepInto(study_, "stages = ['plains']\n[[agent]]\nkind = 'blend'\nlabel = 'rate1e-3'\n"
                          "simplex = { of = ['w1', 'w2', 'w3'], step = 0.5 }\n[[agent]]\nkind = 'straight'");
    }

    void aNameIsNotTakenForAPowerOfTen() { CHECK_HOLDS(svgOf({"--kind", "bar"}), ">rate1e-3<"); }

    void theNamesOfParallelAxesSlantOnlyWhereTheyWouldCollide() {
        const auto slantAt = [&](const char* width) {
            const std::string svg =
                svgOf({"--kind", "parallel", "--x", "w1,w2,w3,frames,closest", "--width", width});
            return svg.find("matrix(0.766044,-0.642788") != std::string::npos ||
                   svg.find("matrix(0,-1,1,0") != std::string::npos; // 40 or 90 degrees
        };
        QVERIFY(!slantAt("160"));
        QVERIFY(slantAt("50"));
    }

    void aGreyscaleFigureHasNoColour() {
        const auto hasColour = [this](const Names& options) {
            static const QRegularExpression notGrey("=.#(?!(..)\\1\\1)[0-9a-f]{6}");
            return QString::fromStdString(svgOf(options)).contains(notGrey);
        };
        for (Names options : {Names{"--kind", "bar", "--series", "agent", "--colour", "straight=red"},
                              {"--kind", "ternary", "--metric", "outcome"},
                              {"--kind", "ternary", "--metric", "frames"},
                              {"--kind", "completion"},
                              {"--kind", "paths"}}) {
            QVERIFY(hasColour(options));
            options.emplace_back("--greyscale");
            QVERIFY2(!hasColour(options), joined(options, " ").c_str());
        }
    }

    void panelsWithColourBarsOfTheirOwnEachLabelTheirAxis() {
        const auto labelsWith = [this](const char* scale) {
            return QString::fromStdString(
                       svgOf({"--kind", "heatmap", "--metric", "closest", "--x", "w1", "--y", "w2", "--panel",
                              "w3", "--x-label", "Across", "--scale", scale}))
                .count(">Across<");
        };
        QCOMPARE(labelsWith("shared"), 1);
        QVERIFY(labelsWith("separate") > 1);
    }

    void hatchingEndsNearTheFrame() {
        for (const char* kind : {"bar", "box"}) {
            const std::string svg =
                svgOf({"--kind", kind, "--metric", "frames", "--series", "agent", "--y-range", "0:0.1"});
            QVERIFY(svg.size() < 200'000);
        }
    }
};

TILTLAB_TEST(PrintTest)

} // namespace print_test

#include "print_test.moc"
