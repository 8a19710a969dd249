// Whether runs may join those of a study. Resuming and merging both ask this.
#pragma once

#include "core/study/study_reader.h"

namespace tiltlab {

/// Throws unless the study is as it was written, and was made as other runs are: by the same simulation and
/// engine, with the same columns. `others` names what makes those, such as a file or "this Tiltlab".
void requireFit(const StudyReader& study, const Provenance& made, const Schema& schema,
                const std::string& others);

/// What a study of this plan says of its making.
Provenance provenanceOf(const Plan& plan);

} // namespace tiltlab
