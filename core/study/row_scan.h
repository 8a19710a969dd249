// Steps through a query by SQLite's own interface: the wrapper's cost for each cell is felt in a million
// runs.
#pragma once

#include "core/study/stored_cell.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

namespace tiltlab {

class RowScan {
public:
    RowScan(const SQLite::Database& database, const std::string& query,
            std::initializer_list<std::int64_t> arguments) {
        sqlite3_stmt* prepared = nullptr;
        if (const int status =
                sqlite3_prepare_v2(database.getHandle(), query.c_str(), -1, &prepared, nullptr);
            status != SQLITE_OK) {
            throw SQLite::Exception(database.getHandle(), status);
        }
        statement_.reset(prepared);
        cells_.resize(sqlite3_column_count(prepared));
        for (int index = 1; const std::int64_t argument : arguments) {
            sqlite3_bind_int64(prepared, index++, argument);
        }
    }

    /// Returns false after the last row.
    bool next() {
        const int status = sqlite3_step(statement_.get());
        if (status != SQLITE_ROW && status != SQLITE_DONE) {
            throw SQLite::Exception(sqlite3_db_handle(statement_.get()), status);
        }
        for (int column = 0; status == SQLITE_ROW && column < std::ssize(cells_); ++column) {
            read(sqlite3_column_value(statement_.get(), column), cells_[column]);
        }
        return status == SQLITE_ROW;
    }

    StoredRow row() const { return cells_; }

private:
    static void read(sqlite3_value* value, StoredCell& cell) {
        const int type = sqlite3_value_type(value);
        if (type == SQLITE_TEXT) {
            const auto* bytes = reinterpret_cast<const char*>(sqlite3_value_text(value));
            cell = {StoredCell::Type::Text, 0, {bytes, static_cast<std::size_t>(sqlite3_value_bytes(value))}};
        } else {
            cell = {type == SQLITE_NULL ? StoredCell::Type::Null : StoredCell::Type::Number,
                    sqlite3_value_double(value)};
        }
    }

    std::vector<StoredCell> cells_;
    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement_{nullptr, sqlite3_finalize};
};

} // namespace tiltlab
