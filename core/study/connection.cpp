#include "core/study/connection.h"

#include "core/base/system.h"
#include "core/study/format.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>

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
            WHERE type = 'table' AND name IN ('about', 'files', 'results', 'tracks', 'notes', 'figures') AND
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

} // namespace

bool isStudy(const Path& path) {
    try {
        return std::filesystem::is_regular_file(path) &&
               SQLite::Database::getHeaderInfo(path.string()).applicationId == studyApplicationId;
    } catch (const std::runtime_error&) {
        return false;
    }
}

std::unique_ptr<SQLite::Database> openToWrite(const Path& study) {
    return connect(std::filesystem::canonical(study).string(), SQLITE_OPEN_READWRITE);
}

std::unique_ptr<SQLite::Database> openToRead(const Path& study) {
    constexpr int reading = SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX;
    const Path path = std::filesystem::canonical(study);
    try {
        return connect(path.string(), reading);
    } catch (const SQLite::Exception& error) {
        if (error.getExtendedErrorCode() == SQLITE_READONLY_ROLLBACK) {
            // A writer was killed within a commit. Only a connection that may write can undo that half.
            if (!isStudy(path) || !isWritable(path)) {
                throw InputError({study.string()},
                                 "its writer was stopped within a commit; to mend that, open it "
                                 "once where it can be written, with its -journal file beside it");
            }
            openToWrite(path);
            return connect(path.string(), reading);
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
