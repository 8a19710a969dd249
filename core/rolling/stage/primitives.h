// The shapes that a stage file can make without a mesh, and their colours.
#pragma once

#include "core/rolling/formats/mesh_file.h"

namespace tiltlab::rolling {

/// A "box", "cylinder" or "ramp", about the origin. A cylinder is upright, and a ramp rises along y.
Model primitive(const std::string& shape, const Triple& size);

/// From text such as "#3a7bd5".
Colour colourNamed(const std::string& text);

} // namespace tiltlab::rolling
