// OBJ, glTF, FBX, DAE, STL and PLY, through Assimp.
#pragma once

#include "core/base/files.h"
#include "core/rolling/formats/model.h"

namespace tiltlab::rolling {

/// Assimp can crash, hang or take all memory on a damaged file, so it works in a process of its own.
Model readWithAssimp(const std::string& path, FileSource& files);

} // namespace tiltlab::rolling
