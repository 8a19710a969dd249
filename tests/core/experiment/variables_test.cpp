// Stages with variables, as files and as scripts, and the plans that vary them.
#include "core/api/api.h"
#include "core/base/expression.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/variable_stage.h"
#include "core/study/replay.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <numbers>
#include <set>

namespace variables_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const std::string declarations = "variable.width = { default = 2, min = -1, max = 6, unit = 'm' }\n"
                                 "variable.gap = { default = 0.5, min = 0, max = 3 }\n";

/// The size is on line 8, after the declarations.
std::string floorWith(const std::string& size, const std::string& goal = "\"17 + gap\"") {
    return "start = [0, 0, 0.4]\n[[goal]]\nposition = [0, " + goal +
           ", 0.4]\n[[body]]\nshape = 'box'\nsize = [" + size + ", 44, 0.5]\nposition = [0, 0, -0.25]\n";
}

LoadedStage scriptOf(const std::string& text) {
    return loadStage(StageFiles{"s.lua", {{"s.lua", text}}}, worlds(), "");
}

double widthOf(const Stage& stage) {
    const Bounds bounds = boundsOf(stage.geometry().solid);
    return bounds.max.x - bounds.min.x;
}

} // namespace

class VariablesTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string stage_ = folder_.write("floor.toml", declarations + floorWith("\"width\""));
    std::string stages_ = "stages = ['" + stage_ + "']\n";

