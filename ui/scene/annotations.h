// What is painted over a picture of the scene: layers, markers and the legend.
#pragma once

#include "ui/scene/view_state.h"

class QPainter;

namespace tiltlab::ui {

/// `pen` is the width of a thin line. Text is in the painter's font.
void paintAnnotations(QPainter& painter, const ViewState& viewState, const Projection& projection, qreal pen);

/// A ghost's line in the legend.
QString legendText(const ReplaySet& replays, std::size_t run);

} // namespace tiltlab::ui
