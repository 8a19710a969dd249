// A study that the window has open: its runs in memory, kept up with its file, and what users add to it.
#pragma once

#include "core/study/replay.h"
#include "core/study/study_writer.h"
#include "ui/base/job.h"

#include <QThreadPool>
#include <QTimer>
#include <map>
#include <memory>
#include <mutex>

namespace tiltlab::ui {

/// Gives a sweep, stars and notes their turns at the one writer that a study can have. Any thread may call.
class SharedWriter {
public:
    explicit SharedWriter(Path path) : path_(std::move(path)) {}

    /// Keeps the writer until `release`, for a sweep.
    StudyWriter& hold();
    void release();
    /// While nothing holds it, the study is locked for this change alone, so commands can still resume it.
    void change(const std::function<void(StudyWriter&)>& write);

private:
    Path path_;
    std::mutex mutex_;
    std::unique_ptr<StudyWriter> held_;
};

struct StudyContents {
    Path path;
    std::shared_ptr<const RunTable> table;
    Notebook notebook;
    Names figures;
    Titles titles;

    /// Slow. Throws when the file is no study.
    static StudyContents read(const Path& path);
};

class OpenStudy : public QObject {
    Q_OBJECT

public:
    OpenStudy(StudyContents contents, const Worlds& worlds);

    const Path& path() const { return contents_.path; }
    QString name() const;
    const std::shared_ptr<const RunTable>& table() const { return contents_.table; }
    bool complete() const { return table()->size() == table()->schema().plannedRuns(); }
    bool writable() const { return writable_; }
    const std::shared_ptr<Replayer>& replayer() const { return replayer_; }
    const std::shared_ptr<SharedWriter>& writer() const { return writer_; }

    const Notebook& notebook() const { return contents_.notebook; }
    /// While the study cannot be written, as during a command's sweep, this says so once, and keeps trying.
    void changeNotebook(const Notebook& added, const Notebook& removed = {});
    /// Waits for all changes, and tries those that failed once more. Returns whether every note is stored.
    bool storeNotes();
    const Names& figures() const { return contents_.figures; }
    /// In a read-only study they last only while it is open.
    void setFigures(const Names& figures);

    const Titles& titles() const { return contents_.titles; }
    /// An empty title takes the given one away. In a read-only study it lasts only while that is open.
    void setTitle(const std::string& subject, const std::string& title);
    /// Copies the study, after all earlier changes.
    void saveAs(const Path& target);
    /// Reads the runs that the file has gained.
    void refresh();
    /// The check for damage reads all of the file, and in a large one would keep a writer waiting too long.
    /// So between these two it rests, and then starts again.
    void beginWriting();
    void endWriting();

signals:
    void runsChanged();
    void notesChanged();
    void savedAs(const tiltlab::Path& target);
    void failed(const QString& message);

private:
    void check();
    void reportCheck(const QString& fault);
    void inTurn(std::function<void()> work);
    void poll();
    /// On any thread. Returns why it failed, or nothing.
    QString writeNotes();
    void writeNotesInTurn();

    StudyContents contents_;
    bool writable_;
    std::shared_ptr<Replayer> replayer_;
    std::shared_ptr<SharedWriter> writer_;
    Job reading_;
    Job checking_;
    bool checked_ = false;
    int writes_ = 0; ///< under way
    std::mutex unstoredMutex_;
    std::deque<std::pair<Notebook, Notebook>> unstored_; ///< what each change adds and removes
    int notebookEdition_ = 0;
    bool isRetrying_ = false;
    QTimer retrying_;
    QTimer polling_;
    qint64 lastStamp_ = 0;
    std::atomic<int> figuresEdition_ = 0;
    QThreadPool changes_; ///< last, since its end waits for changes that use the rest
};

} // namespace tiltlab::ui
