// The files that are compiled into Tiltlab, so that it finds them from any folder.
#pragma once

#include "core/base/files.h"

namespace tiltlab {

/// All of stages/, experiments/, scripts/ and measures/, by paths such as "stages/plains.toml".
const FileMap& builtInFiles();

} // namespace tiltlab
