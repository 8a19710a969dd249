#include "core/base/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace tiltlab {

std::uint64_t hashBytes(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t hashText(std::string_view text, std::uint64_t seed) {
    return hashBytes(std::as_bytes(std::span(text)), seed);
}

std::string hexText(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

} // namespace tiltlab
