// Reads what a script declares, and checks that it can be run.
#pragma once

#include "core/world/world.h"

namespace tiltlab::rolling {

inline constexpr std::size_t maxScriptBytes = 1'000'000;

/// The built-in parameters that the script library reads.
Parameters scriptParameters();

enum class ScriptRole : std::uint8_t { Agent, Measure };

/// Throws an InputError if it is too large, or is not text.
void checkScriptText(const std::string& name, const std::string& text);

/// Throws an InputError, with the line, if the script fails as it loads.
std::shared_ptr<const AgentFile> loadScript(const std::string& name, const std::string& text,
                                            ScriptRole role);

} // namespace tiltlab::rolling
