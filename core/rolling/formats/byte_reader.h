// Takes numbers and plain structs off the front of a little-endian binary file.
#pragma once

#include "core/base/error.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>
#include <utility>

namespace tiltlab::rolling {

static_assert(std::endian::native == std::endian::little, "a file's numbers are copied as they are");

/// Asking for more than is left throws an InputError.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::string_view rest() const { return rest_; }

    std::string_view take(std::size_t size) {
        if (size > rest_.size()) {
            throw InputError("it is cut short");
        }
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    template <class Plain>
    Plain plain() {
        std::array<char, sizeof(Plain)> bytes{};
        std::ranges::copy(take(bytes.size()), bytes.begin());
        return std::bit_cast<Plain>(bytes);
    }

private:
    std::string_view rest_;
};

} // namespace tiltlab::rolling
