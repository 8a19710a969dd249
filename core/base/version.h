// The program's version, as CMake's project() states it.
#pragma once

#include <string>

namespace tiltlab {

std::string programVersion();

} // namespace tiltlab
