// A study as one HTML file, which asks the network for nothing. Its script is in web/page.
#pragma once

#include "core/base/files.h"
#include "core/charts/share_options.h"
#include "core/world/world.h"

namespace tiltlab::ui {

/// Slow; any thread may call. The file appears whole or not at all. Returns what the page leaves out.
Names writeSharedPage(const Path& study, const Worlds& worlds, const ShareOptions& options, const Path& file);

} // namespace tiltlab::ui
