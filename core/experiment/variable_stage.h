// Stages with variables, in any world. A variant is the stage for one value of each, and is built when a run
// needs it.
#pragma once

#include "core/base/toml_field.h"
#include "core/world/world.h"

namespace tiltlab {

/// A stage keeps so many of its variants, beside those that are in use.
inline constexpr std::size_t keptVariants = 32;

/// The keys of one variable.
const FieldInfos& variableFields();

/// Reads the table `variable` of a stage's file.
StageTemplate templateOf(const TomlNode& document);

using StageBuilder = std::function<std::shared_ptr<const Stage>(const TomlNode& document)>;

/// Builds a stage at the defaults of its variables. Each error names their values.
std::shared_ptr<const Stage> buildAtDefaults(const StageTemplate& source, const StageBuilder& build);

/// A stage that is `usual` at its defaults, and has a parameter `stage.NAME` for each variable. Any thread
/// may call `build`.
std::shared_ptr<const Stage> withVariables(StageTemplate source, std::shared_ptr<const Stage> usual,
                                           StageBuilder build);

/// Those of the settings that are stages' variables.
Settings variablesIn(Settings settings);

} // namespace tiltlab
