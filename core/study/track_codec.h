// Tracks as a study stores them: to a centimetre, as second differences in varints, through zstd.
#pragma once

#include "core/base/value.h"
#include "core/study/format.h"
#include "core/study/notebook.h"
#include "core/world/track.h"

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
    Notebook notes; ///< to be stored with it
};

PackedTrack pack(const Track& track);
/// Throws std::runtime_error when the bytes are not a track of that length.
Track unpack(const PackedTrack& packed);

} // namespace tiltlab
