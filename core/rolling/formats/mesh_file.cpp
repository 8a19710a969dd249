#include "core/rolling/formats/mesh_file.h"

#include "core/rolling/vectors.h"

#include <Eigen/Geometry>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <numbers>
#include <span>

namespace tiltlab::rolling {
namespace {

/// Assimp's OBJ reader takes a byte-order mark or an indent for part of a line's first word and skips the
/// line in silence, which shifts every later vertex number. It also skips a last line that has no end.
std::string plainObjLines(std::string_view text) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(byteOrderMark)) {
        text.remove_prefix(byteOrderMark.size());
    }
    std::string plain;
    plain.reserve(text.size() + 1);
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        if (const std::string_view line = trimmed(text.substr(0, end)); !line.empty()) {
            plain.append(line).push_back('\n');
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return plain;
}

/// Gives Assimp its files from a FileSource, so that a study embeds side files too.
class SourceSystem : public Assimp::IOSystem {
public:
    explicit SourceSystem(FileSource& files) : files_(files) {}

    bool Exists(const char* path) const override { return files_.exists(path); }
    char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        if (!files_.exists(path)) {
            return nullptr;
        }
        const auto [entry, isNew] = texts_.try_emplace(path);
        if (isNew) {
            entry->second = plainObjLines(files_.read(path));
        }
        const std::string& text = entry->second;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    FileSource& files_;
    FileMap texts_;
};

/// The turn that takes `up` to +Z and keeps the handedness.
Eigen::Matrix3d standing(UpAxis up) {
    if (up == UpAxis::Y) {
        return Eigen::Matrix3d{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    }
    return up == UpAxis::X ? Eigen::Matrix3d{{0, 0, -1}, {0, 1, 0}, {1, 0, 0}} : Eigen::Matrix3d::Identity();
}

Eigen::Matrix3d linearPart(const Placement& placement) {
    Eigen::Matrix3d matrix =
        Vec3(placement.scale.data()).asDiagonal() * standing(placement.up.value_or(UpAxis::Y));
    for (int axis = 0; axis < 3; ++axis) {
        const double radians = placement.rotation.at(axis) * std::numbers::pi / 180;
        matrix = Eigen::AngleAxisd(radians, Vec3::Unit(axis)).toRotationMatrix() * matrix;
    }
    return matrix;
}

} // namespace

Names meshSuffixes() {
    return {".obj"};
}

Mesh readMesh(const std::string& path, FileSource& files, const Placement& placement,
              const Place& askedFrom) {
    const auto refusal = [&](const std::string& reason) {
        return InputError(askedFrom,
                          fmt::format("cannot use the mesh '{}': {}", files.describe(path), reason));
    };
    files.read(path, askedFrom);
    if (!contains(meshSuffixes(), lowerCase(Path(path).extension().string()))) {
        throw refusal("its name must end in " + joined(meshSuffixes()));
    }

    Assimp::Importer importer;
    importer.SetIOHandler(new SourceSystem(files)); // the importer owns it
    const aiScene* scene = importer.ReadFile(path, aiProcess_Triangulate | aiProcess_ValidateDataStructure);
    if (scene == nullptr) {
        throw refusal(importer.GetErrorString());
    }

    const Eigen::Matrix3d linear = linearPart(placement);
    const auto place = [&](const aiVector3D& vertex) {
        const Vec3 placed = linear * Vec3(vertex.x, vertex.y, vertex.z) + Vec3(placement.position.data());
        if (!(placed.array().abs() <= maxCoordinate).all()) { // also true for NaN
            throw refusal(
                fmt::format("the vertex ({}, {}, {}) does not come to lie within {} m of the origin",
                            vertex.x, vertex.y, vertex.z, maxCoordinate));
        }
        return toPoint(placed);
    };

    Mesh mesh;
    for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
        for (const aiFace& face : std::span(part->mFaces, part->mNumFaces)) {
            if (face.mNumIndices != 3) {
                continue; // a loose edge or point
            }
            const auto corner = [&](int index) { return place(part->mVertices[face.mIndices[index]]); };
            if (const Triangle triangle{corner(0), corner(1), corner(2)}; area(triangle) > 0) {
                mesh.push_back(triangle);
            }
        }
    }
    if (mesh.empty()) {
        throw refusal("it has no faces");
    }
    if (mesh.size() > maxTriangles) {
        throw refusal("it has more than the limit of " + counted(maxTriangles, "triangle"));
    }
    return mesh;
}

} // namespace tiltlab::rolling
