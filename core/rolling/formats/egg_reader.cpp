#include "core/rolling/formats/egg_reader.h"

#include "core/rolling/formats/egg_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab::rolling {
namespace {

/// Groups, faces and corners, each counted whenever an instance repeats it.
constexpr std::size_t mostVisits = 40'000'000;
constexpr std::size_t visitsForAGroup = 20; // it costs about as much as this many corners

/// Where a walk through the groups stands.
struct Context {
    const std::string* path = nullptr;
    const EggFile* file = nullptr;
    Affine node = Affine::Identity();     ///< the product of all enclosing transforms
    Affine vertices = Affine::Identity(); ///< the same, as far as the nearest instance
    const EggRole* role = nullptr;
};

class Walker {
public:
    Walker(FileSource& files, int simulationVersion) : files_(files), simulationVersion_(simulationVersion) {}

    Model read(const std::string& path) {
        const auto& [name, file] = parsed(path);
        model_.toZUp = file.toZUp;
        folder_ = Path(path).parent_path();
        visit(file.groups.front(), {&name, &file});
        if (!leftOut_.empty()) {
            model_.warnings.push_back("left out: " + joined(leftOut_, "; "));
        }
        return std::move(model_);
    }

private:
    const std::pair<const std::string, EggFile>& parsed(const std::string& path) {
        if (!parsed_.contains(path)) {
            try {
                const EggFile& file = parsed_[path] = parseEgg(files_.read(path));
                std::ranges::for_each(file.leftOut, [this](const std::string& what) { leaveOut(what); });
            } catch (const InputError& error) {
                throw InputError({open_.empty() ? "" : path}, error.what());
            }
        }
        return *parsed_.find(path);
    }

    void leaveOut(const std::string& what) {
        if (leftOut_.size() < 10) {
            addOnce(leftOut_, what);
        }
    }

    void spend(std::size_t visits) {
        visits_ += visits;
        if (visits_ > mostVisits) {
            throw InputError("with all its instances, it has more groups and corners than the limit allows");
        }
    }

    void visit(const EggGroup& group, Context context) {
        spend(visitsForAGroup * (1 + group.files.size() + group.references.size()));
        if (std::ranges::find(open_, &group) != open_.end()) {
            throw InputError(
                fmt::format("'{}' refers to itself", group.name.empty() ? *context.path : group.name));
        }
        if (open_.size() > maxNesting) {
            throw InputError(
                fmt::format("its groups and files are nested deeper than the limit of {}", maxNesting));
        }
        open_.push_back(&group);
        context.node = context.node * group.transform;
        context.vertices = group.instance ? context.node : context.vertices;
        if (group.role) {
            context.role = &*group.role;
            if (!group.role->leftOut.empty()) {
                leaveOut(group.role->leftOut);
            }
        }

        const std::size_t first = model_.visible.size();
        for (const EggFace& face : group.faces) {
            addFace(face, context);
        }
        if (const std::optional<bool> isGoal = markerNamed(group.name, simulationVersion_)) {
            model_.addMarker(*isGoal, context.node, first);
        }
        for (const std::size_t child : group.children) {
            visit(context.file->groups[child], context);
        }
        context.node = context.vertices; // what is brought in from elsewhere moves only with an instance
        for (const std::string& name : group.references) {
            const auto found = context.file->groupsByName.find(name);
            if (found == context.file->groupsByName.end()) {
                throw InputError(fmt::format("there is no group '{}' to refer to", name));
            }
            visit(context.file->groups[found->second], context);
        }
        for (const std::string& name : group.files) {
            visitFile(name, context);
        }
        open_.pop_back();
    }

    /// Only EGG files are looked for, so that a reference cannot have any other file put into a study.
    const std::string& resolve(const std::string& name, const std::string& from) {
        const auto [entry, isNew] = resolved_.try_emplace({from, name});
        for (const char* suffix : {"", ".egg", ".pz", ".egg.pz"}) {
            const std::string path =
                isNew && entry->second.empty()
                    ? (Path(from).parent_path() / (name + suffix)).lexically_normal().generic_string()
                    : "";
            if (suffixOf(path).starts_with(".egg") && files_.exists(path)) {
                entry->second = path;
            }
        }
        if (isNew && entry->second.empty()) {
            leaveOut(fmt::format("the file '{}', which is missing", name.substr(0, 100)));
        }
        return entry->second;
    }

