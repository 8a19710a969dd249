#include "core/study/checksum.h"

#include "core/base/hash.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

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
    SQLite::Statement query(database,
                            "SELECT * FROM results WHERE arrival > ? AND arrival <= ? ORDER BY arrival");
    query.bind(1, checksum.rows);
    query.bind(2, lastRow);
    std::vector<std::uint64_t> words(query.getColumnCount());
    for (; query.executeStep(); ++checksum.rows) {
        for (int i = 0; std::uint64_t& word : words) {
            const SQLite::Column cell = query.getColumn(i++);
            if (cell.isNull()) {
                word = std::numeric_limits<std::uint64_t>::max();
            } else {
                word = cell.isText() ? hashText(cell.getString())
                                     : std::bit_cast<std::uint64_t>(cell.getDouble());
            }
        }
        checksum.hash = hashBytes(std::as_bytes(std::span(words)), checksum.hash);
    }
    return checksum;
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

} // namespace tiltlab
