#include "core/study/shard.h"

#include "core/base/pattern.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace tiltlab {

Shard readShard(const std::string& text, const SourceLocation& place) {
    const std::optional<Names> parts = groupsIn(text, R"(\s*(\d{1,9})\s*/\s*(\d{1,9})\s*)");
    const Shard shard = parts ? Shard{std::stoll(parts->at(0)), std::stoll(parts->at(1))} : Shard{0};
    if (shard.number < 1 || shard.number > shard.of || shard.of > maxShards) {
        throw InputError(place, fmt::format("a shard is I/N, with I from 1 to N and N at most {}, not '{}'",
                                            withThousands(maxShards), text));
    }
    return shard;
}

} // namespace tiltlab
