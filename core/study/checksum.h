// A hash of a study's columns and results, which its writer keeps up to date. SQLite itself does not notice a
// changed byte within a value.
#pragma once

#include "core/study/stored_cell.h"

#include <functional>

namespace SQLite {
class Database;
}

namespace tiltlab {

/// Within a transaction that has added results.
void extendChecksum(SQLite::Database& database);

bool hasChecksum(SQLite::Database& database);
/// True too of a study that has no checksum. It shows each run to `visit`, which spares a second reading.
bool checksumHolds(SQLite::Database& database, const std::function<void(StoredRow)>& visit = {});

} // namespace tiltlab
