// One of several parts of a sweep, each with a file of its own.
#pragma once

#include "core/base/error.h"

#include <cstdint>
#include <string>

namespace tiltlab {

inline constexpr std::int64_t maxShards = 100'000;

struct Shard {
    std::int64_t number = 1; ///< from 1
    std::int64_t of = 1;

    /// Its stretch of a sweep's order, which mixes all kinds of run, so that shards cost about the same.
    std::int64_t begin(std::int64_t runs) const { return runs * (number - 1) / of; }
    std::int64_t end(std::int64_t runs) const { return runs * number / of; }
    std::int64_t size(std::int64_t runs) const { return end(runs) - begin(runs); }

    /// "3/8"
    std::string text() const { return std::to_string(number) + "/" + std::to_string(of); }
    bool operator==(const Shard&) const = default;
};

Shard readShard(const std::string& text, const SourceLocation& place);

} // namespace tiltlab
