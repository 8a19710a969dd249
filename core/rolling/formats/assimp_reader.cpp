#include "core/rolling/formats/assimp_reader.h"

#include "core/base/files.h"
#include "core/rolling/formats/gltf_checks.h"
#include "core/rolling/formats/mesh_checks.h"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <charconv>

namespace tiltlab::rolling {
namespace {

/// glTF names a side file by a URI, in which a space is %20. Assimp takes that as it stands.
std::string percentDecoded(std::string uri) {
    for (std::size_t at = 0; (at = uri.find('%', at)) != std::string::npos && at + 3 <= uri.size(); ++at) {
        std::uint8_t byte = 0;
        if (const char* end = uri.data() + at + 3; std::from_chars(&uri[at + 1], end, byte, 16).ptr == end) {
            uri.replace(at, 3, 1, static_cast<char>(byte));
        }
    }
    return uri;
}

/// Gives Assimp its files from a fetcher, so that a study embeds side files too.
class FetchingSystem : public Assimp::IOSystem {
public:
    explicit FetchingSystem(const FileFetcher& fetch) : fetch_(fetch) {}

    bool Exists(const char* path) const override { return bytesAt(path).has_value(); }
    char getOsSeparator() const override { return '/'; }

    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        const std::optional<std::string>& bytes = bytesAt(path);
        return bytes ? new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()),
                                                  bytes->size())
                     : nullptr;
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }

    const std::optional<std::string>& bytesAt(const std::string& path) const {
        const auto [entry, isNew] = files_.try_emplace(path);
        std::optional<std::string>& bytes = entry->second;
        if (isNew) {
            bytes = fetch_(path);
            if (!bytes && percentDecoded(path) != path) {
                bytes = fetch_(percentDecoded(path));
            }
        }
        if (isNew && bytes) {
            if (suffixOf(path) == ".stl") {
                bytes = plainStl(*bytes);
            }
            checkWholeAndWithinLimits(*bytes, suffixOf(path));
            if (contains({".obj", ".mtl"}, suffixOf(path))) {
                bytes = plainObjLines(*bytes);
            }
        }
        return bytes;
    }

private:
    const FileFetcher& fetch_;
    mutable std::map<std::string, std::optional<std::string>> files_;
};

Affine affineOf(const aiMatrix4x4& matrix) {
    return Affine(
        Eigen::Map<const Eigen::Matrix<float, 4, 4, Eigen::RowMajor>>(&matrix.a1).cast<double>().eval());
}

class Gatherer {
public:
    Gatherer(const aiScene& scene, bool linearColours, int simulationVersion)
        : scene_(scene), linearColours_(linearColours), simulationVersion_(simulationVersion) {}

    /// Instances can multiply a small file, so its triangles are counted before any is made.
    std::size_t count(const aiNode& node, int depth) const {
        if (depth > maxNesting) {
            throw InputError(fmt::format("its nodes are nested deeper than the limit of {}", maxNesting));
        }
        std::size_t triangles = 0;
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            triangles += scene_.mMeshes[index]->mNumFaces;
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            triangles += count(*child, depth + 1);
        }
        return triangles;
    }

    void add(const aiNode& node, const Affine& frame) {
        const std::size_t first = model.visible.size();
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            addMesh(*scene_.mMeshes[index], frame);
        }
        const std::optional<bool> isGoal = markerNamed(node.mName.C_Str(), simulationVersion_);
        // Godot and Unity put a goal's mesh in a child of its node.
        const bool isItsChildren =
            model.visible.size() == first && simulationVersion_ >= since::enginesMeshLayouts;
        if (isGoal && !isItsChildren) {
            model.addMarker(*isGoal, frame, first);
        }
        const std::size_t markers = model.markers.size();
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            add(*child, frame * affineOf(child->mTransformation));
        }
        if (isGoal && isItsChildren && model.markers.size() == markers) {
            model.addMarker(*isGoal, frame, first);
        }
    }

    Model model;

