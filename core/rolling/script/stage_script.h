// A stage that is a Lua script. It declares its variables, and returns the tables of a stage file.
#pragma once

#include "core/world/world.h"

namespace tiltlab::rolling {

/// Throws an InputError, with the line, if the script fails at its defaults. So does the template's
/// `document` at other values.
StageTemplate loadStageScript(const std::string& name, const std::string& text, int simulationVersion);

} // namespace tiltlab::rolling
