// How one study's experiment differs from another's, in a few words.
#pragma once

#include "core/study/study_reader.h"

namespace tiltlab {

/// Such as "repeats 10 → 30", "adds the stage ice" or "brake.lua changed". None if they are the same.
Names changesBetween(const StudyReader& earlier, const StudyReader& later);

} // namespace tiltlab
