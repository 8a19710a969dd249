// A replay as a PNG, or as an MP4 through ffmpeg.
#pragma once

#include "core/base/files.h"
#include "core/world/film.h"
#include "ui/scene/renderer.h"

#include <functional>

namespace tiltlab::ui {

/// The format is the file's suffix: a PNG shows the view's frame, and an MP4 the film's. The file appears
/// whole or not at all. `progress` is given the share that is done, and returns false to give up.
void writeReplayFile(Renderer& renderer, ViewState viewState, QSize size, const Film& film, const Path& file,
                     const std::function<bool(double)>& progress = {});

} // namespace tiltlab::ui
