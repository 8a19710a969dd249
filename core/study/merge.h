// Makes one study of shards.
#pragma once

#include "core/world/world.h"

namespace tiltlab {

struct Merged {
    std::int64_t runs = 0;
    std::int64_t duplicates = 0;
    std::string missing; ///< in words; empty if the study is whole
};

/// The inputs are studies of one experiment and one build, whole or not. The output appears whole or not at
/// all, in place of any file there. Unless it may be `partial`, this throws when runs are missing.
Merged mergeStudies(const std::vector<Path>& inputs, const Path& output, const Worlds& worlds, bool partial);

/// "1-3,7", as Slurm takes them. They ascend.
std::string rangesText(const std::vector<std::int64_t>& numbers);

} // namespace tiltlab
