// Runs code that cannot be trusted with a file in a process of its own.
#pragma once

#include "core/base/text.h"

#include <functional>

namespace tiltlab {

/// Returns what `read` returns. If it throws, crashes, or takes over 3 GB or a minute, this throws an
/// InputError that says so. Nothing that it changes in memory is seen here.
Names runIsolated(const std::function<Names()>& read);

} // namespace tiltlab
