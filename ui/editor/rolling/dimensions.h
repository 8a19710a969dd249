// The outline of a selected part, with its lengths and the gaps to its neighbours.
#pragma once

#include "ui/editor/rolling/placed_part.h"
#include "ui/scene/overlay_painter.h"

namespace tiltlab::ui {

struct Gap {
    Vec3 from;
    Vec3 to;
};

/// To the nearest body on each of its sides and below it, where they do not touch.
std::vector<Gap> gapsAround(const PlacedPart& part, const PlacedStage& stage);

void paintOutline(OverlayPainter& overlay, const PlacedPart& part, const QPen& pen);
void paintDimensions(OverlayPainter& overlay, const PlacedPart& part, const PlacedStage& stage,
                     const Projection& projection);

} // namespace tiltlab::ui
