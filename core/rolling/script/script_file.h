// Reads what a script declares, and checks that it can be run.
#pragma once

#include "core/world/world.h"

namespace tiltlab::rolling {

inline constexpr std::size_t maxScriptBytes = 1'000'000;

/// The built-in parameters that the script library reads.
Parameters scriptParameters();

/// Throws an InputError, with the line, if the script fails as it loads.
std::shared_ptr<const AgentFile> loadScript(const std::string& name, const std::string& text);

} // namespace tiltlab::rolling
