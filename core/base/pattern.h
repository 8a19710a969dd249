// Regular expressions for short texts. This is the one source that compiles std::regex, which takes seconds.
#pragma once

#include "core/base/text.h"

#include <optional>

namespace tiltlab {

/// The groups of an ECMAScript pattern, from the first, if all of `text` matches it. A group that takes no
/// part is empty. std::regex recurses for each letter, so no text of more than 1,000 matches.
std::optional<Names> groupsIn(std::string_view text, const char* pattern);

} // namespace tiltlab
