// Steps through a query by SQLite's own interface: the wrapper's cost for each cell is felt in a million
// runs.
#pragma once

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

namespace tiltlab {

class RowScan {
public:
    /// Valid until the next row.
    struct Cell {
        int type() const { return sqlite3_value_type(value); }
        double number() const { return sqlite3_value_double(value); }
        std::string_view text() const {
            const auto* bytes = reinterpret_cast<const char*>(sqlite3_value_text(value));
            return {bytes, static_cast<std::size_t>(sqlite3_value_bytes(value))};
        }

        sqlite3_value* value = nullptr;
    };

    RowScan(const SQLite::Database& database, const std::string& query,
            std::initializer_list<std::int64_t> arguments) {
        sqlite3_stmt* prepared = nullptr;
        if (const int status =
                sqlite3_prepare_v2(database.getHandle(), query.c_str(), -1, &prepared, nullptr);
            status != SQLITE_OK) {
            throw SQLite::Exception(database.getHandle(), status);
        }
        statement_.reset(prepared);
        for (int index = 1; const std::int64_t argument : arguments) {
            sqlite3_bind_int64(prepared, index++, argument);
        }
    }

    int columns() const { return sqlite3_column_count(statement_.get()); }

    /// Returns false after the last row.
    bool next() {
        const int status = sqlite3_step(statement_.get());
        if (status != SQLITE_ROW && status != SQLITE_DONE) {
            throw SQLite::Exception(sqlite3_db_handle(statement_.get()), status);
        }
        return status == SQLITE_ROW;
    }

    Cell operator[](int column) const { return {sqlite3_column_value(statement_.get(), column)}; }

private:
    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement_{nullptr, sqlite3_finalize};
};

} // namespace tiltlab
