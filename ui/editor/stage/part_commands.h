// Copying, pasting and deleting a stage's parts. The clipboard holds them as a stage file would.
#pragma once

#include "ui/editor/stage/world_editor.h"

namespace tiltlab::ui {

/// Those of the selected that are tables of the file's own lists.
std::string textOfSelection(const StageDocument& document);

/// Adds the tables in `text`, and selects them. Throws if it has none that the stage can take.
void pasteParts(StageDocument& document, const WorldEditor& world, const std::string& text,
                const QString& description);

void deleteSelection(StageDocument& document, const WorldEditor& world);

/// `stem` if no table of the list has that name, and else with the first number that is free.
std::string freeName(const StageDocument& document, const std::string& list, const std::string& stem,
                     const Names& alsoTaken = {});

} // namespace tiltlab::ui
