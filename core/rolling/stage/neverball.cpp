#include "core/rolling/stage/neverball.h"

#include "core/rolling/formats/model.h"
#include "core/rolling/formats/sol_file.h"
#include "core/rolling/geometry/convex_hull.h"
#include "core/rolling/stage/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace tiltlab::rolling {
namespace {

constexpr std::size_t mostHullCorners = 10'000;

Point upright(Point point) {
    return {point.x, -point.z, point.y};
}

/// A lump's drawn faces need not close, so what is solid is the hull of its vertices.
void addHull(Model& model, const std::vector<Point>& points) {
    for (const Triangle& triangle : convexHull(points)) {
        model.addCollision(triangle);
    }
}

/// For where textures are not shown: a material's name mostly says its colour.
Colour colourOf(const SolFile::Material& material) {
    static const std::vector<std::pair<std::string, Colour>> named{
        {"green", 0xFF8DBB82},  {"grass", 0xFF8DBB82},  {"blue", 0xFF7FA3D1},  {"red", 0xFFD08A80},
        {"yellow", 0xFFE0CF86}, {"orange", 0xFFE0AC78}, {"brown", 0xFFB59A7E}, {"wood", 0xFFB59A7E},
        {"purple", 0xFFA793C6}, {"black", 0xFF596069}};
    for (const auto& [word, colour] : named) {
        if (material.name.find(word) != std::string::npos) {
            return colour;
        }
    }
    const auto [red, green, blue, alpha] = material.diffuse;
    return red == green && green == blue ? noColour : rolling::colourOf(red, green, blue);
}

using TextureSource = std::function<std::shared_ptr<const std::string>(const std::string& material)>;

class Converter {
public:
    Converter(const SolFile& sol, const TextureSource& textures) : sol_(sol) {
        for (const SolFile::Material& material : sol.materials) {
            const auto [red, green, blue, alpha] = material.diffuse;
            constexpr double usual = 0.8; // the game's light makes up for it
            materials_.push_back({material.mirrorsItsTexture() ? nullptr : textures(material.name),
                                  rolling::colourOf(red / usual, green / usual, blue / usual),
                                  material.isDecal()});
        }
        std::ranges::transform(sol.materials, std::back_inserter(colours_), colourOf);
    }

    StageLayout convert() {
        if (sol_.balls.empty() || sol_.vertices.empty()) {
            throw InputError("it has no ball or no ground, so it is artwork and not a level");
        }
        refuseTooManyParts(sol_.bodies.size(), "bodies");
        refuseTooManyParts(sol_.paths.size(), "stops of paths");
        refuseTooManyParts(sol_.items.size(), "items");
        refuseTooManyParts(sol_.goals.size(), "goals");
        refuseTooManyParts(sol_.switches.size(), "switches");
        refuseTooManyParts(sol_.teleporters.size(), "teleporters");
        layout_.start = upright(sol_.balls.front().position);
        layout_.fallOutZ = sol_.vertices.front().y;
        addRules();
        addPaths();
        std::ranges::for_each(sol_.bodies, [this](const SolFile::Body& body) { addBody(body); });
        addThings();
        if (sol_.hasCarriers) {
            layout_.warnings.emplace_back(
                "left out: the motion of items, goals, switches, teleporters and paths along other paths");
        }
        return std::move(layout_);
    }

private:
    double fact(const std::string& key) const {
        const double number =
            sol_.dictionary.contains(key) ? parseNumber(sol_.dictionary.at(key)).value_or(0) : 0;
        return std::fmin(std::fmax(number, 0), 1e9);
    }

    void addRules() {
        constexpr double withoutLimit = 600; // s; a run must end
        // Through text, so that the file's 0.3F becomes 0.3 and not 0.30000001192.
        const double radius = *parseNumber(fmt::format("{}", sol_.balls.front().radius));
        parameter::ballRadius.check(radius, {});
        layout_.timeLimit = fact("time") > 0 ? fact("time") / 100 : withoutLimit;
        layout_.defaults = {{parameter::ballRadius.name, radius}};
        layout_.requiredCoins = static_cast<std::int64_t>(fact("goal"));
    }

    int pathAt(std::int32_t index) const {
        SolFile::at(sol_.paths, index);
        return index;
    }

    void addPaths() {
        for (const SolFile::Path& path : sol_.paths) {
            const auto [w, x, y, z] = path.rotation;
            const Eigen::Quaterniond turn(w, x, -z, y);
            layout_.keyframes.push_back(
                {toVector(upright(path.position)),
                 turn.norm() > 1e-6 ? turn.normalized() : Eigen::Quaterniond::Identity(),
                 std::max(std::round(path.seconds * 1000.0), 1.0) / 1000, pathAt(path.next), path.enabled,
                 path.smooth});
        }
    }

    void addFaces(Model& model, SolFile::Range range) {
        for (const std::int32_t index : spend(range)) {
            const SolFile::Face& face = SolFile::at(sol_.faces, index);
            Triangle triangle;
            Shading shading{.material = face.material};
            for (std::size_t i = 0; i < 3; ++i) {
                const SolFile::Corner& corner = SolFile::at(sol_.corners, face.corners[i]);
                triangle[i] = upright(SolFile::at(sol_.vertices, corner.vertex));
                // Looks are no reason to refuse a level.
                if (corner.side >= 0 && corner.side < std::ssize(sol_.sides) && corner.uv >= 0 &&
                    corner.uv < std::ssize(sol_.uvs)) {
                    shading.normals[i] = upright(sol_.sides[corner.side].normal);
                    shading.uvs[i] = sol_.uvs[corner.uv];
                }
            }
            model.addVisible(triangle, SolFile::at(colours_, face.material), shading);
        }
    }

