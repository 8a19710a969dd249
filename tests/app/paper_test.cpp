// The commands that a paper draws on: tables, comparisons, retests, imports and the report.
#include "core/analysis/json.h"
#include "core/charts/figure_spec.h"
#include "core/study/study_reader.h"
#include "core/study/study_writer.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <set>

namespace paper_test {

using namespace tiltlab;
using namespace tiltlab::test;

class PaperTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string study_ = folder_ / "s.tiltlab";
    std::string noisy_ = folder_ / "noisy.tiltlab";

    static std::vector<Record> tableFrom(Names arguments) {
        arguments.insert(arguments.end(), {"--format", "csv"});
        return recordsOf(outputOf(arguments));
    }

private slots:
    void initTestCase() {
        sweepInto(study_, weightStudy(0.1));
        sweepInto(
            noisy_,
            "stages = ['plains']\nrepeats = 12\n[set]\nstart_jitter = 0.3\n[[agent]]\nkind = 'straight'\n"
            "[[agent]]\nkind = 'straight'\nlabel = '[α_1] & $5 #{x} 100% ~^\\ <é>'\nset.tilt = 0.4");
    }

    void theSummaryHasTheThesissTablesInEveryFormat() {
        const Json tables = Json::parse(outputOf({"summary", study_, "--format", "json"}));
        for (const char* name : {"completion", "metrics", "baselines", "best", "best_overall"}) {
            QVERIFY2(!tables.at(name).empty(), name);
        }
        QCOMPARE(tables["baselines"].size(), 6U);
        QCOMPARE(tables["baselines"][2]["frames"].get<int>(), 326); // straight on Diamond, as in the thesis
        for (const std::string& format : tableFormatNames()) {
            CHECK_HOLDS(outputOf({"summary", study_, "--format", format}), "326");
        }
    }

    void latexCompilesWhateverTheLabels() {
        folder_.write("paper.tex", "\\documentclass{article}\\begin{document}\n" +
                                       outputOf({"summary", study_, "--format", "latex"}) +
                                       outputOf({"summary", noisy_, "--by", "agent", "--format", "latex"}) +
                                       outputOf({"compare", noisy_, "--format", "latex"}) +
                                       "\\end{document}");
        const Ran ran = execute("pdflatex", {"-halt-on-error", "-interaction=batchmode", "paper.tex"},
                                {{"TEXMFVAR", folder_.path()}}, folder_.path());
        QVERIFY2(ran.status == 0, bytesOf(folder_ / "paper.log").c_str());
        CHECK_HOLDS(execute("pdftotext", {folder_ / "paper.pdf", "-"}).out, "#{x} 100%");
    }

    void compareIsPairedWhereSeedsAreSharedAndDeclinesSingleRuns() {
        const Record pair = tableFrom({"compare", noisy_, "--metric", "frames", "--by", "agent"}).at(0);
        QCOMPARE(pair.at("test"), "paired t");
        QVERIFY(std::stod(pair.at("high")) < 0 &&
                std::stod(pair.at("p_holm")) < 0.001); // more tilt is faster

        const std::string reseeded = sweepInto(folder_ / "reseeded.tiltlab",
                                               "stages = ['plains']\nrepeats = 9\nseed = "
                                               "2\n[set]\nstart_jitter = 0.3\n[[agent]]\nkind = 'straight'");
        QCOMPARE(
            tableFrom({"compare", noisy_, reseeded, "--metric", "frames", "--by", "study"}).at(0).at("test"),
            "Welch's t");

        const Ran declined = test::tiltlab({"compare", study_, "--metric", "frames", "--by", "agent"});
        QCOMPARE(declined.status, 2);
        CHECK_HOLDS(declined.err, "there is nothing to test: a setting that is run only once");
    }

    void onPlainsOnlyW1Matters() {
        for (const std::string metric : {"completed", "frames", "closest", "final_distance", "path_length"}) {
            const std::vector<Record> ranking =
                tableFrom({"importance", study_, "--metric", metric, "--where", "stage=plains"});
            QCOMPARE(ranking.size(), 1U);
            QCOMPARE(ranking[0].at("parameter"), "w1");
        }
    }

