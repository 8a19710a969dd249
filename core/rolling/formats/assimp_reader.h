// OBJ, glTF, FBX, DAE, STL and PLY, through Assimp.
#pragma once

#include "core/rolling/formats/model.h"

#include <functional>

namespace tiltlab::rolling {

/// Gives the bytes of a mesh or of one of its side files, if there is such a file.
using FileFetcher = std::function<std::optional<std::string>(const std::string& path)>;

/// Reads in this process, which a damaged file can crash. A user's file goes through readInOwnProcess.
Model readWithAssimp(const std::string& path, const FileFetcher& fetch, int simulationVersion);

} // namespace tiltlab::rolling
