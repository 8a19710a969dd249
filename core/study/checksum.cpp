#include "core/study/checksum.h"

#include "core/base/hash.h"
#include "core/study/row_scan.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>

#include <algorithm>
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

std::uint64_t wordOf(const StoredCell& cell) {
    if (cell.type == StoredCell::Type::Null) {
        return std::numeric_limits<std::uint64_t>::max();
    }
    return cell.type == StoredCell::Type::Text ? hashText(cell.text)
                                               : std::bit_cast<std::uint64_t>(cell.number);
}

/// `visit` also sees the rows after `lastRow`.
Checksum extended(SQLite::Database& database, Checksum checksum, std::int64_t lastRow,
                  const std::function<void(StoredRow)>& visit) {
    RowScan rows(database, "SELECT * FROM results WHERE arrival > ? ORDER BY arrival", {checksum.rows});
    std::vector<std::uint64_t> words(rows.row().size());
    while ((visit || checksum.rows < lastRow) && rows.next()) {
        if (checksum.rows < lastRow) {
            std::ranges::transform(rows.row(), words.begin(), wordOf);
            checksum = {checksum.rows + 1, hashBytes(std::as_bytes(std::span(words)), checksum.hash)};
        }
        if (visit) {
            visit(rows.row().subspan(1));
        }
    }
    return checksum;
}

} // namespace

void extendChecksum(SQLite::Database& database) {
    const auto [rows, hash] =
        extended(database, stored(database), std::numeric_limits<std::int64_t>::max(), {});
    SQLite::Statement set(database, "INSERT OR REPLACE INTO about VALUES ('checksum', ?)");
    set.bind(1, fmt::format("{} {}", rows, hexText(hash)));
    set.exec();
}

bool hasChecksum(SQLite::Database& database) {
    return database.execAndGet("SELECT count(*) FROM about WHERE key = 'checksum'").getInt() > 0;
}

bool checksumHolds(SQLite::Database& database, const std::function<void(StoredRow)>& visit) {
    const Checksum expected = stored(database);
    return extended(database, beginning(database), expected.rows, visit) == expected;
}

} // namespace tiltlab
