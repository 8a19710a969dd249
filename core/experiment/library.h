// Finds stages and experiments, built in or on the disk, and loads them.
#pragma once

#include "core/base/built_in_files.h"
#include "core/experiment/experiment.h"
#include "core/world/world.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace tiltlab {

/// The experiment that a new window starts with.
inline constexpr const char* firstExperiment = "three-heuristics";

Names builtInStages();
Names builtInExperiments();

/// All the bytes that make a stage, as a study embeds them.
struct StageFiles {
    std::string entry; ///< the stage file's name
    FileMap files;     ///< by paths from the stage file's folder
    Textures textures;

    /// All but the entry, and those textures that lie within its folder.
    FileMap beside() const;
};

struct LoadedStage {
    const World* world = nullptr;
    std::shared_ptr<const Stage> stage;
    std::shared_ptr<const StageFiles> source;
    int simulationVersion = 0; ///< that its runs follow
};

/// Loads a built-in name, or a path from `folder`. A missing file is reported at `askedFrom`.
LoadedStage loadStage(const std::string& name, const Worlds& worlds, const Path& folder = {},
                      const SourceLocation& askedFrom = {});
/// Messages show the files as lying in `shownFolder`. Its runs follow `simulationVersion` if its world has
/// that, and otherwise the newest.
LoadedStage loadStage(const StageFiles& stored, const Worlds& worlds, const Path& shownFolder,
                      int simulationVersion = 0);

/// Loads a file as if it held this text. What it refers to comes from `beside`, or else from the disk.
LoadedStage loadUnsavedStage(const Path& file, const std::string& text, const Worlds& worlds,
                             const FileMap& beside = {});
/// Writes the files that a stage refers to. They may come out of a stranger's study, so it throws, and writes
/// none, if one would go outside the folder or replace another file.
void writeBeside(const Path& folder, const FileMap& files);
/// Of a built-in name or a path, without loading it. One that cannot be read is taken for the first world's.
const World& worldOfStage(const std::string& name, const Worlds& worlds);

/// One for each of the experiment's stages.
std::vector<LoadedStage> loadStages(const Experiment& experiment, const Worlds& worlds);

/// The metrics and parameters that any of the world's agents has on any of its built-in stages.
std::vector<Column> builtInColumns(const World& world, const Worlds& worlds);

/// Loads a built-in name or a path.
Experiment loadExperiment(const std::string& name);

enum class FileKind : std::uint8_t { Study, Experiment, Stage, Mesh };

/// What a built-in name or a path stands for. Throws when it is nothing that Tiltlab knows.
FileKind kindOf(const std::string& name, const Worlds& worlds);

/// The world that reads this kind of mesh file, or null.
const World* worldForMesh(const Path& file, const Worlds& worlds);

} // namespace tiltlab
