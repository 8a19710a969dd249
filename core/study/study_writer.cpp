#include "core/study/study_writer.h"

#include "core/base/hash.h"
#include "core/base/version.h"
#include "core/experiment/experiment_file.h"
#include "core/study/checksum.h"
#include "core/study/connection.h"
#include "core/study/fit.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <sqlite3.h>

#include <chrono>
#include <thread>

namespace tiltlab {
namespace {

// Runs are kept in the order of their arrival, which fills every page, and lets a reader ask for the new
// ones.
constexpr const char* tables = R"(
    CREATE TABLE about (key TEXT PRIMARY KEY, value NOT NULL);
    CREATE TABLE files (stage TEXT NOT NULL, path TEXT NOT NULL, is_entry INTEGER NOT NULL, bytes BLOB NOT NULL,
                        PRIMARY KEY (stage, path));
    CREATE TABLE results (arrival INTEGER PRIMARY KEY, {}, UNIQUE (c0));
    CREATE TABLE tracks (arrival INTEGER NOT NULL, position INTEGER NOT NULL, name TEXT NOT NULL,
                         last_frame INTEGER NOT NULL, points BLOB NOT NULL, PRIMARY KEY (arrival, position));
    CREATE TABLE notes (run INTEGER PRIMARY KEY, starred INTEGER NOT NULL, text TEXT NOT NULL);
    CREATE TABLE figures (position INTEGER PRIMARY KEY, description TEXT NOT NULL);
    CREATE VIEW runs AS SELECT {} FROM results ORDER BY c0;
)";

Path resolved(const Path& study) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(study));
}

/// SQLite's own locks last only for a transaction, so a side file keeps a second writer out.
std::unique_ptr<FileLock> lockStudy(const Path& study) {
    std::unique_ptr<FileLock> lock;
    try {
        lock = std::make_unique<FileLock>(resolved(study) += ".lock");
    } catch (const std::system_error& error) {
        const bool hasNoLocks = error.code() == std::errc::no_lock_available ||
                                error.code() == std::errc::function_not_supported ||
                                error.code() == std::errc::not_supported;
        throw InputError(fmt::format(
            "cannot write '{}': {}", study.string(),
            hasNoLocks ? "its file system has no locks, which a study needs; choose a folder on another"
                       : error.code().message()));
    }
    if (!lock->held()) {
        throw InputError({study.string()}, "another sweep or window is writing this study");
    }
    return lock;
}

/// An earlier study's log would be played into the new one.
void replaceStudy(const Path& study, PendingFile& replacement) {
    for (const char* suffix : {"-wal", "-shm", "-journal"}) {
        std::filesystem::remove(resolved(study) += suffix);
    }
    replacement.commit();
}

const char* sqlType(ValueType type) {
    if (type == ValueType::Text) {
        return "TEXT";
    }
    return type == ValueType::Number ? "REAL" : "INTEGER";
}

void createTables(SQLite::Database& database, const Schema& schema) {
    Names stored;
    Names shown;
    for (const Column& declared : schema.columns) {
        const std::string name = storedName(stored.size());
        stored.push_back(fmt::format("{} {}", name, sqlType(declared.type)));
        shown.push_back(
            fmt::format("{} AS \"{}\"", name, boost::replace_all_copy(declared.name, "\"", "\"\"")));
    }
    database.exec(fmt::format("PRAGMA application_id = {}", studyApplicationId));
    database.exec(fmt::format(tables, joined(stored), joined(shown)));
    raiseFormat(database);
}

void bindBytes(SQLite::Statement& statement, int index, const std::string& bytes) {
    statement.bindNoCopy(index, bytes.data(), static_cast<int>(bytes.size()));
}

void bindValue(SQLite::Statement& statement, int index, const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        statement.bind(index, *number);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
        statement.bindNoCopy(index, *text);
    } else if (const auto* flag = std::get_if<bool>(&value)) {
        statement.bind(index, *flag ? 1 : 0);
    } else {
        statement.bind(index);
    }
}

void execute(SQLite::Statement& statement) {
    statement.exec();
    statement.reset();
}

