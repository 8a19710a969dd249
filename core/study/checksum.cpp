#include "core/study/checksum.h"

#include "core/base/hash.h"
#include "core/study/row_scan.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <sstream>
#include <vector>

namespace tiltlab {
namespace {

struct Checksum {
    std::int64_t rows = 0; ///< that it covers, in the order of their arrival
    std::uint64_t hash = 0;

    bool operator==(const Checksum&) const = default;
};

Checksum beginning(SQLite::Database& database) {
    return {0, hashText(database.execAndGet("SELECT value FROM about WHERE key = 'schema'").getString())};
}

Checksum stored(SQLite::Database& database) {
    SQLite::Statement query(database, "SELECT value FROM about WHERE key = 'checksum'");
    Checksum checksum = beginning(database);
    if (query.executeStep()) {
        std::istringstream(query.getColumn(0).getString()) >> checksum.rows >> std::hex >> checksum.hash;
    }
    return checksum;
}

Checksum extended(SQLite::Database& database, Checksum checksum, std::int64_t lastRow) {
    RowScan rows(database, "SELECT * FROM results WHERE arrival > ? AND arrival <= ? ORDER BY arrival",
                 {checksum.rows, lastRow});
    std::vector<std::uint64_t> words(rows.columns());
    for (; rows.next(); ++checksum.rows) {
        for (int i = 0; std::uint64_t& word : words) {
            const RowScan::Cell cell = rows[i++];
            if (const int type = cell.type(); type == SQLITE_NULL) {
                word = std::numeric_limits<std::uint64_t>::max();
            } else {
                word =
                    type == SQLITE_TEXT ? hashText(cell.text()) : std::bit_cast<std::uint64_t>(cell.number());
            }
        }
        checksum.hash = hashBytes(std::as_bytes(std::span(words)), checksum.hash);
    }
    return checksum;
}

/// Compares a sum over the table with the same over its index. SQLite's own check looks each row up instead,
/// which takes ten times as long.
bool indexMatches(SQLite::Database& database, const char* table, const char* key) {
    return database
               .execAndGet(fmt::format(
                   "SELECT (SELECT {0} FROM {1} NOT INDEXED) IS (SELECT {0} FROM {1} INDEXED BY "
                   "sqlite_autoindex_{1}_1)",
                   fmt::format("sum((({}) * 7919 + rowid) * (rowid + 3) % 1000000007)", key), table))
               .getInt() == 1;
}

} // namespace

void extendChecksum(SQLite::Database& database) {
    const auto [rows, hash] = extended(database, stored(database), std::numeric_limits<std::int64_t>::max());
    SQLite::Statement set(database, "INSERT OR REPLACE INTO about VALUES ('checksum', ?)");
    set.bind(1, fmt::format("{} {}", rows, hexText(hash)));
    set.exec();
}

bool hasChecksum(SQLite::Database& database) {
    return database.execAndGet("SELECT count(*) FROM about WHERE key = 'checksum'").getInt() > 0;
}

bool checksumHolds(SQLite::Database& database) {
    const Checksum expected = stored(database);
    return extended(database, beginning(database), expected.rows) == expected;
}

bool structureHolds(SQLite::Database& database) {
    const auto passes = [&](const std::string& check) {
        return database.execAndGet("PRAGMA " + check).getString() == "ok";
    };
    const auto isSound = [&](const std::string& table) {
        return !database.tableExists(table) || passes("integrity_check(" + table + ")");
    };
    return passes("quick_check(1)") && indexMatches(database, "results", "c0") &&
           indexMatches(database, "tracks", "arrival + 101 * position") &&
           std::ranges::all_of(std::array{"about", "files", "images"}, isSound);
}

} // namespace tiltlab
