// The part of the commands that needs Qt. In a build without it, each of these says so.
#pragma once

#include "core/base/text.h"
#include "core/charts/chart.h"
#include "core/charts/page.h"
#include "core/charts/report.h"
#include "core/charts/share_options.h"
#include "core/study/replay.h"
#include "core/world/film.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tiltlab::app {

/// Returns when the window is closed. `run` is one of the first file's runs, to be replayed at once.
void showWindow(const Names& files, std::optional<std::int64_t> run = {});

/// PDF, SVG or PNG, by the file's suffix. Needs no display. Returns what had no room on the page.
Names writeChart(const Chart& chart, const Path& file, const Page& page);

/// Needs no display.
void writeReport(const Report& report, const Path& file);

/// Needs no display. Returns what the page leaves out.
Names writeSharedPage(const Path& study, const ShareOptions& options, const Path& file);

/// In the order of ui::CameraMode.
inline Names cameraNames() {
    return {"orbit", "follow", "top"};
}

struct PictureRequest {
    int width = 1280;
    int height = 720;
    std::optional<std::int64_t> frame; ///< of a PNG; by default the last
    std::string camera = "orbit";
    Film film;
};

/// A PNG or an MP4, by the file's suffix.
void writeReplay(Recording recording, const Path& file, const PictureRequest& picture);

} // namespace tiltlab::app
