#include "ui/models/open_study.h"

#include "ui/base/strings.h"

#include <QDateTime>
#include <QFileInfo>

namespace tiltlab::ui {

StudyWriter& SharedWriter::hold() {
    const std::scoped_lock turn(mutex_);
    held_ = std::make_unique<StudyWriter>(path_);
    return *held_;
}

void SharedWriter::release() {
    const std::scoped_lock turn(mutex_);
    held_.reset();
}

void SharedWriter::change(const std::function<void(StudyWriter&)>& write) {
    const std::scoped_lock turn(mutex_);
    if (held_) {
        write(*held_);
    } else {
        StudyWriter brief(path_);
        write(brief);
    }
}

StudyContents StudyContents::read(const Path& path) {
    const StudyReader study(path);
    return {std::filesystem::canonical(path), std::make_shared<RunTable>(study.runs()), study.notebook(),
            study.figures(), study.titles()};
}

OpenStudy::OpenStudy(StudyContents contents, const Worlds& worlds)
    : contents_(std::move(contents)),
      writable_(isWritable(path()) && isWritable(path().parent_path())),
      replayer_(std::make_shared<Replayer>(worlds)),
      writer_(std::make_shared<SharedWriter>(path())) {
    changes_.setMaxThreadCount(1);
    retrying_.setSingleShot(true);
    connect(&retrying_, &QTimer::timeout, this, &OpenStudy::writeNotesInTurn);
    connect(&reading_, &Job::failed, this, [this](const QString& message) {
        polling_.stop();
        emit failed(message);
    });
    connect(&checking_, &Job::failed, this, &OpenStudy::reportCheck);
    check();
    // The sweep may be this window's or a command's.
    connect(&polling_, &QTimer::timeout, this, &OpenStudy::poll);
    if (!complete()) {
        polling_.start(400);
    }
}

QString OpenStudy::name() const {
    return qs(path().stem().string());
}

void OpenStudy::changeNotebook(const Notebook& added, const Notebook& removed) {
    contents_.notebook.remove(removed);
    contents_.notebook.add(added);
    ++notebookEdition_;
    {
        const std::scoped_lock turn(unstoredMutex_);
        unstored_.emplace_back(added, removed);
    }
    writeNotesInTurn();
    emit notesChanged();
}

QString OpenStudy::writeNotes() {
    std::unique_lock turn(unstoredMutex_);
    try {
        while (!unstored_.empty()) {
            const auto change = unstored_.front();
            turn.unlock();
            writer_->change([&](StudyWriter& study) { study.changeNotebook(change.first, change.second); });
            turn.lock();
            unstored_.pop_front();
        }
        return {};
    } catch (const std::exception& error) {
        return qs(error.what());
    }
}

void OpenStudy::writeNotesInTurn() {
    inTurn([this] {
        QMetaObject::invokeMethod(this, [this, fault = writeNotes()] {
            const bool isNews = !std::exchange(isRetrying_, !fault.isEmpty());
            if (!fault.isEmpty()) {
                retrying_.start(std::chrono::seconds(1));
            }
            if (!fault.isEmpty() && isNews) {
                emit failed(tr("%1. Stars and notes are kept, and stored as soon as they can be").arg(fault));
            }
        });
    });
}

bool OpenStudy::storeNotes() {
    changes_.waitForDone();
    return writeNotes().isEmpty();
}

void OpenStudy::setFigures(const Names& figures) {
    if (std::exchange(contents_.figures, figures) != figures && writable_) {
        inTurn([=, this, edition = ++figuresEdition_] {
            if (edition == figuresEdition_) { // a drag makes many, and only the last needs writing
                writer_->change([&](StudyWriter& study) { study.setFigures(figures); });
            }
        });
    }
}

void OpenStudy::setTitle(const std::string& subject, const std::string& title) {
    contents_.titles.add({{{subject, title}}});
    if (writable_) {
        inTurn(
            [this, all = titles()] { writer_->change([&](StudyWriter& study) { study.setTitles(all); }); });
    }
}

void OpenStudy::saveAs(const Path& target) {
    inTurn([=, this, notes = notebook(), figures = figures(), titles = titles()] {
        copyStudy(path(), target);
        { // with what could not be written to the original
            StudyWriter copy(target);
            copy.changeNotebook(notes, StudyReader(target).notebook());
            copy.setFigures(figures);
            copy.setTitles(titles);
        }
        QMetaObject::invokeMethod(this, [this, target] { emit savedAs(target); });
    });
}

void OpenStudy::check() {
    if (!checked_ && writes_ == 0) {
        checking_.start(
            [path = path()](const std::stop_token& stop) { return qs(StudyReader(path, stop).alteration()); },
            [this](const QString& fault) { reportCheck(fault); });
    }
}

void OpenStudy::reportCheck(const QString& fault) {
    checked_ = true;
    if (!fault.isEmpty()) {
        emit failed(fault);
    }
}

void OpenStudy::beginWriting() {
    ++writes_;
    checking_.cancel();
}

void OpenStudy::endWriting() {
    --writes_;
    check();
}

void OpenStudy::inTurn(std::function<void()> work) {
    beginWriting();
    changes_.start([this, work = std::move(work)] {
        try {
            work();
        } catch (const std::exception& error) {
            QMetaObject::invokeMethod(this, [this, message = qs(error.what())] { emit failed(message); });
        }
        QMetaObject::invokeMethod(this, &OpenStudy::endWriting);
    });
}

void OpenStudy::poll() {
    qint64 stamp = 0;
    for (const char* suffix : {"", "-wal"}) {
        const QFileInfo file(qs(path().string()) + suffix);
        stamp += file.exists() ? file.lastModified().toMSecsSinceEpoch() + file.size() : 0;
    }
    if (!reading_.busy() && std::exchange(lastStamp_, stamp) != stamp) {
        refresh();
    }
}

void OpenStudy::refresh() {
    const auto catchUp = [path = path(), earlier = table()](const std::stop_token& /*stop*/) {
        auto grown = std::make_shared<RunTable>(*earlier);
        StudyReader(path).readNewRuns(*grown);
        return std::pair(grown, StudyReader(path).notebook());
    };
    std::unique_lock turn(unstoredMutex_);
    const int edition = unstored_.empty() ? notebookEdition_ : -1;
    turn.unlock();
    const auto take = [this, edition](std::pair<std::shared_ptr<const RunTable>, Notebook> read) {
        auto& [grown, stored] = read;
        // A reused run brings its notes. While a change that was made here is not in the file, only theirs
        // are taken.
        const Notebook known = notebook();
        for (const std::int64_t run : stored.runs()) {
            contents_.notebook.add(table()->rowOf({0, run}) ? Notebook() : stored.ofRun(run, run));
        }
        contents_.notebook = edition == notebookEdition_ ? stored : notebook();
        if (notebook() != known) {
            emit notesChanged();
        }
        if (grown->size() > table()->size()) {
            contents_.table = std::move(grown);
            // Each refresh copies the table, so a large one is refreshed less often.
            polling_.setInterval(400 + static_cast<int>(table()->size() / 200));
            if (complete()) {
                polling_.stop();
            }
            emit runsChanged();
        }
    };
    reading_.start(catchUp, take, Job::Earlier::Finishes);
}

} // namespace tiltlab::ui
