#include "core/study/connection.h"

#include "core/base/cancellation.h"
#include "core/base/system.h"
#include "core/study/format.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <cstdlib>
#include <fstream>

namespace tiltlab {
namespace {

/// A URI that tells SQLite to take the file as it is, and to make no side files.
std::string immutableUri(const Path& path) {
    std::string uri = "file:";
    for (const char byte : std::filesystem::absolute(path).string()) {
        uri += byte == '/' ? "/" : fmt::format("%{:02x}", static_cast<unsigned char>(byte));
    }
    return uri + "?immutable=1";
}

/// Keeps a file's own views, triggers and computed columns from running.
void distrust(SQLite::Database& database) {
    for (const int feature :
         {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER}) {
        sqlite3_db_config(database.getHandle(), feature, 0, nullptr);
    }
    database.exec("PRAGMA cell_size_check = ON; PRAGMA ignore_check_constraints = ON");
    // No study has a virtual table, or a column with a value that is not stored in its row.
    if (database
            .execAndGet(R"(
            SELECT count(*) FROM sqlite_schema AS own
            WHERE type = 'table' AND name IN ('about', 'files', 'results', 'tracks', 'solutions', 'notes', 'signed_notes',
                                              'figures', 'images', 'textures') AND
                CASE WHEN rootpage = 0 THEN 1
                ELSE EXISTS (SELECT 1 FROM pragma_table_xinfo(own.name) WHERE hidden OR dflt_value IS NOT NULL) END)")
            .getInt() > 0) {
        throw std::runtime_error("its tables are not those of a study");
    }
}

std::unique_ptr<SQLite::Database> connect(const std::string& name, int flags) {
    auto database = std::make_unique<SQLite::Database>(name, flags, studyBusyMilliseconds);
    distrust(*database);
    return database;
}

/// A database's header says whether it uses a log. It is read through SQLite, since closing any other
/// descriptor of the file would drop this process's locks on it.
bool usesLog(const Path& path) {
    constexpr int versionOffset = 18;
    constexpr char versionWithLog = 2;
    const SQLite::Database database(immutableUri(path), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    sqlite3_file* file = nullptr;
    sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
    char version = 0;
    return file->pMethods->xRead(file, &version, 1, versionOffset) != SQLITE_OK || version == versionWithLog;
}

/// SQLite plays in any log of the right name, also one that an earlier file of that name has left.
void refuseForeignLog(const Path& path) {
    const Path log = path.string() + "-wal";
    const auto hasLog = [&] {
        std::error_code absent;
        return std::filesystem::file_size(log, absent) > 0 && !absent;
    };
    const bool seemsForeign = hasLog() && !usesLog(path);
    if (seemsForeign && hasLog()) { // a sweep may have ended between the looks
        throw InputError(
            {path.string()},
            fmt::format("'{}' was left by another study of this name, and would damage this one; remove it",
                        log.filename().string()));
    }
}

/// A study that was caught within a commit reads right only once that half is undone. Its writer may be alive
/// on another host, whose locks do not show here, so this is done in a copy, which vanishes as it is closed.
std::unique_ptr<SQLite::Database> openMendedCopy(const Path& path) {
    std::string folder = std::filesystem::temp_directory_path() / "tiltlab-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) {
        throw InputError({path.string()},
                         "it was caught within a commit, and cannot be copied: " + lastSystemError());
    }
    const auto remove = [](const std::string* name) {
        std::error_code ignored;
        std::filesystem::remove_all(*name, ignored);
    };
    const std::unique_ptr<std::string, decltype(remove)> cleanUp(&folder, remove);
    const std::string copy = folder + "/study";
    for (const char* suffix : {"", "-journal"}) {
        std::ofstream(copy + suffix, std::ios::binary)
            << std::ifstream(path.string() + suffix, std::ios::binary).rdbuf();
    }
    return connect(copy, SQLITE_OPEN_READWRITE);
}

} // namespace

bool isStudy(const Path& path) {
    try {
        return std::filesystem::is_regular_file(path) &&
               SQLite::Database::getHeaderInfo(path.string()).applicationId == studyApplicationId;
    } catch (const std::runtime_error&) {
        return false;
    }
}

void refuseToReplaceStudy(const Path& path) {
    if (isStudy(path)) {
        throw InputError({path.string()},
                         "this is a study, and will not be overwritten; choose another name");
    }
}

void interruptOn(SQLite::Database& database, std::stop_token& stop) {
    constexpr int stepsBetweenLooks = 10'000; // of SQLite's virtual machine
    const auto isStopped = [](void* token) {
        return static_cast<std::stop_token*>(token)->stop_requested() || isCancelled() ? 1 : 0;
    };
    sqlite3_progress_handler(database.getHandle(), stepsBetweenLooks, isStopped, &stop);
}

std::unique_ptr<SQLite::Database> openToWrite(const Path& study) {
    const Path path = std::filesystem::canonical(study);
    refuseForeignLog(path);
    return connect(path.string(), SQLITE_OPEN_READWRITE);
}

std::unique_ptr<SQLite::Database> openToRead(const Path& study) {
    constexpr int reading = SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX;
    const Path path = std::filesystem::canonical(study);
    refuseForeignLog(path);
    try {
        return connect(path.string(), reading);
    } catch (const SQLite::Exception& error) {
        if (error.getExtendedErrorCode() == SQLITE_READONLY_ROLLBACK) {
            return openMendedCopy(path);
        }
        // An interrupted study that was copied without its log wants to make a new one, which a read-only
        // folder forbids.
        if (isWritable(path.parent_path()) || std::filesystem::exists(path.string() + "-wal")) {
            throw;
        }
        return connect(immutableUri(path), reading | SQLITE_OPEN_URI);
    }
}

} // namespace tiltlab
