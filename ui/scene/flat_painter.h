// The scene from above with QPainter alone, for machines without OpenGL and for thumbnails.
#pragma once

#include "ui/scene/view_state.h"

class QPainter;

namespace tiltlab::ui {

void paintFlat(QPainter& painter, const ViewState& viewState, const Projection& projection, qreal pen);

/// A stage by itself.
QImage stageThumbnail(const Scene& scene, QSize size, bool dark);

} // namespace tiltlab::ui