    void visitFile(const std::string& name, const Context& context) {
        if (const std::string& path = resolve(name, *context.path); !path.empty()) {
            const auto& [key, file] = parsed(path);
            const Affine frame = context.vertices * Affine(context.file->toZUp.transpose() * file.toZUp);
            visit(file.groups.front(), {&key, &file, frame, frame, context.role});
        }
    }

    /// Its number in the model; -1 if it has no texture.
    int materialOf(const EggFace& face, const Context& context) {
        const auto texture = context.file->textures.find(face.texture);
        if (texture == context.file->textures.end()) {
            return -1;
        }
        const auto [known, isNew] = materials_.try_emplace(&texture->second);
        if (isNew) {
            const Path folder = Path(*context.path).parent_path().lexically_relative(folder_);
            known->second = model_.addMaterial({}, (folder / texture->second).generic_string());
        }
        return known->second;
    }

    void addFace(const EggFace& face, const Context& context) {
        spend(1 + face.vertices.size() +
              face.vertices.size() * face.vertices.size() / 100 *
                  (face.kind == EggFace::Kind::Polygon ? 1 : 0));
        const auto material = context.file->materials.find(face.material);
        Colour colour = material != context.file->materials.end() ? material->second : face.colour;
        std::vector<Point> corners;
        std::vector<CornerShading> shadings;
        const Eigen::Matrix3d ofNormals = context.vertices.linear().inverse().transpose();
        for (const std::int64_t number : face.vertices) {
            const EggPool& pool = context.file->pools[face.pool];
            const auto vertex = pool.vertices.find(number);
            if (vertex == pool.vertices.end()) {
                const std::string cause =
                    pool.defined ? fmt::format("the vertex pool '{}' has no vertex {}", pool.name, number)
                                 : fmt::format("there is no vertex pool '{}'", pool.name);
                throw InputError({context.file->groups.data() == open_.front() ? "" : *context.path},
                                 fmt::format("line {}: {}", face.line, cause));
            }
            corners.push_back(toPoint(context.vertices * toVector(vertex->second.position)));
            const auto& [normal, uv] = vertex->second.shading;
            shadings.push_back({toPoint(ofNormals * toVector(normal)), uv});
            colour = colour == noColour ? vertex->second.colour : colour;
        }

        std::vector<Triangle> triangles =
            face.kind == EggFace::Kind::Polygon ? triangulate(corners) : std::vector<Triangle>();
        for (std::size_t i = 2; face.kind != EggFace::Kind::Polygon && i < corners.size(); ++i) {
            triangles.push_back(face.kind == EggFace::Kind::Fan
                                    ? Triangle{corners[0], corners[i - 1], corners[i]}
                                    : Triangle{corners[i - 2 + i % 2], corners[i - 1 - i % 2], corners[i]});
        }
        const PolygonShading shading(corners, shadings, materialOf(face, context));
        for (const Triangle& triangle : triangles) {
            if (context.role == nullptr || context.role->visible) {
                model_.addVisible(triangle, colour, shading.of(triangle));
            }
            if (context.role != nullptr && context.role->solid) {
                model_.addCollision(triangle);
            }
        }
    }

    FileSource& files_;
    int simulationVersion_;
    std::map<std::string, EggFile> parsed_;
    std::map<std::pair<std::string, std::string>, std::string>
        resolved_; ///< by the referring file and the name
    std::vector<const EggGroup*> open_;
    std::size_t visits_ = 0;
    Path folder_; ///< of the first file
    std::map<const std::string*, int> materials_;
    Names leftOut_;
    Model model_;
};

} // namespace

Model readEgg(const std::string& path, FileSource& files, int simulationVersion) {
    return Walker(files, simulationVersion).read(Path(path).lexically_normal().generic_string());
}

} // namespace tiltlab::rolling