private slots:
    void expressionsAreSchoolArithmetic() {
        for (const auto& [text, value] : std::map<std::string, double>{{"1 + 2 * gap", 2},
                                                                       {"-2^2", -4},
                                                                       {"(1 + 2) / 4", 0.75},
                                                                       {"hypot(3, 4)", 5},
                                                                       {"deg(atan2(1, 1))", 45},
                                                                       {"max(1, gap, 3)", 3},
                                                                       {"mod(-1, 3)", 2},
                                                                       {"cos(pi)", -1},
                                                                       {"log(exp(2))", 2},
                                                                       {"gap > 0.5 ? 1 / (gap - 0.5) : 7", 7},
                                                                       {"round + 1", 5}}) {
            CHECK_NEAR(evaluate(text, {{"gap", 0.5}, {"round", 4.0}}), value, 1e-12);
        }
    }

    void aVariantIsTheStageThatItsNumbersWouldMake() {
        const LoadedStage variable = stageOf(declarations + floorWith("\"width\""));
        const RunSpec spec{"blend", {{"stage.width", 3.0}, {"stage.gap", 1.5}, {"start_jitter", 0.2}}, 7};
        QCOMPARE(simulate(*variable.stage, spec).hash,
                 simulate(*stageOf(floorWith("3", "18.5")).stage, spec).hash);
        QVERIFY(simulate(*variable.stage, spec).hash !=
                simulate(*variable.stage, {"blend", {{"start_jitter", 0.2}}, 7}).hash);
    }

    void aBadExpressionGetsItsFileLineValuesAndCause() {
        for (const auto& [size, cause] :
             std::map<std::string, std::string>{{"widht", "unknown variable 'widht'; did you mean 'width'"},
                                                {"sqr(width)", "did you mean 'sqrt'"},
                                                {"1 / (width - 2)", "divides by zero"},
                                                {"1 / (1 / (width - 2))", "divides by zero"},
                                                {"sqrt(gap - 1)", "sqrt(-1)"},
                                                {"gap - width", "one is -1.5"},
                                                {"1,5", "a decimal takes a point"},
                                                {"width +", "no expression"},
                                                {"width = 3", "no expression"},
                                                {"", "no expression"}}) {
            const std::string refusal =
                refusalOf([&] { stageOf(declarations + floorWith(fmt::format("\"{}\"", size))); });
            CHECK_HOLDS(refusal, "s.toml:8: with stage.width = 2 and stage.gap = 0.5");
            CHECK_HOLDS(refusal, cause);
        }
    }

    void anInvalidVariantIsFoundBeforeAnyStudyIsMade() {
        for (const std::string agent :
             {"sweep.stage.width = [1, 0, 2]", "points = [{ stage.width = 0 }]",
              "search = { between.stage.width = [0, 2], budget = 9, maximize = 'completed' }"}) {
            CHECK_HOLDS(refusalOf([&] {
                            Sweep(planOf(stages_ + "[[agent]]\nkind = 'straight'\n" + agent),
                                  {folder_ / "no.tiltlab"});
                        }),
                        "floor.toml:8: with stage.width = 0 and stage.gap = 0.5");
        }
    }

    void aSharedSweepIsOfEveryAgentAndStageThatHasItsParameter() {
        const Plan plan = planOf("stages = ['" + stage_ +
                                 "', 'plains']\nrepeats = 2\n[sweep]\nstage.width = [1, 2, 3]\nw1 = [0, 1]\n"
                                 "[[agent]]\nkind = 'blend'\n[[agent]]\nkind = 'straight'\n[[agent]]\nkind = "
                                 "'blend'\nlabel = 'own'\nset.stage.width = 5\n");
        std::vector<std::int64_t> runs;
        std::ranges::transform(plan.schema().blocks, std::back_inserter(runs), &Block::runs);
        QCOMPARE(runs, (std::vector<std::int64_t>{12, 6, 4, 4, 2, 4}));
        std::set<std::uint32_t> seeds;
        for (std::int64_t run = 1; run <= 22; ++run) {
            seeds.insert(plan.run(run).spec.seed);
        }
        QCOMPARE(seeds.size(), 2);
        QVERIFY(isMissing(plan.row(plan.run(plan.runCount()), {.outcome = "goal"}).at("stage.width")));
        QVERIFY(readExperiment(TomlNode::parse(experimentText(plan.experiment()), "e.toml"), "") ==
                plan.experiment());
    }

    void aVariableMayBeCalledLikeAPartOfARange() {
        const Experiment read =
            readExperiment(TomlNode::parse("stages = []\n[sweep]\nstage.step = [1, 2]", "e.toml"), "");
        QCOMPARE(read.sweep.at(0).name, "stage.step");
    }

    void aStagesOwnDefaultsFollowItsVariablesInASweepAndInReplay() {
        folder_.write("timed.toml", declarations + "set.max_frames = '10 * width'\n" + floorWith("4"));
        const std::string study =
            sweepInto(folder_ / "timed.tiltlab",
                      "stages = ['" + folder_ / "timed.toml" +
                          "']\nsweep.stage.width = [1, 3]\n"
                          "[[agent]]\nkind = 'straight'\n[[agent]]\nkind = 'blend'\nset.max_frames = 5\n");
        const StudyReader reader(study);
        for (const auto& [run, limit] : std::map<int, double>{{1, 10}, {2, 30}, {3, 5}, {4, 5}}) {
            QCOMPARE(reader.row(run).at("frames"), Value(limit + 1));
            QCOMPARE(reader.row(run).at("max_frames"), Value(limit));
            QCOMPARE(Replayer(worlds()).replay(reader, run).mismatch, "");
        }
    }

    void aSnapshotOutlastsTheCacheOfVariants() {
        const LoadedStage loaded = loadStage(stage_, worlds());
        const RunSpec spec{"straight", {{"stage.width", 3.0}}};
        const Snapshot first = loaded.stage->start(spec, nullptr)->save();
        const std::weak_ptr<const Stage> unused = loaded.stage->variant({{"stage.width", 5.0}});
        for (std::size_t other = 1; other <= 2 * keptVariants; ++other) {
            loaded.stage->variant({{"stage.gap", 0.001 * static_cast<double>(other)}});
        }
        QVERIFY(unused.expired());
        QCOMPARE(refusalOf([&] { loaded.stage->start(spec, nullptr)->restore(first); }), "");
    }

    void aScriptMakesTheSameStageAsAFile() {
        const LoadedStage script =
            scriptOf(R"(local width = variable { name = "width", default = 2, min = 1, max = 6 }
            return { start = { 0, 0, 0.4 }, goal = { { position = { 0, 17.5, 0.4 } } }, coin = {},
                     body = { { shape = "box", size = { width, 44, 0.5 }, position = { 0, 0, -0.25 } } } })");
        const RunSpec spec{"blend", {{"stage.width", 3.0}}};
        QCOMPARE(widthOf(*script.stage->variant(spec.settings)), 3);
        QCOMPARE(simulate(*script.stage, spec).hash, simulate(*loadStage(stage_, worlds()).stage, spec).hash);
    }

    void aScriptsFaultsAreNamed() {
        const std::string start = "return { start = { 0, 0, 0.4 }, goal = { { position = { 0, 2, 0 } } }, ";
        for (const auto& [text, cause] : std::map<std::string, std::string>{
                 {"\nlocal = 1", "s.lua:2:"},
                 {"local x = 1", "must end by returning its tables"},
                 {"while true do end", "is a loop endless"},
                 {"return io.open('x')", "global 'io'"},
                 {"math.randomseed()", "number expected"},
                 {"local t = {} t.body = t return t", "does a table hold itself"},
                 {start + "body = { type } }", "body[1] is function"},
                 {start + "body = { { shape = 'box', size = { 1, -1, 1 } } } }",
                  "s.lua: body[1].size: each of"}}) {
            CHECK_HOLDS(refusalOf([&] { scriptOf(text); }), cause);
        }
        const LoadedStage touchy =
            scriptOf("local n = variable { name = 'n', default = 1 }\nassert(n < 2, 'too many')\n" + start +
                     "set = { tilt = 1, max_frames = n < 0 and 9 or nil }, body = { { shape = 'box', size = "
                     "{ 9, 9, 1 } } } }");
        CHECK_HOLDS(refusalOf([&] { touchy.stage->variant({{"stage.n", 2.0}}); }),
                    "s.lua:2: with stage.n = 2, too many");
        CHECK_HOLDS(refusalOf([&] { touchy.stage->variant({{"stage.n", -1.0}}); }),
                    "'max_frames', which it must then have at its defaults");
    }

    void aBoardHasVariablesToo() {
        std::string text = loadStage("meadow", worlds()).source->files.at("meadow.toml");
        const std::size_t first = text.find("hit_points = ") + 13;
        text.replace(first, text.find('\n', first) - first, "'health'");
        const LoadedStage board = stageOf("variable.health = { default = 50, integer = true }\n" + text);
        QVERIFY(simulate(*board.stage, {"random", {{"stage.health", 1.0}}}).hash !=
                simulate(*board.stage, {"random"}).hash);
    }

    void theNavigatorFinishesNearlyEveryGeneratedCourse() {
        const StudyReader study(sweepInto(folder_ / "courses.tiltlab",
                                          "stages = ['generated']\nsweep.stage.layout = { from = 1, "
                                          "to = 100, step = 1 }\n[[agent]]\nkind = 'navigator'"));
        const RunTable runs = study.runs(Hashes::Included);
        const Rows rows = runs.allRows();
        QVERIFY(std::ranges::count_if(rows, [&](Row row) { return runs.succeeded(row); }) >= 95);
        QCOMPARE(runs["hash"].levels.size(), 100);
        // Where it fails, it does so by its haste.
        const LoadedStage course = loadStage("generated", worlds());
        for (const Row row : rows) {
            const auto finishesAt = [&](double effort) {
                return simulate(*course.stage,
                                {"navigator", {{"stage.layout", row + 1.0}, {"effort", effort}}})
                           .outcome == "goal";
            };
            QVERIFY(runs.succeeded(row) || std::ranges::any_of(std::array{0.4, 0.5, 0.6, 0.8}, finishesAt));
        }
    }

    void aSearchIsTunedOnSomeLayoutsAndScoredOnOthers() {
        const RunTable runs = StudyReader(sweepInto(folder_ / "search.tiltlab", R"(stages = ['generated']
            set = { stage.length = 1, max_frames = 20 }
            sweep.stage.layout = [1, 2, 3]
            [[agent]]
            kind = 'blend'
            search = { between.w1 = [0, 1], budget = 20, minimize = 'closest', fresh_repeats = 2, fresh_sweep.stage.layout = [8, 9] })"))
                                  .runs();
        std::map<double, std::multiset<double>> layouts;
        std::map<double, std::set<double>> weights;
        for (const Row row : runs.allRows()) {
            const double trial = std::isnan(runs["trial"][row]) ? 0 : runs["trial"][row];
            layouts[trial].insert(runs["stage.layout"][row]);
            weights[trial].insert(runs["w1"][row]);
        }
        QCOMPARE(layouts.size(), 7);
        for (const auto& [trial, own] : layouts) {
            QCOMPARE(own,
                     trial == 0 ? (std::multiset<double>{8, 8, 9, 9}) : (std::multiset<double>{1, 2, 3}));
            QCOMPARE(weights[trial].size(), 1);
        }
    }
};

TILTLAB_TEST(VariablesTest)

} // namespace variables_test

#include "variables_test.moc"
