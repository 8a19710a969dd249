#include "core/study/structure_check.h"

#include "core/study/connection.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tiltlab {
namespace {

/// Compares a sum over the table with the same over its index. SQLite's own check would look each row up.
bool indexMatches(SQLite::Database& database, const char* table, const char* key) {
    return database
               .execAndGet(
                   fmt::format("SELECT (SELECT {0} FROM {1} NOT INDEXED) IS (SELECT {0} FROM {1} INDEXED BY "
                               "sqlite_autoindex_{1}_1)",
                               fmt::format("sum(({}) * rowid % 1000000007)", key), table))
               .getInt() == 1;
}

bool structureHolds(const Path& study, std::stop_token stop) {
    const std::unique_ptr<SQLite::Database> database = openToRead(study);
    interruptOn(*database, stop);
    const auto passes = [&](const std::string& check) {
        return database->execAndGet("PRAGMA " + check).getString() == "ok";
    };
    const auto isSound = [&](const std::string& table) {
        return !database->tableExists(table) || passes("integrity_check(" + table + ")");
    };
    return passes("quick_check(1)") && indexMatches(*database, "results", "c0") &&
           indexMatches(*database, "tracks", "(arrival << 11) + position") &&
           std::ranges::all_of(std::array{"about", "files", "images"}, isSound);
}

} // namespace

StructureCheck::StructureCheck(const Path& study) {
    std::packaged_task<bool(std::stop_token)> check(std::bind_front(structureHolds, study));
    answer_ = check.get_future();
    thread_ = std::jthread(std::move(check));
}

bool StructureCheck::passes(const std::stop_token& stop) {
    const std::stop_callback passOn(stop, [this] { thread_.request_stop(); });
    return answer_.get();
}

} // namespace tiltlab
