// A hash of a study's columns and results, which its writer keeps up to date. SQLite itself does not notice a
// changed byte within a value.
#pragma once

namespace SQLite {
class Database;
}

namespace tiltlab {

/// Within a transaction that has added results.
void extendChecksum(SQLite::Database& database);

bool hasChecksum(SQLite::Database& database);
/// True too of a study that has no checksum.
bool checksumHolds(SQLite::Database& database);

/// Of the file's pages, and of the indexes through which a single run and its tracks are found. The checksum
/// covers neither.
bool structureHolds(SQLite::Database& database);

} // namespace tiltlab
