// The one writer that a study can have at a time.
#pragma once

#include "core/base/system.h"
#include "core/experiment/plan.h"
#include "core/study/format.h"
#include "core/study/run_table.h"
#include "core/study/shard.h"
#include "core/study/track_codec.h"

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace SQLite {
class Database;
}

namespace tiltlab {

class StudyReader;

/// Each change is one transaction. Any thread may call; they take turns on the one connection.
class StudyWriter {
public:
    /// Opens an existing study. Throws when another writer has it.
    explicit StudyWriter(const Path& path);
    /// Makes a study without runs, which appears whole or not at all, in place of any file there.
    StudyWriter(const Path& path, const Plan& plan, std::optional<Shard> shard = {});
    ~StudyWriter();

    const Path& path() const { return path_; }

    bool isShard() const { return isShard_; }

    /// From the first call until `finish`, the study has a write-ahead log, so that readers and the writer
    /// never wait for each other. A shard has none, nor has a study on a network file system, since a log
    /// needs all its users on one host.
    void append(std::span<const RunRecord> records);
    /// Makes the study one file again. Returns a warning if a reader prevents that; no run is lost.
    std::string finish();

    void changeNotebook(const Notebook& added, const Notebook& removed = {});
    /// It raises a study of format 1 to format 2.
    void setFigures(const Names& descriptions);
    void setTitles(const Titles& titles);

private:
    void startLog();
    void refuseIfMoved() const;
    template <class Write>
    void transact(Write write);

    Path path_;
    std::unique_ptr<FileLock> lock_;
    std::mutex mutex_;
    std::unique_ptr<SQLite::Database> database_;
    Names columns_;
    bool isShard_ = false;
    bool mayLog_ = false;
    bool logging_ = false;
};

/// Makes a study of runs that were not simulated here, whole or not at all, in place of any file there. The
/// table has its hashes.
void writeImportedStudy(const Path& path, const RunTable& table, const std::string& source);

struct StudyExtras {
    Notebook notebook;
    Names figures;
    Titles titles;
};
using AddRun = std::function<void(const RunRecord&)>;

/// Makes a study of the model's experiment and build, with what `fill` gives it, whole or not at all.
void writeStudyLike(const StudyReader& model, const Path& path,
                    const std::function<void(const AddRun&, StudyExtras&)>& fill);

/// Copies a study, even one that is being swept, to one file, in place of any that is there.
void copyStudy(const Path& from, const Path& to);

} // namespace tiltlab
