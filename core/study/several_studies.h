// Several studies, read as one table.
#pragma once

#include "core/study/study_reader.h"

namespace tiltlab {

/// What tells studies apart: their files' stems, with a number where those repeat.
Names studyNames(const std::vector<Path>& paths);

/// Where they differ, the first study's.
Titles titlesOf(const std::vector<Path>& paths);

/// The runs of one study, or those of several with a `study` column. With `caveats` it also checks each
/// study, and adds its caveat.
RunTable readStudies(const std::vector<Path>& paths, Hashes hashes = Hashes::LeftOut,
                     Names* caveats = nullptr);

} // namespace tiltlab
