// Writes where parts have been dragged to into the stage's text. An expression stays one, with an offset.
#pragma once

#include "ui/editor/rolling/placed_part.h"

namespace tiltlab::ui {

/// "17 + gap" and 0.5 give "17 + gap + 0.5", and that and -0.5 the first again.
std::string withOffset(const std::string& expression, double offset);

/// `document` is the one that `before` was built from.
void writeChange(TomlEdit& edit, const TomlNode& document, const PlacedPart& before, const PlacedPart& after);

/// Moves a body so that its low or its high side along an axis lies at `place`, a number or an expression.
void writeFace(TomlEdit& edit, const TomlNode& document, const PlacedPart& body, int axis, bool isHigh,
               const Value& place);

} // namespace tiltlab::ui
