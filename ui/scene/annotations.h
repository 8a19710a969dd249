// What is painted over a picture of the scene: layers, markers and the legend.
#pragma once

#include "ui/scene/depth_buffer.h"

class QPainter;

namespace tiltlab::ui {

/// `pen` is the width of a thin line. Text is in the painter's font. Returns the room that each text takes.
std::vector<QRectF> paintAnnotations(QPainter& painter, const ViewState& viewState,
                                     const Projection& projection, const DepthBuffer& depths, qreal pen);

/// A ghost's line in the legend.
QString legendText(const ReplaySet& replays, std::size_t run);

} // namespace tiltlab::ui
