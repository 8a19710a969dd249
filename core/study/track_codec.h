// Tracks as a study stores them: to a centimetre, as second differences in varints, through zstd.
#pragma once

#include "core/base/value.h"
#include "core/study/format.h"
#include "core/study/notebook.h"
#include "core/world/track.h"

#include <optional>
#include <string>
#include <string_view>

namespace tiltlab {

struct PackedTrack {
    std::string name;
    int lastFrame = 0;
    std::string bytes;
};

/// A run as a study stores it.
struct RunRecord {
    Settings row; ///< by the columns' names; one that is absent is missing
    std::vector<PackedTrack> tracks;
    Notebook notes;       ///< to be stored with it
    std::string solution; ///< compressed; empty if its agent has none
};

/// Through zstd. What is empty stays so.
std::string compressed(std::string_view plain);
/// Nothing if the bytes are damaged, or hold more than `mostBytes`.
std::optional<std::string> decompressed(std::string_view bytes, std::size_t mostBytes);

PackedTrack pack(const Track& track);
/// Throws std::runtime_error when the bytes are not a track of that length.
Track unpack(const PackedTrack& packed);

} // namespace tiltlab
