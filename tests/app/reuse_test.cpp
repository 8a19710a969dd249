// `sweep --reuse`: a study that grows is the study that a fresh sweep makes.
#include "core/study/changes.h"
#include "core/study/study_writer.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace reuse_test {

using namespace tiltlab;
using namespace tiltlab::test;

class ReuseTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string old_ = folder_ / "old.tiltlab";
    std::string grown_ = folder_ / "grown.tiltlab";
    std::string mesh_ = "v -9 0 -30\nv 9 0 -30\nv 9 0 9\nv -9 0 9\nf 1 4 3 2\n";
    std::string script_ =
        "local k = parameter { name = 'k', default = 1 }\nfunction control() return vec(0, k) end\n";
    std::string head_ =
        "stages = ['floor.toml']\nrepeats = 2\nset = { start_jitter = 0.2, max_frames = 40 }\n";
    std::string agent_ = "[[agent]]\nkind = 'script'\nfile = 'go.lua'\n";

    /// Sweeps with and without reuse, and returns what the first prints. Throws unless the two are one.
    Ran grow(const std::string& experiment, const Names& earlier) const {
        const std::string file = folder_.write("new.toml", experiment);
        Names arguments{"sweep", file, "--force", "--quiet", "-o", grown_, "--reuse"};
        arguments.insert(arguments.end(), earlier.begin(), earlier.end());
        Ran ran = test::tiltlab(arguments);
        outputOf({"sweep", file, "--force", "-o", folder_ / "fresh.tiltlab"});
        outputOf({"verify", grown_});
        if (outputOf({"export", grown_}) != outputOf({"export", folder_ / "fresh.tiltlab"})) {
            throw std::runtime_error("the grown study is not the fresh one");
        }
        return ran;
    }

private slots:
    void init() {
        folder_.write("floor.obj", mesh_);
        folder_.write("go.lua", script_);
        folder_.write("floor.toml",
                      "start = [0, 0, 0.4]\nvariable.far = { default = 20 }\n[[goal]]\nposition = [0, 'far', "
                      "0.4]\n[[body]]\nmesh = 'floor.obj'\n");
        outputOf(
            {"sweep",
             folder_.write("old.toml", "measures = ['safety']\n" + head_ + agent_ + "sweep.k = [0.5, 1]"),
             "--force", "-o", old_});
    }

    void moreRepeatsValuesStagesAndAgentsAreAllThatIsSimulated() {
        const Ran ran = grow("stages = ['plains', 'floor.toml']\nrepeats = 3\nmeasures = ['safety']\nset = { "
                             "start_jitter = 0.2, max_frames = 40, tilt = 0.5 }\n"
                             "sweep.stage.far = [10, 20]\n[[agent]]\nkind = 'straight'\n" +
                                 agent_ + "label = 'renamed'\nsweep.k = [1, 0.75, 0.5]",
                             {old_});
        CHECK_HOLDS(ran.out, "36 runs in");
        CHECK_HOLDS(ran.out, "\n4 runs reused");
        const std::string changes = joined(changesBetween(StudyReader(old_), StudyReader(grown_)), "; ");
        QCOMPARE(changes, "adds the stage plains; adds the agent straight; adds the agent renamed; repeats 2 "
                          "→ 3; tilt = 0.5; stage.far = [10, 20]; drops the agent script");
    }

    void fewerMeasuresAndNoTracksCanStillReuse() {
        CHECK_HOLDS(grow("tracks = false\n" + head_ + agent_, {old_}).out, "\n2 runs reused");
        std::filesystem::rename(grown_, old_);
        CHECK_HOLDS(grow(head_ + agent_, {old_}).err, "keeps no tracks");
        CHECK_HOLDS(grow("tracks = false\nmeasures = ['safety']\n" + head_ + agent_, {old_}).err,
                    "not watched by the measure 'safety'");
    }

    void nothingIsReusedOfAChangedMeshScriptSeedOrValue() {
        const auto reused = [&](const std::string& more) { return grow(more + head_ + agent_, {old_}).out; };
        CHECK_HOLDS(reused("seed = 2\n"), "\n0 runs reused");
        CHECK_HOLDS(reused("sweep.gravity = [9.8]\n"), "\n0 runs reused");
        folder_.write("go.lua", script_ + "-- changed\n");
        CHECK_HOLDS(reused(""), "\n0 runs reused");
        folder_.write("go.lua", script_);
        folder_.write("floor.obj", mesh_ + "\n");
        CHECK_HOLDS(reused(""), "\n0 runs reused");
    }

    void nothingIsReusedOfAnotherVersionOrAnAlteredStudy() {
        const std::string copy = folder_ / "copy.tiltlab";
        for (const auto& [change, why] : std::map<std::string, std::string>{
                 {"UPDATE about SET value = '1' WHERE key = 'simulation_version'", "simulation version 1"},
                 {"UPDATE results SET c11 = 5", "damaged or was altered"},
                 {"UPDATE about SET value = 'Bullet 9' WHERE key = 'engine'", "Bullet 9"}}) {
            copyStudy(old_, copy);
            alter(copy, change);
            const Ran ran = grow(head_ + agent_, {copy});
            CHECK_HOLDS(ran.out, "\n0 runs reused");
            CHECK_HOLDS(ran.err, why);
        }
    }

    void starsAndNotesComeAlongFromEveryStudy() {
        const std::string second = folder_ / "second.tiltlab";
        copyStudy(old_, second);
        StudyWriter(old_).changeNotebook({{4}, {{"look", 4}}});
        StudyWriter(second).changeNotebook({.notes = {{"again", 4, 7, 0, "Ada", 99}}});
        grow(head_ + agent_, {old_, second});
        QVERIFY(StudyReader(grown_).notebook() ==
                (Notebook{{2}, {{"look", 2}, {"again", 2, 7, 0, "Ada", 99}}}));
    }

    void aSearchWithMoreBudgetGoesOnFromItsKnownTrials() {
        const std::string search =
            head_ + agent_ +
            "search = { between.k = [0, 1], minimize = 'closest', fresh_repeats = 1, budget = ";
        outputOf({"sweep", folder_.write("old.toml", search + "10 }"), "--force", "-o", old_});
        CHECK_HOLDS(grow(search + "30 }", {old_}).out, "\n10 runs reused");
    }

    void aDryRunCountsThemAndTheOldStudyIsNeverReplaced() {
        const std::string file = folder_.write("new.toml", head_ + agent_);
        CHECK_HOLDS(outputOf({"sweep", file, "--dry-run", "--reuse", old_}), "2 can be reused");
        QCOMPARE(test::tiltlab({"sweep", file, "--force", "-o", old_, "--reuse", old_}).status, 2);
        QCOMPARE(test::tiltlab({"sweep", file, "-o", folder_ / "none.tiltlab", "--reuse", file}).status, 2);
        QVERIFY(!std::filesystem::exists(folder_ / "none.tiltlab"));
    }
};

TILTLAB_TEST(ReuseTest)

} // namespace reuse_test

#include "reuse_test.moc"
