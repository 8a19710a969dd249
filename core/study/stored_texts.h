// The stages and scripts inside a study that a person can read.
#pragma once

#include "core/study/study_reader.h"

namespace tiltlab {

struct StoredText {
    std::string name;  ///< of its file, without the author's folders
    std::string role;  ///< "the stage bridge", "the agent ours" or "a measure"
    std::string stage; ///< its label, if it is one
    std::string kind;  ///< of agent, if it is an agent's file
    std::string text;
};

/// Stages first. Meshes, levels and other files that are no text of a person's are left out.
std::vector<StoredText> storedTexts(const StudyReader& study);

} // namespace tiltlab
