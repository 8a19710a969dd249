// A paper in two columns from commands alone, and the titles and styles that go into one.
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace journal_test {

using namespace tiltlab;
using namespace tiltlab::test;

class JournalTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string bridge_ = folder_ / "bridge.tiltlab";
    std::string navigators_ = folder_ / "navigators.tiltlab";

    std::string svgOf(const std::string& study, Names options) const {
        options.insert(options.begin(), {"plot", study, "-o", folder_ / "f.svg"});
        outputOf(options);
        return bytesOf(folder_ / "f.svg");
    }

    static qsizetype countIn(const std::string& text, const char* part) {
        return QByteArray::fromStdString(text).count(part);
    }

private slots:
    void initTestCase() {
        outputOf({"sweep", "bridge-and-gap", "--repeats", "3", "-o", bridge_});
        outputOf({"sweep", "navigators", "--repeats", "2", "-o", navigators_});
    }

    void thePaperHasNoOverfullBox() {
        const Ran made = execute("sh", {"-e", sourceFile("tests/data/paper/make.sh").string()},
                                 {{"PATH", Path(programPath()).parent_path().string() + ":/usr/bin:/bin"}},
                                 folder_.path());
        QVERIFY2(made.status == 0, made.err.c_str());
        QVERIFY2(made.err.find("try a larger page") == std::string::npos, made.err.c_str());
        const Ran set = execute(
            "pdflatex",
            {"-halt-on-error", "-interaction=batchmode", sourceFile("tests/data/paper/paper.tex").string()},
            {{"TEXMFVAR", folder_.path()}}, folder_.path());
        const std::string log = bytesOf(folder_ / "paper.log");
        QVERIFY2(set.status == 0 && log.find("Overfull") == std::string::npos, log.c_str());
        const std::string text = execute("pdftotext", {folder_ / "paper.pdf", "-"}).out;
        for (const char* part : {"Figure 4", "Table 2", "Gap = 1.2 m", "Fine control", "Success rate"}) {
            CHECK_HOLDS(text, part);
        }
        QCOMPARE(countIn(text, "_"), 0);
        CHECK_HOLDS(execute("pdffonts", {folder_ / "ranking.pdf"}).out, "LiberationSerif");
    }

    void sharedAxesAreLabelledOnce() {
        const std::string svg =
            svgOf(bridge_, {"--kind", "heatmap", "--x", "caution", "--y", "braking", "--rows", "stage.gap",
                            "--columns", "stage.width", "--letters"});
        for (const char* label : {">Caution<", ">Braking<", ">Width = 3 m<", ">Gap = 0 m<", ">(l)<"}) {
            QCOMPARE(countIn(svg, label), 1);
        }
    }

    void aLabelGoesOnOneColumnsAxisOnly() {
        const std::string svg =
            svgOf(bridge_, {"--kind", "line", "--x", "caution,braking", "--x-label", "Care"});
        QCOMPARE(countIn(svg, ">Care<"), 1);
        QCOMPARE(countIn(svg, ">Braking<"), 1);
    }

    void aTitleIsStoredAndChangesNoRun() {
        const std::string study = folder_ / "titled.tiltlab";
        const std::string experiment = "stages = ['plains']\nrepeats = 2\nset.start_jitter = 0.2\n[[agent]]\n"
                                       "kind = 'straight'\nsweep.tilt = [0.4, 0.5]\n";
        sweepInto(study, experiment + "[titles]\ntilt = 'Lean'\nplains = 'Open field'\n");
        const std::string runs = outputOf({"export", sweepInto(folder_ / "plain.tiltlab", experiment)});
        QCOMPARE(outputOf({"export", study}), runs);
        const Names bars{"--kind", "bar", "--x", "tilt", "--metric", "frames"};
        CHECK_HOLDS(svgOf(study, bars), ">Open field<");
        CHECK_HOLDS(svgOf(study, bars), ">Lean<");

        outputOf({"rename", study, "tilt=Slope $\\alpha$ <b>"});
        CHECK_HOLDS(svgOf(study, bars), ">α<");
        CHECK_HOLDS(svgOf(study, bars), "b&gt;<");
        CHECK_HOLDS(outputOf({"summary", study, "--by", "tilt", "--format", "booktabs"}), "$\\alpha$");
        QCOMPARE(outputOf({"export", study}), runs);
        outputOf({"verify", study});
        CHECK_HOLDS(test::tiltlab({"rename", study, "tlit=x"}).err, "did you mean 'tilt'");
    }

    void categoriesComeInTheOrderAskedFor() {
        const auto agentsWith = [&](const std::string& option, const std::string& value) {
            Names agents;
            for (const Record& bar :
                 recordsOf(outputOf({"plot", navigators_, "--kind", "bar", "--metric", "completed", "--panel",
                                     "none", "--series", "none", option, value, "--data", "-"}))) {
                agents.push_back(bar.at("x"));
            }
            return agents;
        };
        QCOMPARE(agentsWith("--sort", "agent").front(), "flyer");
        QCOMPARE(agentsWith("--sort", "agent=ascending").back(), "flyer");
        const Names ordered = agentsWith("--order", "agent=steering,blend");
        QCOMPARE(joined({ordered.at(0), ordered.at(1), ordered.at(2)}), "steering, blend, straight");
    }

    void aSeriesTakesItsColourAndAnAxisItsPercent() {
        const std::string svg = svgOf(bridge_, {"--kind", "line", "--x", "caution", "--series", "braking",
                                                "--metric", "completed", "--colour", "braking:1=#123456",
                                                "--percent", "y", "--reference", "y=0.5:Half"});
        for (const char* part : {"#123456", ">100<", ">Success rate (%)<", ">Half<"}) {
            CHECK_HOLDS(svg, part);
        }
    }

    void aTableHasTheColumnsAskedForAndEachEstimateInOneCell() {
        const std::string table =
            outputOf({"rank", navigators_, "--table", "pairs", "--columns", "b,difference,p_holm", "--rename",
                      "b=Rival", "--format", "markdown"});
        CHECK_HOLDS(table, "| Rival ");
        QVERIFY(QString::fromStdString(table).contains(
            QRegularExpression(R"(\| +0\.\d\d \\?\[0\.\d\d, [01]\.\d\d\\?\] \|)")));
        const std::vector<Record> pairs = recordsOf(outputOf(
            {"compare", navigators_, "--within", "none", "--baseline", "straight", "--format", "csv"}));
        QCOMPARE(pairs.size(), 11U);
        QVERIFY(std::ranges::all_of(pairs, [](const Record& pair) { return pair.at("b") == "straight"; }));
    }
};

TILTLAB_TEST(JournalTest)

} // namespace journal_test

#include "journal_test.moc"
