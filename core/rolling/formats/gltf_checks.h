// The extensions of a glTF file that Assimp would pass over in silence, or fail on for another reason.
#pragma once

#include <string_view>

namespace tiltlab::rolling {

/// Throws, with its name, on an extension without which the geometry would be wrong. `bytes` are of a .gltf
/// or a .glb file; one that is damaged is left for Assimp to refuse.
void refuseUnreadExtensions(std::string_view bytes);

} // namespace tiltlab::rolling
