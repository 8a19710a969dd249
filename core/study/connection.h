// Opens a study's file, which may be a stranger's, or have been left by a kill.
#pragma once

#include "core/base/files.h"

#include <memory>
#include <stop_token>

namespace SQLite {
class Database;
}

namespace tiltlab {

/// By its header alone, so that a damaged study or a newer one counts too.
bool isStudy(const Path& path);
/// Throws if the file is a study, which no other output may take the place of.
void refuseToReplaceStudy(const Path& path);

/// It never writes to the study or its journal.
std::unique_ptr<SQLite::Database> openToRead(const Path& study);
std::unique_ptr<SQLite::Database> openToWrite(const Path& study);

/// Makes a long query throw once `stop` is requested, or the thread's work is cancelled. `stop` must outlive
/// the queries.
void interruptOn(SQLite::Database& database, std::stop_token& stop);

} // namespace tiltlab
