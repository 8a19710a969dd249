#include "core/experiment/library.h"

#include "core/experiment/experiment_file.h"
#include "core/experiment/variable_stage.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {
namespace {

Names stemsIn(const Path& folder) {
    Names stems;
    for (const auto& [name, bytes] : builtInFiles()) {
        if (const Path path(name);
            path.parent_path() == folder && contains({".toml", ".lua"}, suffixOf(path))) {
            stems.push_back(path.stem().string());
        }
    }
    return stems;
}

FileMap builtInFolder(const Path& folder) {
    FileMap files;
    for (const auto& [name, bytes] : builtInFiles()) {
        if (const Path path(name); path.parent_path() == folder) {
            files[path.filename().string()] = bytes;
        }
    }
    return files;
}

/// A bare word that names no file is a misspelt built-in name.
void refuseUnknownWord(const std::string& name, const Path& folder, std::string_view what,
                       const Names& builtIn, const SourceLocation& askedFrom) {
    const Path path(name);
    if (path.has_extension() || path.has_parent_path() || FileSource(folder).exists(name)) {
        return;
    }
    const bool lacksSuffix = FileSource(folder).exists(name + ".toml");
    throw InputError(askedFrom, unknownName(what, name, lacksSuffix ? Names{name + ".toml"} : builtIn));
}

TomlNode readDocument(FileSource& files, const std::string& entry, const SourceLocation& askedFrom) {
    return TomlNode::parse(files.read(entry, askedFrom), files.describe(entry));
}

bool isExperiment(const TomlNode& document) {
    return document.find("stages") != nullptr || document.find("agent") != nullptr;
}

bool isStage(const TomlNode& document) {
    return document.find("start") != nullptr || document.find("world") != nullptr ||
           document.find("body") != nullptr || document.find("base") != nullptr;
}

const World& worldOf(const TomlNode& document, const Worlds& worlds) {
    const TomlNode* named = document.find("world");
    Names known;
    for (const World* world : worlds) {
        if (named == nullptr || named->text() == world->info().name) {
            return *world;
        }
        known.push_back(world->info().name);
    }
    document.require("world").fail(unknownName("world", document.require("world").text(), known));
}

const World* worldForLevel(const Path& file, const Worlds& worlds) {
    const auto found = std::ranges::find_if(
        worlds, [&](const World* world) { return contains(world->info().levelSuffixes, suffixOf(file)); });
    return found == worlds.end() ? nullptr : *found;
}

const World* worldForScript(const Path& file, const Worlds& worlds) {
    const auto found = std::ranges::find_if(worlds, [&](const World* world) {
        return !suffixOf(file).empty() && world->info().scriptSuffix == suffixOf(file);
    });
    return found == worlds.end() ? nullptr : *found;
}

TomlNode readStageDocument(FileSource& files, const std::string& entry, const SourceLocation& askedFrom) {
    TomlNode document = readDocument(files, entry, askedFrom);
    if (isExperiment(document) && !isStage(document)) {
        document.fail("this is an experiment, where a stage is needed");
    }
    return document;
}

LoadedStage loadFrom(FileSource files, const std::string& entry, const Worlds& worlds,
                     const SourceLocation& askedFrom, int wantedVersion = 0) {
    const auto versionIn = [wantedVersion](const World& world) {
        const int newest = world.info().simulationVersion;
        return wantedVersion >= 1 && wantedVersion <= newest ? wantedVersion : newest;
    };
    for (const World* reader : {worldForLevel(entry, worlds), worldForMesh(entry, worlds)}) {
        if (reader != nullptr) {
            files.read(entry, askedFrom);
            std::shared_ptr<const Stage> stage = reader->loadLevel(entry, files, versionIn(*reader));
            return {reader, std::move(stage),
                    std::make_shared<StageFiles>(StageFiles{entry, files.filesRead(), files.texturesRead()}),
                    versionIn(*reader)};
        }
    }
    const World* scripted = worldForScript(entry, worlds);
    const StageTemplate source =
        scripted != nullptr ? scripted->loadStageScript(files.describe(entry), files.read(entry, askedFrom),
                                                        versionIn(*scripted))
                            : templateOf(readStageDocument(files, entry, askedFrom));
    LoadedStage loaded;
    const std::shared_ptr<const Stage> usual = buildAtDefaults(source, [&](const TomlNode& document) {
        loaded.world = &worldOf(document, worlds);
        loaded.simulationVersion = versionIn(*loaded.world);
        return loaded.world->loadStage(document, files, loaded.simulationVersion);
    });
    loaded.source = std::make_shared<StageFiles>(StageFiles{entry, files.filesRead(), files.texturesRead()});
    const FileSource embedded = files.restrictedTo(
        loaded.source->files, "a variant can use only the files that the stage uses at its defaults");
    loaded.stage = withVariables(source, usual, [loaded, embedded](const TomlNode& document) {
        FileSource own = embedded;
        return loaded.world->loadStage(document, own, loaded.simulationVersion);
    });
    return loaded;
}

/// The name of a built-in stage's file.
std::string builtInEntry(const std::string& name) {
    return name + (builtInFiles().contains("stages/" + name + ".toml") ? ".toml" : ".lua");
}

} // namespace

FileMap StageFiles::beside() const {
    FileMap others = files;
    others.erase(entry);
    for (const auto& [path, bytes] : textures) {
        if (Path(path).is_relative() && *Path(path).begin() != "..") {
            others[path] = *bytes;
        }
    }
    return others;
}

Names builtInStages() {
    return stemsIn("stages");
}

Names builtInExperiments() {
    return stemsIn("experiments");
}