void writeFacts(SQLite::Database& database, const FileMap& about) {
    SQLite::Statement addFact(database, "INSERT OR REPLACE INTO about VALUES (?, ?)");
    for (const auto& [key, value] : about) {
        addFact.bind(1, key);
        addFact.bind(2, value);
        execute(addFact);
    }
}

std::string insertRun(std::size_t columns) {
    return fmt::format("INSERT INTO results VALUES (NULL, {})", joined(Names(columns, "?")));
}

void addRow(SQLite::Statement& insert, const std::vector<Value>& row) {
    for (int index = 1; const Value& value : row) {
        bindValue(insert, index++, value);
    }
    execute(insert);
}

void writeFiles(SQLite::Database& database, const std::string& stage, const StageFiles& source) {
    SQLite::Statement addFile(database, "INSERT INTO files VALUES (?, ?, ?, ?)");
    for (const auto& [path, bytes] : source.files) {
        addFile.bind(1, stage);
        addFile.bind(2, path);
        addFile.bind(3, path == source.entry ? 1 : 0);
        bindBytes(addFile, 4, bytes);
        execute(addFile);
    }
}

/// An image that several stages use is stored once. A study without any lacks these tables.
void writeTextures(SQLite::Database& database, const std::string& stage, const Textures& textures) {
    for (const auto& [path, bytes] : textures) {
        database.exec("CREATE TABLE IF NOT EXISTS images (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);"
                      "CREATE TABLE IF NOT EXISTS textures (stage TEXT NOT NULL, path TEXT NOT NULL, hash "
                      "TEXT NOT NULL)");
        const std::string hash = hexText(hashText(*bytes));
        SQLite::Statement addImage(database, "INSERT OR IGNORE INTO images VALUES (?, ?)");
        addImage.bind(1, hash);
        bindBytes(addImage, 2, *bytes);
        execute(addImage);
        SQLite::Statement addUse(database, "INSERT INTO textures VALUES (?, ?, ?)");
        addUse.bind(1, stage);
        addUse.bind(2, path);
        addUse.bind(3, hash);
        execute(addUse);
    }
}

void writeOrigin(SQLite::Database& database, const Provenance& made, const std::string& experiment) {
    writeFacts(database, {{"program", made.program},
                          {"world", made.world},
                          {"simulation_version", std::to_string(made.simulationVersion)},
                          {"engine", made.engine},
                          {"experiment", experiment}});
}

void writeInputs(SQLite::Database& database, const Plan& plan) {
    writeOrigin(database, provenanceOf(plan), experimentText(plan.experiment()));
    for (std::size_t i = 0; i < plan.stages().size(); ++i) {
        writeFiles(database, plan.experiment().stages[i].name(), *plan.stages()[i].source);
        if (plan.experiment().textures) {
            writeTextures(database, plan.experiment().stages[i].name(), plan.stages()[i].source->textures);
        }
    }
    writeFiles(database, "", {.files = plan.agentFiles()});
    writeFacts(database, {{"titles", titlesText(plan.titles())}});
}

class RecordAdder {
public:
    RecordAdder(SQLite::Database& database, Names columns)
        : database_(database),
          columns_(std::move(columns)),
          addRun_(database, insertRun(columns_.size())),
          addTrack_(database, "INSERT INTO tracks VALUES (?, ?, ?, ?, ?)") {}

    void operator()(const RunRecord& record) {
        static const Value none;
        for (int index = 1; const std::string& name : columns_) {
            const auto found = record.row.find(name);
            bindValue(addRun_, index++, found == record.row.end() ? none : found->second);
        }
        execute(addRun_);
        addTrack_.bind(1, database_.getLastInsertRowid());
        for (int position = 0; const PackedTrack& track : record.tracks) {
            addTrack_.bind(2, position++);
            addTrack_.bindNoCopy(3, track.name);
            addTrack_.bind(4, track.lastFrame);
            bindBytes(addTrack_, 5, track.bytes);
            execute(addTrack_);
        }
        addToNotebook(database_, record.notes);
        if (!record.solution.empty()) {
            database_.exec(
                "CREATE TABLE IF NOT EXISTS solutions (run INTEGER PRIMARY KEY, bytes BLOB NOT NULL)");
            SQLite::Statement add(database_, "INSERT OR REPLACE INTO solutions VALUES (?, ?)");
            bindValue(add, 1, record.row.at(column::run));
            bindBytes(add, 2, record.solution);
            execute(add);
        }
    }

private:
    SQLite::Database& database_;
    Names columns_; ///< the study's, in its order
    SQLite::Statement addRun_;
    SQLite::Statement addTrack_;
};

