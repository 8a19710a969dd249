// What must be looked at before Assimp sees a file, since it would misread it in silence, or read it all
// first.
#pragma once

#include <string>
#include <string_view>

namespace tiltlab::rolling {

/// Throws on an OBJ, STL or PLY file that is cut short, has decimal commas, or has too many faces.
void checkWholeAndWithinLimits(std::string_view bytes, const std::string& suffix);

/// Assimp's OBJ reader takes a byte-order mark or an indent for part of a line's first word and skips the
/// line, which shifts every later vertex number. It also skips a last line that has no end.
std::string plainObjLines(std::string_view text);

/// Assimp's STL reader refuses capitals, a blank first line, an empty solid, and bytes after the last binary
/// facet.
std::string plainStl(std::string_view bytes);

} // namespace tiltlab::rolling
