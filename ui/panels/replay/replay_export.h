// Asks for a size and a name, and writes what the 3D view shows as a picture or a film.
#pragma once

#include "ui/scene/scene_view.h"

namespace tiltlab::ui {

void exportReplay(SceneView& view);

} // namespace tiltlab::ui