    void aRetestRunsTheBestAndTheirNeighboursUnderFreshNoise() {
        const std::string retest = folder_ / "retest.tiltlab";
        // Run 100 is on Diamond, at 0.3, 0.1 and 0.6.
        const Json tables =
            Json::parse(outputOf({"retest", study_, "--pick", "100", "--top", "1", "--repeats", "4", "--set",
                                  "max_frames=300", "-o", retest, "--format", "json"}));
        std::map<std::string, std::set<std::string>> groups;
        std::set<std::string> hashes;
        for (const Record& run : recordsOf(outputOf({"export", retest}))) {
            groups[run.at("agent")].insert(run.at("w1") + " " + run.at("w2"));
            hashes.insert(run.at("hash"));
            QCOMPARE(run.at("start_jitter") + run.at("smooth_seams") + run.at("max_frames"), "0.05false300");
            QVERIFY(run.at("seed") != toText(StudyReader(study_).row(100).at("seed")));
        }
        QCOMPARE(groups["best: blend (diamond)"], std::set<std::string>{"0.3 0.1"});
        QCOMPARE(groups["neighbours: blend (diamond)"],
                 (std::set<std::string>{"0.2 0.1", "0.2 0.2", "0.3 0", "0.3 0.2", "0.4 0", "0.4 0.1"}));
        QCOMPARE(hashes.size(), 7U * 4);
        QCOMPARE(tables.at("retest").at(2).at("group").get<std::string>(), "difference");
        QCOMPARE(Json::parse(outputOf({"summary", retest, "--format", "json"})).at("retest").dump(),
                 tables.at("retest").dump());
    }

    void aSimplexCrossedWithARangeHasNeighboursInBoth() {
        const std::string crossed =
            sweepInto(folder_ / "crossed.tiltlab",
                      "stages = ['plains']\n[set]\nmax_frames = 5\n[[agent]]\nkind = 'blend'\n"
                      "simplex = { of = ['w1', 'w2', 'w3'], step = 0.25 }\nsweep.tilt = [0.4, 0.5]");
        const Json lines = Json::parse(outputOf({"retest", crossed, "--pick", "13", "--repeats", "2", "-o",
                                                 folder_ / "near.tiltlab", "--format", "json"}));
        QCOMPARE(lines["retest"][1]["settings"].get<int>(), 6 + 1); // run 13 is at 0.25, 0.25 and 0.5
    }

    void aRetestFindsARealDifference() {
        // On Plains, every blend with some w1 finishes, and none without.
        const Json lines =
            Json::parse(outputOf({"retest", study_, "--where", "stage=plains", "--where", "w1<=0.1", "--top",
                                  "10", "--repeats", "8", "--set", "max_frames=400", "-o",
                                  folder_ / "real.tiltlab", "--format", "json"}))
                .at("retest");
        QCOMPARE(lines[0]["value"].get<double>(), 1.0);
        QCOMPARE(lines[1]["value"].get<double>(), 0.0);
        QCOMPARE(lines[2]["p"].get<double>(), 2.0 / 256);
    }

    void tiltlabsOwnCsvRoundTrips() {
        for (const Names& from : {Names{study_}, Names{study_, "--where", "w1>0.55"}, Names{noisy_}}) {
            Names arguments{"export"};
            arguments.insert(arguments.end(), from.begin(), from.end());
            const std::string csv = outputOf(arguments);
            outputOf({"import", folder_.write("own.csv", csv), "-o", folder_ / "back.tiltlab", "--force"});
            QCOMPARE(outputOf({"export", folder_ / "back.tiltlab"}), csv);
            arguments.front() = "summary";
            QCOMPARE(outputOf({"summary", folder_ / "back.tiltlab"}), outputOf(arguments));
        }
        QCOMPARE(outputOf({"compare", folder_ / "back.tiltlab", "--metric", "frames"}),
                 outputOf({"compare", noisy_, "--metric", "frames"}));
    }

