// The rows of an agent's card that say how its settings are sampled or searched.
#pragma once

#include "ui/panels/experiment/fields.h"

namespace tiltlab::ui {

/// For an agent that has a sample or a search.
QLayout* searchForm(ExperimentDocument& document, std::size_t agent, FieldErrors& errors);

} // namespace tiltlab::ui
