// Arithmetic in a file's quotes, such as "17 + gap". docs/stages.md lists the functions.
#pragma once

#include "core/base/value.h"

namespace tiltlab {

/// Throws an InputError that names the cause, such as an unknown name or a division by zero. A variable hides
/// a function of its name.
double evaluate(const std::string& expression, const Settings& variables);

} // namespace tiltlab