    void allAnalysisWorksOnTheThesissCsvAndReplaySaysWhyNot() {
        std::string csv = "W1;W2;W3;Level;Closest;Termination;Total Distance;Time;Completed\n";
        for (const Record& run : recordsOf(outputOf({"export", study_, "--where", "agent=blend"}))) {
            for (const char* name :
                 {"w1", "w2", "w3", "stage", "closest", "final_distance", "path_length", "frames"}) {
                csv += run.at(name) + ";";
            }
            csv += run.at("completed") == "1" ? "TRUE\n" : "FALSE\n";
        }
        std::ranges::replace(csv, '.', ',');
        const std::string theirs = folder_ / "theirs.tiltlab";
        outputOf({"import", folder_.write("theirs.csv", csv), "--parameters", "w1,w2,w3", "--metrics",
                  "closest,termination,Total Distance,time,completed", "--stage-column", "level", "-o",
                  theirs});
        QCOMPARE(outputOf({"plot", theirs, "--kind", "line", "--metric", "time", "--data", "-"}),
                 outputOf({"plot", study_, "--kind", "line", "--metric", "frames", "--data", "-"}));
        for (const std::string& kind : gridFigureKinds()) {
            QCOMPARE(test::tiltlab({"plot", theirs, "--kind", kind, "-o", folder_ / "f.svg"}).status,
                     kind == "paths" ? 2 : 0);
        }
        CHECK_HOLDS(outputOf({"summary", theirs, study_}), "Best setting across stages");
        CHECK_HOLDS(outputOf({"importance", theirs}), "w1");
        CHECK_HOLDS(outputOf({"info", theirs}), "theirs.csv");
        outputOf({"report", theirs, "-o", folder_ / "theirs.pdf"});
        for (const Names& arguments :
             {Names{"replay", theirs, "1", "--trace", "-"}, Names{"verify", theirs}, Names{"sweep", theirs},
              Names{"retest", theirs, "-o", folder_ / "no.tiltlab"}}) {
            CHECK_HOLDS(test::tiltlab(arguments).err, "imported from theirs.csv");
        }
        CHECK_HOLDS(test::tiltlab({"import", folder_ / "theirs.csv", "-o", study_}).err, "--force");
    }

    void theReportHoldsAllAndItsCommandReproducesTheStudy() {
        {
            StudyWriter writer(study_);
            writer.changeNotebook({{100}, {{"<b>Hugs</b> the rail & falls", 100}}});
            writer.setFigures({figureText({.kind = FigureKind::Box, .style = {{"title", "A saved one"}}})});
        }
        outputOf({"report", study_, "-o", folder_ / "report.pdf"});
        const QString text =
            QString::fromStdString(execute("pdftotext", {"-layout", folder_ / "report.pdf", "-"}).out);
        for (const char* part :
             {"step = 0.1", "Bullet 3.", "Baselines", "Best setting across stages", "A saved one",
              "★ Run 100: Blend on Diamond", "Of the runs", "start = [", "<b>Hugs</b> the rail & falls"}) {
            CHECK_HOLDS(text.toStdString(), part);
        }
        QVERIFY(text.indexOf("A saved one") < text.indexOf("Hugs") &&
                text.indexOf("Hugs") < text.indexOf("Baselines"));
        QCOMPARE(text.count("Figures of "), 5);
        QVERIFY(text.contains("Figure 16.") && !text.contains("left out"));

        Names words;
        std::ranges::transform(
            text.section("tiltlab sweep", 1).section('\n', 0, 0).prepend("sweep").split(' '),
            std::back_inserter(words), &QString::toStdString);
        QCOMPARE(execute(programPath(), words, {}, folder_.path()).status, 0);
        QCOMPARE(outputOf({"export", folder_ / words.back()}), outputOf({"export", study_}));
    }
};

TILTLAB_TEST(PaperTest)

} // namespace paper_test

#include "paper_test.moc"
