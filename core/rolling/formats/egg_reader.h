// The meaning of Panda3D's EGG files: frames, instances, references to other files, and what is solid.
#pragma once

#include "core/base/files.h"
#include "core/rolling/formats/model.h"

namespace tiltlab::rolling {

Model readEgg(const std::string& path, FileSource& files, int simulationVersion);

} // namespace tiltlab::rolling
