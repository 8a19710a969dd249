// Figures as files, read back by Poppler's tools.
#include "core/charts/plot_command.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QXmlStreamReader>
#include <QtEndian>

namespace plot_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

QString printed(const std::string& tool, const Names& arguments) {
    const Ran ran = execute(tool, arguments);
    if (ran.status != 0 || !ran.err.empty()) {
        throw std::runtime_error(tool + ": " + ran.err.substr(0, 300));
    }
    return QString::fromStdString(ran.out);
}

/// The lines under the header of a table by pdffonts or pdfimages.
QStringList listing(const std::string& tool, const Names& arguments) {
    return printed(tool, arguments).split('\n', Qt::SkipEmptyParts).mid(2);
}

/// Checks a PDF's width, its fonts, the size and place of its text, and that it holds no bitmap.
void checkPdf(const std::string& file, double millimetres, double points) {
    const auto size =
        QRegularExpression(R"(Page size: +([\d.]+) x ([\d.]+))").match(printed("pdfinfo", {file}));
    CHECK_NEAR(size.captured(1).toDouble(), millimetres / 25.4 * 72, 1);
    const QStringList fonts = listing("pdffonts", {file});
    QVERIFY(!fonts.isEmpty());
    for (const QString& font : fonts) {
        QVERIFY2(font.contains(QRegularExpression("TrueType +\\S+ +yes")), qPrintable(font));
    }
    QCOMPARE(listing("pdfimages", {"-list", file}), QStringList());

    std::vector<double> heights;
    const QRegularExpression word(R"re(xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">(.*)<)re");
    for (const auto& box : word.globalMatch(printed("pdftotext", {"-bbox", file, "-"}))) {
        const auto edge = [&](int index) { return box.captured(index).toDouble(); };
        QVERIFY2(edge(1) >= 0 && edge(2) >= 0 && edge(3) <= size.captured(1).toDouble() &&
                     edge(4) <= size.captured(2).toDouble(),
                 qPrintable(box.captured()));
        heights.push_back(edge(4) - edge(2));
    }
    QVERIFY(heights.size() > 3);
    std::ranges::sort(heights); // most words are level
    const std::map<QString, int> lineHeights{{"DejaVuSans", 1901 + 483},
                                             {"LiberationSerif", 1825 + 443},
                                             {"LiberationSans", 1854 + 434}}; // ascent and descent
    const double lineOverSize =
        lineHeights.at(
            QRegularExpression("(DejaVu|Liberation)(Sans|Serif)").match(fonts.first()).captured()) /
        2048.0;
    CHECK_NEAR(heights[heights.size() / 2] / lineOverSize, points, 0.1);
}

} // namespace

class PlotTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string study_ = folder_ / "it's a study.tiltlab";
    std::string pdf_ = folder_ / "f.pdf";

