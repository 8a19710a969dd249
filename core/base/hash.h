// Hashing, for seeds and for the proof that two runs are the same.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace tiltlab {

/// XXH3 of the bytes. Pass an earlier hash as `seed` to chain them.
std::uint64_t hashBytes(std::span<const std::byte> bytes, std::uint64_t seed);
std::uint64_t hashText(std::string_view text, std::uint64_t seed = 0);

/// Sixteen hexadecimal digits.
std::string hexText(std::uint64_t hash);

} // namespace tiltlab