private:
    Colour shown(const aiColor4D& colour) const {
        const auto encoded = [this](double part) { return linearColours_ ? std::pow(part, 1 / 2.2) : part; };
        return colourOf(encoded(colour.r), encoded(colour.g), encoded(colour.b));
    }

    /// Its number in the model; -1 if it has no texture.
    int materialOf(unsigned index) {
        const auto [known, isNew] = materials_.try_emplace(index, -1);
        const aiMaterial& material = *scene_.mMaterials[index];
        if (aiString file; isNew && material.GetTexture(aiTextureType_DIFFUSE, 0, &file) == AI_SUCCESS) {
            Material own;
            if (aiColor4D factor;
                linearColours_ && material.Get(AI_MATKEY_COLOR_DIFFUSE, factor) == AI_SUCCESS) {
                own.tint = shown(factor); // other formats' colours stand in for their textures
            }
            const aiTexture* embedded = scene_.GetEmbeddedTexture(file.C_Str());
            if (embedded != nullptr && embedded->mHeight == 0) { // a whole file, of mWidth bytes
                own.image = std::make_shared<std::string>(reinterpret_cast<const char*>(embedded->pcData),
                                                          embedded->mWidth);
            }
            const std::string name = linearColours_ ? percentDecoded(file.C_Str()) : file.C_Str();
            known->second = model.addMaterial(own, embedded != nullptr ? "" : name);
        }
        return known->second;
    }

    void addMesh(const aiMesh& mesh, const Affine& frame) {
        const aiMaterial& material = *scene_.mMaterials[mesh.mMaterialIndex];
        aiColor4D diffuse;
        const bool own = material.GetName().length > 0 &&
                         material.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME) &&
                         material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse) == AI_SUCCESS;
        const Colour usual = own ? shown(diffuse) : noColour;
        const int textured = mesh.HasTextureCoords(0) ? materialOf(mesh.mMaterialIndex) : -1;
        const Eigen::Matrix3d ofNormals = frame.linear().inverse().transpose();
        std::vector<Point> corners;
        std::vector<CornerShading> shadings;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            corners.clear();
            shadings.clear();
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
                const aiVector3D& vertex = mesh.mVertices[index];
                corners.push_back(toPoint(frame * Vec3(vertex.x, vertex.y, vertex.z)));
                const aiVector3D normal = mesh.HasNormals() ? mesh.mNormals[index] : aiVector3D();
                const aiVector3D uv = textured >= 0 ? mesh.mTextureCoords[0][index] : aiVector3D();
                shadings.push_back({toPoint(ofNormals * Vec3(normal.x, normal.y, normal.z)), {uv.x, uv.y}});
            }
            const Colour colour = mesh.HasVertexColors(0) && !corners.empty()
                                      ? shown(mesh.mColors[0][face.mIndices[0]])
                                      : usual;
            const PolygonShading shading(corners, shadings, textured);
            for (const Triangle& triangle : triangulate(corners)) {
                model.addVisible(triangle, colour, shading.of(triangle));
            }
        }
    }

    const aiScene& scene_;
    bool linearColours_;
    int simulationVersion_;
    std::map<unsigned, int> materials_;
};

/// FBX declares which of its axes points right, up and to the front.
Eigen::Matrix3d fbxAxes(const aiMetadata& facts) {
    Eigen::Matrix3d toYUp = Eigen::Matrix3d::Zero();
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int axis = row;
        int sign = 1;
        facts.Get(name, axis);
        facts.Get(name + "Sign", sign);
        toYUp(row++, std::clamp(axis, 0, 2)) = sign;
    }
    return standing(UpAxis::Y) * toYUp;
}

} // namespace

Model readWithAssimp(const std::string& path, const FileFetcher& fetch, int simulationVersion) {
    Assimp::Importer importer;
    auto* files = new FetchingSystem(fetch);
    importer.SetIOHandler(files); // the importer owns it
    const std::optional<std::string>& bytes =
        files->bytesAt(path); // here, where Assimp cannot catch a refusal
    const std::string suffix = suffixOf(path);
    if (bytes && suffix.starts_with(".gl") && simulationVersion >= since::enginesMeshLayouts) {
        refuseUnreadExtensions(*bytes);
    }
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const aiScene* scene = importer.ReadFile(path, aiProcess_ValidateDataStructure);
    if (scene == nullptr) {
        throw InputError(importer.GetErrorString());
    }
    Gatherer gatherer(*scene, suffix.starts_with(".gl"), simulationVersion);
    if (gatherer.count(*scene->mRootNode, 0) > maxTriangles) {
        refuseTooManyTriangles();
    }

    Affine root = affineOf(scene->mRootNode->mTransformation);
    Eigen::Matrix3d toZUp = standing(suffix == ".stl" || suffix == ".ply" ? UpAxis::Z : UpAxis::Y);
    if (suffix == ".dae") { // Assimp puts the declared unit, and a turn to Y-up, in the root
        const double unit = root.linear().col(0).norm();
        toZUp *= root.linear() / unit;
        root = Eigen::Scaling(unit);
    } else if (suffix == ".fbx" && scene->mMetaData != nullptr) {
        float centimetres = 1;
        scene->mMetaData->Get("UnitScaleFactor", centimetres);
        toZUp = fbxAxes(*scene->mMetaData);
        root = Eigen::Scaling(centimetres / 100.0);
    }
    gatherer.add(*scene->mRootNode, root);
    gatherer.model.toZUp = toZUp;
    return std::move(gatherer.model);
}

} // namespace tiltlab::rolling
