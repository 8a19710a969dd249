// The kinds of part that a stage can have. The reader, the builder and the editor all work from this one
// list.
#pragma once

#include "core/rolling/stage/stage_spec.h"

namespace tiltlab::rolling {

class StageBuilder;

struct PartKind {
    /// What the editor offers to add.
    struct Example {
        std::string title;
        std::string keys; ///< as TOML, without a position
    };

    std::string name; ///< of its tables
    std::string title;
    std::vector<Field<PartSpec>> fields;
    void (StageBuilder::*build)(const PartSpec&) = nullptr;
    std::vector<Example> examples{{title, ""}};
    /// Refuses keys that do not go together, before any is read. May be null.
    void (*check)(const TomlNode& table) = nullptr;
};

/// In the order in which they are built.
const std::vector<PartKind>& partKinds();
/// Of the items of a body's `path`.
const PartKind& stopKind();

PartSpec readPart(const TomlNode& table, const PartKind& kind, TomlPath path);

} // namespace tiltlab::rolling
