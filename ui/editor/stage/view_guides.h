// What helps to find one's way in the editor's view: the ground grid and the axes.
#pragma once

#include "ui/scene/view_state.h"

class QPainter;

namespace tiltlab::ui {

/// On the plane z = 0, or in a front or side view, upright behind the stage.
std::vector<Guide> gridAbout(const Bounds& stage, CameraMode mode);

/// In the lower left corner.
void paintAxes(QPainter& painter, const Projection& projection);

} // namespace tiltlab::ui
