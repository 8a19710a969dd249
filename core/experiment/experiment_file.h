// An experiment to and from TOML. Reading checks the file's form; a Plan checks its meaning.
#pragma once

#include "core/base/toml.h"
#include "core/experiment/experiment.h"

#include <string>

namespace tiltlab {

Experiment readExperiment(const TomlNode& document, const Path& folder);

/// Text that reads back as the same experiment.
std::string experimentText(const Experiment& experiment);

} // namespace tiltlab