private slots:
    void initTestCase() { sweepInto(study_, weightStudy(0.1)); }

    void everyKindFitsEveryPreset_data() {
        QTest::addColumn<double>("width");
        QTest::addColumn<double>("points");
        QTest::newRow("ieee") << 88.9 << 9.0;
        QTest::newRow("ieee-wide") << 182.0 << 9.0;
        QTest::newRow("acm") << 84.5 << 8.0;
        QTest::newRow("lncs") << 122.0 << 8.0;
        QTest::newRow("elsevier") << 90.0 << 7.0;
        QTest::newRow("elsevier-wide") << 190.0 << 7.0;
        QTest::newRow("nature") << 89.0 << 7.0;
        QTest::newRow("nature-wide") << 183.0 << 7.0;
    }

    void everyKindFitsEveryPreset() {
        QFETCH(const double, width);
        QFETCH(const double, points);
        for (const std::string& kind : gridFigureKinds()) {
            outputOf({"plot", study_, "--kind", kind, "--where", "agent=blend", "--preset",
                      QTest::currentDataTag(), "-o", pdf_});
            checkPdf(pdf_, width, points);
            QVERIFY2(!QTest::currentTestFailed(), kind.c_str());
        }
    }

    void greekLabelsAreEmbeddedText() { // numbbo/coco#2112
        outputOf({"plot", study_, "--kind", "line", "--title", "Ωμέγα", "--x-label", "α", "--width", "100",
                  "--font-size", "6", "-o", pdf_});
        checkPdf(pdf_, 100, 6);
        CHECK_HOLDS(printed("pdftotext", {pdf_, "-"}).toStdString(), "Ωμέγα");
    }

    void theThesissLinesHaveAPanelForEachWeight() {
        const std::string data = outputOf({"plot", study_, "--kind", "line", "--metric", "frames", "--x",
                                           "w1,w2,w3", "--series", "stage", "--data", "-"});
        QVERIFY(data.starts_with("parameter,stage,x,n,value,low,high\nw1,plains,0,11,1801,1801,1801\n"));
        QCOMPARE(recordsOf(data).size(), 3U * 3 * 11);
    }

    void anOptionThatChangesNothingIsNamed() {
        CHECK_HOLDS(test::tiltlab({"plot", study_, "--kind", "line", "--y", "frames", "--bins", "5", "--pin",
                                   "w1=0", "--colour-map", "grey", "-o", pdf_})
                        .err,
                    "no use for --y, --bins, --pin w1 and --colour-map");
    }

    void namesStayTextInAnSvg() {
        const std::string title = "</text><script>a & b";
        outputOf({"plot", study_, "--title", title, "-o", folder_ / "f.svg"});
        QXmlStreamReader svg(bytesOf(folder_ / "f.svg").c_str());
        Names texts;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::Characters) {
                texts.push_back(svg.text().toString().toStdString());
            }
        }
        QVERIFY(!svg.hasError() && contains(texts, title) && contains(texts, "Diamond"));
    }

    void neitherScreenNorLocaleChangesAFigure() {
        QCOMPARE(execute("localedef", {"-i", "de_DE", "-f", "UTF-8", folder_ / "de_DE.UTF-8"}).status, 0);
        const Environment german{{"LOCPATH", folder_.path()},
                                 {"LC_ALL", "de_DE.UTF-8"},
                                 {"QT_SCALE_FACTOR", "2"},
                                 {"QT_FONT_DPI", "144"}};
        QCOMPARE(execute("printf", {"%.1f", "1"}, german).out, "1,0");
        for (const std::string& file : {folder_ / "f.svg", folder_ / "f.png"}) {
            for (const std::string kind : {"line", "paths"}) {
                const Names arguments{"plot", study_, "--kind", kind, "--dpi", "100", "-o", file};
                outputOf(arguments);
                const std::string usual = bytesOf(file);
                outputOf(arguments, german);
                QVERIFY(bytesOf(file) == usual);
            }
        }
        QCOMPARE(outputOf({"export", study_}, german), outputOf({"export", study_}));
    }

    void aStageIsPicturedAtTheChosenDpi() {
        outputOf({"plot", "slopes", "--width", "127", "--dpi", "100", "-o", folder_ / "f.png"});
        QCOMPARE(qFromBigEndian<quint32>(bytesOf(folder_ / "f.png").data() + 16),
                 500U); // the width in its header
    }

    void aCopiedCommandDrawsItsFigureAgain() {
        const FigureSpec spec{.kind = FigureKind::Line,
                              .metric = "closest",
                              .x = {"w1"},
                              .panel = Names(),
                              .series = Names(),
                              .pins = {{"w2", 0.1}},
                              .statistic = Statistic::Median,
                              .level = 0.9,
                              .style = {{"title", "-$(touch x) 'a'"},
                                        {"y-range", "-1:"},
                                        {"rename", "w1=Goal\nclosest=Miss"},
                                        {"no-grid", "on"}}};
        const Filter filter{{"w1<=0.5"}, std::make_shared<const std::vector<RunId>>(readPick("1-140"))};
        const std::string command = plotCommand(spec, {study_}, filter, "acm", presetPage("acm"));
        const Ran ran = execute("sh", {"-c", command + " --caption"},
                                {{"PATH", Path(programPath()).parent_path().string() + ":/usr/bin:/bin"}},
                                folder_.path());
        CHECK_HOLDS(ran.err, "too narrow");
        QCOMPARE(
            ran.out,
            "Miss (m) by goal (n = 13 runs). Each mark pools 2 to 3 runs over stage. "
            "90% intervals (order statistics). With a sample of only 2, the intervals are likely too narrow. "

            "Pinned: w2 = 0.1. Filter: w1<=0.5 and 140 picked runs.\n");
        CHECK_HOLDS(printed("pdftotext", {folder_ / "figure.pdf", "-"}).toStdString(),
                    spec.style.at("title"));
    }

    void fewOrDullRunsGiveAFigureOrAMessage() {
        for (const std::string& kind : gridFigureKinds()) {
            const auto plot = [&](const std::string& clause) {
                return test::tiltlab({"plot", study_, "--kind", kind, "--where", clause, "-o", pdf_});
            };
            const Ran none = plot("frames<0");
            QCOMPARE(none.status, 2);
            CHECK_HOLDS(none.err, "No runs are left to draw");
            // One run; only failures; and runs whose every metric is the same.
            for (const std::string clause : {"run=30", "outcome=fall_out", "run<=11"}) {
                const Ran ran = plot(clause);
                QVERIFY2(ran.status == 0, (kind + ": " + ran.err).c_str());
                checkPdf(pdf_, 160, 8);
                const QString text = printed("pdftotext", {pdf_, "-"});
                QVERIFY2(!QTest::currentTestFailed() && !text.contains(QRegularExpression("\\b(nan|inf)\\b")),
                         joined({kind, clause}).c_str());
            }
        }
    }
};

TILTLAB_TEST(PlotTest)

} // namespace plot_test

#include "plot_test.moc"
