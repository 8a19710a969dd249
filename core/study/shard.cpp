#include "core/study/shard.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <regex>

namespace tiltlab {

Shard readShard(const std::string& text, const Place& place) {
    std::smatch parts;
    const Shard shard =
        text.size() < 100 && std::regex_match(text, parts, std::regex(R"(\s*(\d{1,9})\s*/\s*(\d{1,9})\s*)"))
            ? Shard{std::stoll(parts[1]), std::stoll(parts[2])}
            : Shard{0};
    if (shard.number < 1 || shard.number > shard.of || shard.of > maxShards) {
        throw InputError(place, fmt::format("a shard is I/N, with I from 1 to N and N at most {}, not '{}'",
                                            withThousands(maxShards), text));
    }
    return shard;
}

} // namespace tiltlab
