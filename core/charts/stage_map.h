// A stage from above, as the backdrop of a path map or as a picture of its own.
#pragma once

#include "core/charts/chart.h"
#include "core/world/world.h"

namespace tiltlab {

/// Adds the ground, lighter where it is higher, and rings for the start and the goals; fits the axes to them.
void drawStageMap(Chart& chart, Panel& panel, const Scene& scene);

/// A stage by itself, under its name.
Chart stageChart(const Stage& stage);

} // namespace tiltlab