void writeFigures(SQLite::Database& database, const Names& descriptions) {
    database.exec("DELETE FROM figures");
    SQLite::Statement add(database, "INSERT INTO figures VALUES (NULL, ?)");
    for (const std::string& description : descriptions) {
        add.bind(1, description);
        execute(add);
    }
}

/// SQLite does not wait for readers when it changes the journal's mode, so this does.
bool setJournalMode(SQLite::Database& database, const std::string& mode) {
    using namespace std::chrono;
    const auto deadline = steady_clock::now() + milliseconds(studyBusyMilliseconds);
    while (database.tryExec("PRAGMA journal_mode = " + mode) != SQLITE_OK) {
        if (database.getErrorCode() != SQLITE_BUSY) {
            throw SQLite::Exception(database.getHandle());
        }
        if (steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(milliseconds(10));
    }
    return true;
}

std::runtime_error writeFailure(const Path& study, const SQLite::Exception& error) {
    return std::runtime_error(fmt::format("cannot write '{}': {}", study.string(), error.what()));
}

/// The caller holds the study's lock.
void createStudy(const Path& path, const Schema& schema, const std::function<void(SQLite::Database&)>& fill) {
    PendingFile file(path);
    try {
        SQLite::Database database(file.path().string(), SQLITE_OPEN_READWRITE);
        database.exec("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; BEGIN");
        createTables(database, schema);
        writeFacts(database,
                   {{"schema", schemaText(schema)}, {"created", std::to_string(std::time(nullptr))}});
        fill(database);
        extendChecksum(database);
        database.exec("COMMIT");
    } catch (const SQLite::Exception& error) {
        throw writeFailure(path, error);
    }
    replaceStudy(path, file);
}

} // namespace

StudyWriter::StudyWriter(const Path& path) : path_(path) {
    const StudyReader study(path); // refuses what is no study before anything is touched
    columns_ = namesOf(study.schema().columns);
    isShard_ = study.provenance().shard.has_value();
    mayLog_ = !isShard_ && !isOnNetwork(path);
    lock_ = lockStudy(path);
    if (!isWritable(path)) {
        throw InputError(fmt::format("cannot write '{}': {}", path.string(), lastSystemError()));
    }
    database_ = openToWrite(path);
}

StudyWriter::StudyWriter(const Path& path, const Plan& plan, std::optional<Shard> shard)
    : path_(path),
      lock_(lockStudy(path)),
      columns_(namesOf(plan.schema().columns)),
      isShard_(shard.has_value()) {
    createStudy(path, plan.schema(), [&](SQLite::Database& database) {
        writeInputs(database, plan);
        writeFacts(database, shard ? FileMap{{"shard", shard->text()}} : FileMap());
    });
    mayLog_ = !isShard_ && !isOnNetwork(path);
    database_ = openToWrite(path);
}

StudyWriter::~StudyWriter() = default;

