// Help, and what the commands say to bad input: one line with the place and the cause, and exit status 2.
#include "core/analysis/json.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace input_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

std::string asOnWindows(const std::string& text) {
    return "\xEF\xBB\xBF" + QByteArray::fromStdString(text).replace("\n", "\r\n").toStdString();
}

} // namespace

class InputTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string study_ = folder_ / "s.tiltlab";
    std::string stage_ = "start = [0, 0, 0.4]\n[[goal]]\nposition = [0, 9, 0.4]\n[[body]]\nup = 'z'\n";

    void checkRefusal(const Names& arguments, const std::string& message) const {
        const Names files = folder_.files();
        const std::string study = bytesOf(study_);
        const Ran ran = execute(programPath(), arguments, {}, folder_.path());
        CHECK_HOLDS(ran.err, message);
        QCOMPARE(ran.status, 2);
        QCOMPARE(std::ranges::count(ran.err, '\n'), 1);
        QCOMPARE(folder_.files(), files);
        QVERIFY(ran.out.empty() && bytesOf(study_) == study);
    }

private slots:
    void initTestCase() {
        sweepInto(study_, weightStudy(0.5));
        folder_.write("floor.obj", bytesOf(sourceFile("stages/plains.obj")));
        folder_.write("no-mesh.toml", stage_ + "mesh = 'gone.obj'");
        folder_.write("nan.obj", "v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n");
        folder_.write("nan-mesh.toml", stage_ + "mesh = 'nan.obj'");
        folder_.write("letter.tiltlab", "Dear supervisor, the study is attached.");
        folder_.write("empty.tiltlab", "");
        folder_.write("cut.tiltlab", bytesOf(study_).substr(0, 20000));
        alter(folder_.write("newer.tiltlab", bytesOf(study_)), "PRAGMA user_version = 99");
    }

    void everyCommandHasHelpWithAnExample() {
        const QString commands =
            QString::fromStdString(outputOf({"--help"})).section("Commands:", 1).section("\n\n", 0, 0);
        int count = 0;
        for (const auto& match : QRegularExpression("\n  (\\w+)").globalMatch(commands)) {
            const std::string command = match.captured(1).toStdString();
            CHECK_HOLDS(outputOf({command, "--help"}), "Example:\n  tiltlab " + command + " ");
            ++count;
        }
        QVERIFY(count >= 9);
        QVERIFY(outputOf({"--version"}).starts_with("tiltlab 0."));
    }

    void infoAndListSayWhatThereIs() {
        QCOMPARE(Json::parse(outputOf({"info", study_, "--json"})).at("runs").get<int>(), 24);
        QCOMPARE(Json::parse(outputOf({"info", "diamond", "--json"})).at("goals").at(0).at("position").dump(),
                 "[0,41.5,0.4]");
        QCOMPARE(outputOf({"info", study_, "--experiment"}), weightStudy(0.5));
        QCOMPARE(Json::parse(outputOf({"list", "stages", "--json"})).size(), builtInStages().size());
        CHECK_HOLDS(outputOf({"list", "parameters"}), "probe_radius");
    }

    void aFaultyExperiment_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("message");
        QTest::newRow("misspelt key") << "lable = 'x'" << "unknown key 'lable'; did you mean 'label'?";
        QTest::newRow("misspelt parameter")
            << "set.tlit = 0.2" << "unknown parameter 'tlit'; did you mean 'tilt'?";
        QTest::newRow("out of range") << "set.tilt = 1.5" << "tilt must be a number from 0 to 1, not 1.5";
        QTest::newRow("NaN") << "sweep.tilt = [0.1, nan]" << "tilt must be a number from 0 to 1, not nan";
        QTest::newRow("text") << "set.tilt = '0.5'" << "tilt must be a number";
        QTest::newRow("step") << "simplex = { of = ['w1', 'w2', 'w3'], step = 0.03 }" << "divide 1";
        QTest::newRow("zero step") << "sweep.tilt = { from = 0, to = 1, step = 0 }"
                                   << "the range of tilt has a step of zero";
        QTest::newRow("huge simplex")
            << "simplex = { of = ['w1', 'w2', 'w3'], step = 0.00001 }" << "limit of 10,000,000 runs";
        QTest::newRow("huge range") << "sweep.tilt = { from = 0, to = 1, step = 1e-12 }"
                                    << "limit of 10,000,000 runs";
        QTest::newRow("decimal comma") << "set.tilt = 0,5" << "";
    }

    void aFaultyExperiment() {
        QFETCH(const QString, line);
        QFETCH(const QString, message);
        folder_.write("e.toml",
                      "stages = ['plains']\n[[agent]]\nkind = 'blend'\n" + line.toStdString() + "\n");
        checkRefusal({"sweep", "e.toml", "-o", "new.tiltlab"}, "tiltlab: e.toml:4: ");
        checkRefusal({"sweep", "e.toml", "-o", "s.tiltlab", "--force"}, message.toStdString());
    }

    void aFaultyCommand_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("run no-mesh.toml --agent straight") << "no-mesh.toml:6: cannot read 'gone.obj'";
        QTest::newRow("run nan-mesh.toml --agent straight")
            << "nan-mesh.toml:6: cannot use the mesh 'nan.obj'";
        QTest::newRow("run daimond --agent straight") << "did you mean 'diamond'?";
        QTest::newRow("run plains --agent blnd") << "did you mean 'blend'?";
        QTest::newRow("run plains --agent blend --set tilt=nan") << "tilt must be a number from 0 to 1";
        QTest::newRow("export letter.tiltlab") << "letter.tiltlab: this is not a Tiltlab study";
        QTest::newRow("summary empty.tiltlab") << "empty.tiltlab: this is not a Tiltlab study";
        QTest::newRow("export cut.tiltlab") << "cut.tiltlab: the study is damaged";
        QTest::newRow("export gone.tiltlab") << "cannot read 'gone.tiltlab'";
        QTest::newRow("sweep newer.tiltlab") << "format 99, from a newer Tiltlab";
        QTest::newRow("sweep three-heuristics -o s.tiltlab") << "this is a study of another experiment";
        QTest::newRow("sweep three-heuristics -o letter.tiltlab") << "--force";
        QTest::newRow("sweep three-heuristics -o no/such.tiltlab") << "cannot write 'no/such.tiltlab'";
        QTest::newRow("sweep three-heuristics --treads 2") << "did you mean '--threads'?";
        QTest::newRow("export s.tiltlab -o s.tiltlab") << "will not be overwritten";
        QTest::newRow("run plains --agent straight --trace no-mesh.toml") << "will not be overwritten";
        QTest::newRow("plot s.tiltlab -o f.pdf --data f.pdf") << "a file each";
        QTest::newRow("plot s.tiltlab --kind line --x w1 --pin w2=0.3 -o f.pdf") << "no run has w2 = 0.3";
        QTest::newRow("export s.tiltlab -o newer.tiltlab") << "will not be overwritten";
        QTest::newRow("export s.tiltlab --where stage=dimond") << "did you mean 'diamond'?";
        QTest::newRow("replay s.tiltlab 25 --trace t.csv") << "run 25";
        QTest::newRow("plot s.tiltlab --metric frams -o f.pdf") << "did you mean 'frames'?";
        QTest::newRow("plot s.tiltlab -o f.jpg") << "must end in .pdf, .svg or .png";
        QTest::newRow("s.tiltlab newer.tiltlab") << "there is no display";
    }

    void aFaultyCommand() {
        QFETCH(const QString, message);
        Names arguments;
        std::ranges::transform(QString(QTest::currentDataTag()).split(' '), std::back_inserter(arguments),
                               &QString::toStdString);
        checkRefusal(arguments, message.toStdString());
    }

    void aStartOverNothingGetsAWarning() {
        std::string text = stage_ + "mesh = 'floor.obj'";
        QCOMPARE(test::tiltlab({"run", folder_.write("air.toml", text), "--agent", "straight"}).err, "");
        const Ran ran = test::tiltlab(
            {"run", folder_.write("air.toml", text.replace(9, 1, "50")), "--agent", "straight"});
        QCOMPARE(ran.status, 0);
        CHECK_HOLDS(ran.err, "air.toml:1: there is no ground under the start");
        CHECK_HOLDS(ran.out, "fall_out");
    }

    void filesSavedOnWindowsGiveTheSameRun() {
        const Folder folder;
        const std::string mesh = bytesOf(sourceFile("stages/plains.obj"));
        folder.write("plains.obj", asOnWindows(mesh.substr(mesh.find("\nv ") + 1)));
        const std::string stage =
            folder.write("plains.toml", asOnWindows(bytesOf(sourceFile("stages/plains.toml"))));
        QCOMPARE(outputOf({"run", stage, "--agent", "blend"}),
                 outputOf({"run", "plains", "--agent", "blend"}));
    }

    void accentsAndLocalesChangeNothing_data() {
        QTest::addColumn<QString>("characters");
        QTest::newRow("de_DE") << "UTF-8";
        QTest::newRow("tr_TR") << "ISO-8859-9"; // where I is not the capital of i
        QTest::newRow("C") << "ANSI_X3.4-1968";
    }

    void accentsAndLocalesChangeNothing() {
        QFETCH(const QString, characters);
        const Folder folder;
        execute("localedef", {"-i", QTest::currentDataTag(), "-f", characters.toStdString(), folder / "own"});
        const Environment abroad{{"LC_ALL", "own"}, {"LOCPATH", folder.path()}};
        QCOMPARE(execute("locale", {"charmap"}, abroad).out, characters.toStdString() + "\n");

        const auto experiment = [](const char* stage, const char* one) {
            return fmt::format("stages = [{{ file = '{}', label = 'île' }}]\n[[agent]]\nkind = 'blend'\n"
                               "label = 'mélange à trois'\nset.max_frames = 99\nsweep.tilt = [0.25, {}]\n",
                               stage, one);
        };
        const std::string clean =
            outputOf({"export", sweepInto(folder / "s.tiltlab", experiment("plains", "1.0"))});

        folder.write("für Zoë/plains.obj", bytesOf(sourceFile("stages/plains.obj")));
        folder.write("für Zoë/é 1.toml", asOnWindows(bytesOf(sourceFile("stages/plains.toml"))));
        const std::string name = folder / "für Zoë/étude 2";
        outputOf({"sweep", folder.write("für Zoë/ü.toml", asOnWindows(experiment("é 1.toml", "1"))), "-o",
                  name + ".tiltlab"},
                 abroad);
        QCOMPARE(outputOf({"export", name + ".tiltlab"}, abroad), clean);

        outputOf({"import", folder.write("für Zoë/ü.csv", asOnWindows(clean)), "-o", name + "b.tiltlab"},
                 abroad);
        QCOMPARE(outputOf({"export", name + "b.tiltlab"}, abroad), clean);

        outputOf({"plot", name + ".tiltlab", "--kind", "line", "--title", "Zoë", "-o", name + ".svg"},
                 abroad);
        CHECK_HOLDS(bytesOf(name + ".svg"), "Zoë");
    }
};

TILTLAB_TEST(InputTest)

} // namespace input_test

#include "input_test.moc"