LoadedStage loadStage(const std::string& name, const Worlds& worlds, const Path& folder,
                      const SourceLocation& askedFrom) {
    if (contains(builtInStages(), name)) {
        return loadStage(StageFiles{builtInEntry(name), builtInFolder("stages")}, worlds, "");
    }
    refuseUnknownWord(name, folder, "stage", builtInStages(), askedFrom);
    const Path path = folder / name;

    return loadFrom(FileSource(path.parent_path()), path.filename().string(), worlds, askedFrom);
}

LoadedStage loadStage(const StageFiles& stored, const Worlds& worlds, const Path& shownFolder,
                      int simulationVersion) {
    return loadFrom(FileSource(stored.files, shownFolder, stored.textures), stored.entry, worlds, {},
                    simulationVersion);
}

void writeBeside(const Path& folder, const FileMap& files) {
    for (FileSource there(folder); const auto& [name, bytes] : files) {
        if (const Path path = Path(name).lexically_normal(); path.is_absolute() || *path.begin() == "..") {
            throw InputError(
                {name},
                "the stage needs this file from outside its own folder, and it cannot be written there");
        }
        if (there.exists(name) && there.read(name) != bytes) {
            throw InputError(
                {name}, "the stage's file would replace another of this name; save it in another folder");
        }
    }
    for (const auto& [name, bytes] : files) {
        std::filesystem::create_directories((folder / name).parent_path());
        writeFile(folder / name, bytes);
    }
}

LoadedStage loadUnsavedStage(const Path& file, const std::string& text, const Worlds& worlds,
                             const FileMap& beside) {
    FileSource files(file.parent_path());
    for (const auto& [path, bytes] : beside) {
        files.substitute(path, bytes);
    }
    files.substitute(file.filename().string(), text);
    return loadFrom(std::move(files), file.filename().string(), worlds, {});
}

const World& worldOfStage(const std::string& name, const Worlds& worlds) {
    const bool builtIn = contains(builtInStages(), name);
    FileSource files = builtIn ? FileSource(builtInFiles(), "") : FileSource("");
    const std::string path = builtIn ? "stages/" + builtInEntry(name) : name;
    try {
        return suffixOf(path) == ".toml" ? worldOf(readDocument(files, path, {}), worlds) : *worlds.front();
    } catch (const InputError&) {
        return *worlds.front();
    }
}

std::vector<LoadedStage> loadStages(const Experiment& experiment, const Worlds& worlds) {
    std::vector<LoadedStage> stages;
    for (const StageChoice& choice : experiment.stages) {
        const SourceLocation place = experiment.origin.at(fmt::format("stages.{}", stages.size()));
        stages.push_back(loadStage(choice.file, worlds, experiment.origin.folder, place));
    }
    return stages;
}

std::vector<Column> builtInColumns(const World& world, const Worlds& worlds) {
    std::vector<Column> known;
    const auto add = [&](const Column& declared) {
        if (findNamed(known, declared.name) == nullptr) {
            known.push_back(declared);
        }
    };
    for (const std::string& name : builtInStages()) {
        if (&worldOfStage(name, worlds) != &world) {
            continue;
        }
        const std::shared_ptr<const Stage> stage = loadStage(name, worlds).stage;
        for (const AgentInfo& agent : world.info().agents) {
            std::ranges::for_each(stage->resultColumns(agent.name).metrics, add);
            for (const Parameter& parameter : stage->parameters(agent.name)) {
                add({.name = parameter.name,
                     .role = Role::Parameter,
                     .type = parameter.type,
                     .unit = parameter.unit,
                     .help = parameter.help,
                     .title = parameter.title});
            }
        }
    }
    return known;
}

Experiment loadExperiment(const std::string& name) {
    if (contains(builtInExperiments(), name)) {
        FileSource files(builtInFiles(), "");
        return readExperiment(readDocument(files, "experiments/" + name + ".toml", {}), "");
    }
    refuseUnknownWord(name, "", "experiment", builtInExperiments(), {});
    FileSource files("");
    const TomlNode document = readDocument(files, name, {});
    if (isStage(document) && !isExperiment(document)) {
        document.fail("this is a stage, where an experiment is needed");
    }
    return readExperiment(document, Path(name).parent_path());
}

FileKind kindOf(const std::string& name, const Worlds& worlds) {
    Names builtIn = builtInExperiments();
    if (contains(builtIn, name)) {
        return FileKind::Experiment;
    }
    for (const std::string& stage : builtInStages()) {
        if (stage == name) {
            return FileKind::Stage;
        }
        builtIn.push_back(stage);
    }
    refuseUnknownWord(name, "", "stage or experiment", builtIn, {});
    if (worldForMesh(name, worlds) != nullptr) {
        return FileKind::Mesh;
    }
    if (worldForLevel(name, worlds) != nullptr || worldForScript(name, worlds) != nullptr) {
        return FileKind::Stage;
    }
    if (suffixOf(name) != ".toml") {
        return FileKind::Study; // opening it tells whether it is one
    }
    FileSource files("");
    const TomlNode document = readDocument(files, name, {});
    if (!isExperiment(document) && !isStage(document)) {
        document.fail("this is neither an experiment, which has 'stages', nor a stage, which has 'start'");
    }
    return isExperiment(document) ? FileKind::Experiment : FileKind::Stage;
}

const World* worldForMesh(const Path& file, const Worlds& worlds) {
    for (const World* world : worlds) {
        if (contains(world->info().meshSuffixes, suffixOf(file))) {
            return world;
        }
    }
    return nullptr;
}

} // namespace tiltlab
