#include "core/rolling/formats/mesh_file.h"

#include "core/base/built_in_files.h"
#include "core/rolling/formats/assimp_reader.h"
#include "core/rolling/formats/egg_reader.h"
#include "core/rolling/formats/mesh_process.h"

#include <fmt/core.h>

#include <numbers>

namespace tiltlab::rolling {

namespace {

Model readByFormat(const std::string& path, FileSource& files, int simulationVersion) {
    if (suffixOf(path).starts_with(".egg")) {
        return readEgg(path, files, simulationVersion);
    }
    // A built-in mesh is known to be sound, also where a study or a user has a copy of it.
    const std::string& bytes = files.read(path);
    if (std::ranges::any_of(builtInFiles(), [&](const auto& own) {
            return own.second == bytes && suffixOf(own.first) == suffixOf(path);
        })) {
        return readWithAssimp(
            path,
            [&](const std::string& wanted) { return wanted == path ? std::optional(bytes) : std::nullopt; },
            simulationVersion);
    }
    return readInOwnProcess(path, files, simulationVersion);
}

void readTextures(Model& model, const Path& folder, FileSource& files) {
    Names missing;
    for (auto material = model.appearance.materials.begin(); std::string name : model.textureFiles) {
        std::ranges::replace(name, '\\', '/');
        if (name.starts_with('/') || name.find(':') != std::string::npos) { // a place on its author's machine
            name = Path(name).filename().string();
        }
        if (!name.empty()) {
            material->image = files.readTexture((folder / name).generic_string());
        }
        if (!name.empty() && !material->image) {
            addOnce(missing, name.substr(0, 100));
        }
        ++material;
    }
    if (!missing.empty() && files.isOnDisk()) { // a study may have been made without them
        model.warnings.push_back(
            fmt::format("left out: {}, such as '{}'; each must be a PNG or JPEG file of at most {}",
                        counted(std::ssize(missing), "texture"), missing.front(), sizeText(maxTextureBytes)));
    }
}

} // namespace

Eigen::Matrix3d turnBy(const Triple& degrees) {
    Eigen::Matrix3d matrix = Eigen::Matrix3d::Identity();
    for (int axis = 0; axis < 3; ++axis) {
        matrix = Eigen::AngleAxisd(degrees.at(axis) * std::numbers::pi / 180, Vec3::Unit(axis))
                     .toRotationMatrix() *
                 matrix;
    }
    return matrix;
}

Names meshSuffixes() {
    return {".obj", ".gltf", ".glb", ".fbx", ".dae", ".stl", ".ply", ".egg", ".egg.pz"};
}

Model readModel(const std::string& path, FileSource& files, const SourceLocation& askedFrom,
                int simulationVersion) {
    const bool empty = files.read(path, askedFrom).empty();
    try {
        if (empty) {
            throw InputError("the file is empty");
        }
        if (!contains(meshSuffixes(), suffixOf(path))) {
            throw InputError("its name must end in one of " + joined(meshSuffixes()));
        }
        Model model = readByFormat(path, files, simulationVersion);
        readTextures(model, Path(path).parent_path(), files);
        for (std::string& warning : model.warnings) {
            warning = located({files.describe(path)}, warning);
        }
        return model;
    } catch (const InputError& error) {
        throw InputError(askedFrom,
                         fmt::format("cannot use the mesh '{}': {}", files.describe(path), error.what()));
    }
}

Model placed(Model model, const Placement& placement) {
    Affine by = Affine::Identity();
    by.linear() = turnBy(placement.rotation) * Vec3(placement.scale.data()).asDiagonal() *
                  (placement.up ? standing(*placement.up) : model.toZUp);
    by.translation() = Vec3(placement.position.data());
    model.transform(by);
    model.toZUp.setIdentity();
    return model;
}

} // namespace tiltlab::rolling