    /// Ranges may overlap, so a small file can ask for any amount of work.
    std::span<const std::int32_t> spend(SolFile::Range range) {
        const std::span<const std::int32_t> indices = SolFile::within(sol_.indices, range);
        work_ += indices.size() + 1;
        if (work_ > maxTriangles) {
            refuseTooManyTriangles();
        }
        return indices;
    }

    void addBody(const SolFile::Body& body) {
        Model model;
        addFaces(model, body.faces);
        for (const SolFile::Lump& lump : SolFile::within(sol_.lumps, body.lumps)) {
            addFaces(model, lump.faces);
            std::vector<Point> points;
            for (const std::int32_t index : spend(lump.vertices)) {
                points.push_back(upright(SolFile::at(sol_.vertices, index)));
            }
            if (points.size() > mostHullCorners) {
                throw InputError("a lump has more than the limit of " + counted(mostHullCorners, "corner"));
            }
            if (lump.isSolid() && points.size() >= 3) {
                addHull(model, points);
            }
        }
        model.transform(Affine::Identity());
        std::map<int, int> own; // a level may have many bodies and many materials
        for (Shading& shading : model.appearance.triangles) {
            const auto [known, isNew] = own.try_emplace(shading.material);
            shading.material = known->second =
                isNew ? model.addMaterial(materials_[shading.material], "") : known->second;
        }
        const std::int32_t turnPath = body.turnPath < 0 ? body.slidePath : body.turnPath;
        layout_.bodies.push_back({.visible = std::make_shared<Mesh>(std::move(model.visible)),
                                  .colours = std::make_shared<Colours>(std::move(model.colours)),
                                  .solid = std::make_shared<Mesh>(std::move(model.collision)),
                                  .slide = body.slidePath < 0 ? -1 : pathAt(body.slidePath),
                                  .turn = turnPath < 0 ? -1 : pathAt(turnPath),
                                  .appearance = appearanceOf(std::move(model.appearance))});
    }

    Zone zoneOf(const SolFile::Thing& thing, double height) const {
        const Vec3 carrier =
            thing.carrier < 0 ? Vec3::Zero() : layout_.keyframes[pathAt(thing.carrier)].position;
        return {toPoint(carrier + toVector(upright(thing.position))), std::max<double>(thing.radius, 0.001),
                height, true};
    }

    void addThings() {
        for (const SolFile::Thing& goal : sol_.goals) {
            layout_.goals.push_back(zoneOf(goal, 1.5));
        }
        for (const SolFile::Thing& teleporter : sol_.teleporters) {
            layout_.teleporters.push_back({zoneOf(teleporter, 1), toVector(upright(teleporter.exit))});
        }
        for (const SolFile::Thing& toggle : sol_.switches) {
            layout_.switches.push_back(
                {zoneOf(toggle, 1), toggle.value < 0 ? std::vector<int>() : std::vector{pathAt(toggle.value)},
                 toggle.seconds, toggle.on, toggle.hidden});
        }
        for (const SolFile::Thing& item : sol_.items) {
            if (item.kind == 1) {
                layout_.coins.push_back({zoneOf(item, 0).position, item.value});
            } else if (item.kind == 2 || item.kind == 3) {
                layout_.sizeItems.push_back({zoneOf(item, 0).position, item.kind == 2 ? 1 : -1});
                addOnce(layout_.warnings,
                        "its items grow and shrink the ball only with rules = \"neverball\"");
            } else {
                addOnce(layout_.warnings, "left out: the items that add time");
            }
        }
    }

    const SolFile& sol_;
    Colours colours_; ///< of the materials
    std::vector<Material> materials_;
    std::size_t work_ = 0;
    StageLayout layout_;
};

StageLayout convertLevel(std::string_view bytes, const std::string& fileName, const TextureSource& textures) {
    try {
        const SolFile sol = parseSol(bytes);
        StageLayout layout = Converter(sol, textures).convert();
        layout.name = stemOf(fileName);
        layout.designed = true;
        for (std::string& warning : layout.warnings) {
            warning = located({fileName}, warning);
        }
        return layout;
    } catch (const InputError& error) {
        throw InputError({fileName}, error.what());
    }
}

} // namespace

StageLayout readLevel(std::string_view bytes, const std::string& fileName) {
    return convertLevel(bytes, fileName, [](const std::string& /*material*/) { return nullptr; });
}

StageLayout readLevel(const std::string& path, FileSource& files) {
    return convertLevel(files.read(path), files.describe(path), [&](const std::string& material) {
        const std::string stem = (Path(path).parent_path() / ("../textures/" + material)).generic_string();
        const std::shared_ptr<const std::string> png = files.readTexture(stem + ".png");
        return png ? png : files.readTexture(stem + ".jpg");
    });
}

std::vector<InstalledStage> installedLevels() {
    const Path folder = "/usr/share/games/neverball";
    std::vector<InstalledStage> levels;
    std::ifstream sets(folder / "sets.txt");
    for (std::string set; sets >> set;) {
        std::ifstream list(folder / set);
        for (std::string line; std::getline(list, line);) {
            if (const Path level = folder / trimmed(line);
                level.extension() == ".sol" && std::filesystem::exists(level)) {
                const std::string name = stemOf(set).substr(set.find('-') + 1); // of "set-easy.txt"
                levels.push_back({level.string(), name + ": " + level.stem().string(), "Neverball: " + name});
            }
        }
    }
    return levels;
}

} // namespace tiltlab::rolling
