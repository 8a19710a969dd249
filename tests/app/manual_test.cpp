// The manual's commands work, its links lead somewhere, and its reference is the program's.
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace manual_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

/// As it stands, but that sweeps are cut short, and benchmarks only found. tests/cluster/slurm.sh unpacks the
/// archive and submits in earnest.
QString shortened(QString line) {
    line.replace(QRegularExpression("^\\./run\\.sh "), "tiltlab ").remove(QRegularExpression(" +#.*"));
    if (line.startsWith("tiltlab sweep") && line.contains(" -o ")) {
        line.remove(QRegularExpression(" --repeats \\d+"));
        return line + (line.contains(QRegularExpression("tactics|crossed"))
                           ? " --repeats 2"
                           : " --repeats 2 --set max_frames=20");
    }
    if (const auto benchmark = QRegularExpression("build/tests/(\\w+)").match(line); benchmark.hasMatch()) {
        return QString("test -f '%1/%2.cpp'")
            .arg(sourceFile("tests/benchmarks").c_str(), benchmark.captured(1));
    }
    if (line.startsWith("tiltlab submit")) {
        return line.contains("--shards") ? line + " --dry-run" : "";
    }
    return line.startsWith("tiltlab ") ? line.replace(QRegularExpression("--repeats \\d+"), "--repeats 10")
                                       : "";
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

    Folder shared_;

    static QString textOfPage() {
        QFETCH(QString, page);
        return QString::fromStdString(bytesOf(sourceFile(page.toStdString())));
    }

    static void listPages() {
        QTest::addColumn<QString>("page");
        QStringList pages{"README.md", "CONTRIBUTING.md"};
        for (const auto& entry : std::filesystem::directory_iterator(sourceFile("docs"))) {
            pages += entry.is_directory() ? QStringList()
                                          : QStringList(QString("docs/") + entry.path().filename().c_str());
        }
        std::ranges::for_each(pages, [](const QString& page) { QTest::newRow(qPrintable(page)) << page; });
    }

private slots:
    void initTestCase() { sweepInto(shared_ / "study.tiltlab", weightStudy(0.1)); }

    void everyCommandRuns_data() { listPages(); }
    void everyCommandRuns() {
        const QString text = textOfPage().replace("\\\n", "");
        const Folder folder;
        if (!text.contains("-o study.tiltlab")) {
            folder.write("study.tiltlab", bytesOf(shared_ / "study.tiltlab"));
        }
        folder.write(
            "results.csv",
            "level,w1,w2,w3,closest,termination,total_distance,time,completed\na,1,0,0,1,1,9,60,1\n");
        const Environment path{
            {"PATH", Path(programPath()).parent_path().string() + ":" + qgetenv("PATH").toStdString()}};
        for (const auto& block :
             QRegularExpression("```(\\w+)\\n(.*?)```", QRegularExpression::DotMatchesEverythingOption)
                 .globalMatch(text)) {
            if (block.captured(1) != "sh") {
                folder.write("mine." + block.captured(1).toStdString(), block.captured(2).toStdString());
                continue;
            }
            for (const QString& line : block.captured(2).split('\n')) {
                const Ran ran =
                    execute("sh", {"-c", shortened(line.trimmed()).toStdString()}, path, folder.path());
                QVERIFY2(ran.status == 0, (line.toStdString() + "\n" + ran.err).c_str());
            }
        }
    }

    void everyLinkLeadsSomewhere_data() { listPages(); }
    void everyLinkLeadsSomewhere() {
        QFETCH(QString, page);
        const QString text = textOfPage();
        for (const auto& link : QRegularExpression(R"(\]\(([^):#]+)(?:#([\w-]+))?\))").globalMatch(text)) {
            const Path target = sourceFile(page.toStdString()).parent_path() / link.captured(1).toStdString();
            QVERIFY2(std::filesystem::exists(target), target.c_str());
            if (link.hasCaptured(2)) {
                CHECK_HOLDS(QString::fromStdString(bytesOf(target)).toLower().remove('?').toStdString(),
                            "# " + link.captured(2).replace('-', ' ').toStdString() + "\n");
            }
        }
    }

    /// CONTRIBUTING.md says how to bring it up to date.
    void theReferenceIsWhatTheProgramLists() {
        const std::string reference = bytesOf(sourceFile("docs/reference.md"));
        for (const char* list : {"parameters", "metrics"}) {
            QVERIFY2(reference.find(outputOf({"list", list, "--format", "markdown"})) != std::string::npos,
                     list);
        }
    }
};

TILTLAB_TEST(ManualTest)

} // namespace manual_test

#include "manual_test.moc"
