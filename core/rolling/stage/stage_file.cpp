#include "core/rolling/stage/stage_file.h"

#include "core/rolling/formats/mesh_file.h"
#include "core/rolling/parameters.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab::rolling {
namespace {

constexpr double leastSize = 0.001; // m

Point readPoint(const TomlNode& node) {
    const auto [x, y, z] = node.triple(maxCoordinate);
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

const std::vector<TomlNode>& oneOrMore(const TomlNode& document, const std::string& key) {
    const TomlNode* list = document.find(key);
    if (list == nullptr || list->items().empty()) {
        document.fail(fmt::format("a stage needs at least one [[{}]]", key));
    }
    return list->items();
}

Goal readGoal(const TomlNode& node) {
    node.allowOnly({"position", "radius", "shape", "height"});
    Goal goal{.position = readPoint(node.require("position"))};
    if (const TomlNode* radius = node.find("radius")) {
        goal.radius = radius->number(leastSize, maxCoordinate);
    }
    const TomlNode* shape = node.find("shape");
    if (shape != nullptr && shape->choice({"sphere", "cylinder"}) == "cylinder") {
        goal.height = node.require("height").number(leastSize, maxCoordinate);
    } else if (const TomlNode* height = node.find("height")) {
        height->fail("only a goal with shape = \"cylinder\" has a height");
    }
    return goal;
}

Placement readPlacement(const TomlNode& node) {
    Placement placement;
    if (const TomlNode* up = node.find("up")) {
        const char axis = lowerCase(up->choice({"x", "y", "z", "X", "Y", "Z"})).front();
        placement.up = static_cast<UpAxis>(axis - 'x');
    }
    if (const TomlNode* scale = node.find("scale")) {
        if (scale->isList()) {
            placement.scale = scale->triple(maxCoordinate);
        } else {
            placement.scale.fill(scale->number(-maxCoordinate, maxCoordinate));
        }
        if (std::ranges::count(placement.scale, 0.0) > 0) {
            scale->fail("scale must not be zero");
        }
    }
    if (const TomlNode* rotation = node.find("rotation")) {
        placement.rotation = rotation->triple(3600);
    }
    if (const TomlNode* position = node.find("position")) {
        placement.position = position->triple(maxCoordinate);
    }
    return placement;
}

Body readBody(const TomlNode& node, FileSource& files) {
    node.allowOnly({"mesh", "up", "scale", "rotation", "position", "friction", "restitution"});
    const auto replacing = [&](const std::string& key, const Parameter& replaced) -> std::optional<double> {
        const TomlNode* own = node.find(key);
        return own != nullptr ? std::optional(own->number(replaced.min, replaced.max)) : std::nullopt;
    };
    const TomlNode& mesh = node.require("mesh");
    return {.name = mesh.text(),
            .mesh = std::make_shared<Mesh>(readMesh(mesh.text(), files, readPlacement(node), mesh.place())),
            .friction = replacing("friction", parameter::stageFriction),
            .restitution = replacing("restitution", parameter::stageRestitution)};
}

} // namespace

StageLayout readStage(const TomlNode& document, FileSource& files, const Parameters& known) {
    document.allowOnly({"name", "world", "start", "fall_out_z", "set", "goal", "body"});
    const TomlNode* name = document.find("name");
    const TomlNode& start = document.require("start");
    StageLayout layout{.name = name != nullptr ? name->text() : Path(document.place().file).stem().string(),
                       .start = readPoint(start),
                       .startPlace = start.place()};

    if (const TomlNode* fallOut = document.find("fall_out_z")) {
        layout.fallOutZ = fallOut->number(-maxCoordinate, maxCoordinate);
    }
    if (layout.start.z <= layout.fallOutZ) {
        start.fail(fmt::format("the start must lie above fall_out_z, which is {}", layout.fallOutZ));
    }
    if (const TomlNode* set = document.find("set")) {
        for (const TomlNode& entry : set->flattened()) {
            parameterNamed(known, entry.key(), entry.place()).check(entry.value(), entry.place());
            layout.defaults[entry.key()] = entry.value();
        }
    }
    for (const TomlNode& goal : oneOrMore(document, "goal")) {
        layout.goals.push_back(readGoal(goal));
    }
    std::size_t triangles = 0;
    for (const TomlNode& body : oneOrMore(document, "body")) {
        layout.bodies.push_back(readBody(body, files));
        triangles += layout.bodies.back().mesh->size();
        if (triangles > maxTriangles) {
            body.fail("the stage has more than the limit of " + counted(maxTriangles, "triangle"));
        }
    }
    return layout;
}

Scene sceneOf(const StageLayout& layout) {
    Scene scene;
    for (const Body& body : layout.bodies) {
        scene.push_back({.name = body.name, .form = Form::Mesh, .mesh = body.mesh});
    }
    scene.push_back({.name = "start",
                     .purpose = Purpose::Start,
                     .position = layout.start,
                     .radius = static_cast<float>(parameter::ballRadius.number(layout.defaults))});
    for (const Goal& goal : layout.goals) {
        scene.push_back({.name = "goal",
                         .purpose = Purpose::Goal,
                         .form = goal.height ? Form::Cylinder : Form::Sphere,
                         .position = goal.position,
                         .radius = static_cast<float>(goal.radius),
                         .height = static_cast<float>(goal.height.value_or(0))});
    }
    return scene;
}

} // namespace tiltlab::rolling
