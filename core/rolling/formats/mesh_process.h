// Assimp can crash, hang or take all memory on a damaged file, so it reads in a process of its own:
// `tiltlab read-mesh`. That process opens no file, but asks the one that started it for each.
#pragma once

#include "core/base/files.h"
#include "core/rolling/formats/model.h"

namespace tiltlab::rolling {

/// Starts the reading process. Throws an InputError if it refuses the mesh, crashes, or passes its limits of
/// 3 GB and a minute.
Model readInOwnProcess(const std::string& path, FileSource& files, int simulationVersion);

/// The whole life of the reading process: one mesh, over its standard input and output.
void serveMeshReading();

} // namespace tiltlab::rolling