void StudyWriter::refuseIfMoved() const {
    int moved = 0;
    sqlite3_file_control(database_->getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    if (moved != 0) {
        throw std::runtime_error(
            fmt::format("cannot write '{}': it was moved or removed while open; where it is now, it "
                        "has all that was stored, and its sweep can be resumed",
                        path_.string()));
    }
}

template <class Write>
void StudyWriter::transact(Write write) {
    refuseIfMoved();
    try {
        SQLite::Transaction transaction(*database_);
        write();
        transaction.commit();
    } catch (const SQLite::Exception& error) {
        throw writeFailure(path_, error);
    }
}

void StudyWriter::startLog() {
    try {
        if (!setJournalMode(*database_, "WAL")) {
            throw InputError({path_.string()},
                             "another program keeps reading this study; close it and try again");
        }
        database_->exec("PRAGMA synchronous = NORMAL");
    } catch (const SQLite::Exception& error) {
        throw writeFailure(path_, error);
    }
    logging_ = true;
}

void StudyWriter::append(std::span<const RunRecord> records) {
    const std::scoped_lock turn(mutex_);
    if (!mayLog_) {
        // Without a log, a commit waits for every reader. That must not end a job.
        constexpr int anHour = 3'600'000; // ms
        database_->setBusyTimeout(anHour);
    } else if (!logging_) {
        startLog();
    }
    if (records.empty()) {
        return;
    }
    transact([&] {
        RecordAdder add(*database_, columns_);
        std::ranges::for_each(records, std::ref(add));
        extendChecksum(*database_);
    });
    // The file itself then has the runs, should it be copied without its log after a kill.
    database_->tryExec("PRAGMA wal_checkpoint(PASSIVE)");
}

std::string StudyWriter::finish() {
    const std::scoped_lock turn(mutex_);
    refuseIfMoved();
    try {
        logging_ = !setJournalMode(*database_, "DELETE");
    } catch (const SQLite::Exception& error) {
        throw writeFailure(path_, error);
    }
    if (logging_) {
        return located({path_.string()},
                       "another program has the study open, so it is not one file yet; keep "
                       "the -wal file with it, or close that program and sweep the study again");
    }
    database_->exec("PRAGMA synchronous = FULL");
    return "";
}

void StudyWriter::changeNotebook(const Notebook& added, const Notebook& removed) {
    const std::scoped_lock turn(mutex_);
    transact([&] {
        removeFromNotebook(*database_, removed);
        addToNotebook(*database_, added);
    });
}

void StudyWriter::setFigures(const Names& descriptions) {
    const std::scoped_lock turn(mutex_);
    transact([&] {
        raiseFormat(*database_);
        writeFigures(*database_, descriptions);
    });
}

void StudyWriter::setTitles(const Titles& titles) {
    const std::scoped_lock turn(mutex_);
    transact([&] { writeFacts(*database_, {{"titles", titlesText(titles)}}); });
}

void writeImportedStudy(const Path& path, const RunTable& table, const std::string& source) {
    const std::unique_ptr<FileLock> lock = lockStudy(path);
    createStudy(path, table.schema(), [&](SQLite::Database& database) {
        writeFacts(database, {{"program", programVersion()}, {"source", source}});
        SQLite::Statement addRun(database, insertRun(table.columns().size()));
        std::vector<Value> values(table.columns().size());
        for (Row row = 0; row < table.size(); ++row) {
            std::ranges::transform(table.columns(), values.begin(),
                                   [&](const ColumnData& cells) { return cells.value(row); });
            addRow(addRun, values);
        }
    });
}

void writeStudyLike(const StudyReader& model, const Path& path,
                    const std::function<void(const AddRun&, StudyExtras&)>& fill) {
    const std::unique_ptr<FileLock> lock = lockStudy(path);
    createStudy(path, model.schema(), [&](SQLite::Database& database) {
        writeOrigin(database, model.provenance(), model.experimentText());
        for (const auto& [stage, files] : model.inputs()) {
            writeFiles(database, stage, files);
            writeTextures(database, stage, files.textures);
        }
        RecordAdder add(database, namesOf(model.schema().columns));
        StudyExtras extras;
        fill(std::ref(add), extras);
        addToNotebook(database, extras.notebook);
        writeFigures(database, extras.figures);
        writeFacts(database, {{"titles", titlesText(extras.titles)}});
    });
}

void copyStudy(const Path& from, const Path& to) {
    const std::unique_ptr<FileLock> lock = lockStudy(to);
    PendingFile file(to);
    try {
        StudyReader(from).copyTo(file.path());
    } catch (const SQLite::Exception& error) {
        throw writeFailure(to, error);
    }
    replaceStudy(to, file);
}

} // namespace tiltlab
