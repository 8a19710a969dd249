// Stars and notes, in format 2 and in studies of format 1.
#include "core/study/study_reader.h"
#include "core/study/study_writer.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace notebook_test {

using namespace tiltlab;
using namespace tiltlab::test;

class NotebookTest : public QObject {
    Q_OBJECT

    Folder folder_;

    std::string oldStudy() const {
        const std::string study =
            folder_.write("old.tiltlab", bytesOf(sourceFile("tests/data/format-1/rolling.tiltlab")));
        alter(study, "INSERT OR REPLACE INTO notes VALUES (1, 1, 'from before')");
        return study;
    }

private slots:
    void aNoteKeepsAllItsParts() {
        const std::string study = sweepInto(folder_ / "s.tiltlab", weightStudy(0.5));
        const Notebook written{{2},
                               {{"on the study", 0, {}, 0, "Ada", 10},
                                {"two\nlines", 2, 0, 0, "Bob", 20},
                                {"on a figure", 0, {}, 3, "", 30}}};
        StudyWriter(study).changeNotebook(written);
        QVERIFY(StudyReader(study).notebook() == written);
        QCOMPARE(StudyReader(study).provenance().format, 2);
        StudyWriter(study).changeNotebook({}, {{2}, {written.notes[1]}});
        QVERIFY((StudyReader(study).notebook() == Notebook{{}, {written.notes[0], written.notes[2]}}));
        QCOMPARE(StudyReader(study).alteration(), "");
    }

    void readingFormat1NeverChangesIt() {
        const std::string study = oldStudy();
        const std::string before = bytesOf(study);
        CHECK_HOLDS(outputOf({"note", study}), "run 1: from before");
        outputOf({"share", study, "-o", folder_ / "old.html"});
        outputOf({"report", study, "-o", folder_ / "old.pdf"});
        CHECK_HOLDS(bytesOf(folder_ / "old.html"), "from before");
        QVERIFY(bytesOf(study) == before);
    }

    void aSignedNoteRaisesFormat1AndLosesNothing() {
        const std::string study = oldStudy();
        const std::string runs = outputOf({"export", study});
        Notebook expected = StudyReader(study).notebook();
        StudyWriter(study).changeNotebook({{2}});
        QCOMPARE(StudyReader(study).provenance().format, 1);
        const Notebook added{{2}, {{"new", 1, 5, 0, "Ada", 10}}};
        StudyWriter(study).changeNotebook(added);
        expected.add(added);
        QCOMPARE(StudyReader(study).provenance().format, 2);
        QVERIFY(StudyReader(study).notebook() == expected);
        QCOMPARE(outputOf({"export", study}), runs);
        outputOf({"verify", study});
    }

    void aNoteOnNothingIsRefused() {
        const std::string study = oldStudy();
        CHECK_HOLDS(test::tiltlab({"note", study, "x", "--run", "99999"}).err, "99999");
        CHECK_HOLDS(test::tiltlab({"note", study, "x", "--frame", "3"}).err, "--run");
        CHECK_HOLDS(test::tiltlab({"note", study, "x", "--figure", "40"}).err, "plot --save");
    }
};

TILTLAB_TEST(NotebookTest)

} // namespace notebook_test

#include "notebook_test.moc"
