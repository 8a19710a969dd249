// One value of a query's row, valid until the next row.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace tiltlab {

struct StoredCell {
    enum class Type : std::uint8_t { Null, Number, Text };

    Type type = Type::Null;
    double number = 0;
    std::string_view text;
};

using StoredRow = std::span<const StoredCell>;

} // namespace tiltlab
