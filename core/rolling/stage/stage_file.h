// A stage of the rolling world, as its TOML file describes it.
#pragma once

#include "core/base/files.h"
#include "core/base/parameter.h"
#include "core/base/toml.h"
#include "core/world/scene.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tiltlab::rolling {

struct Goal {
    Point position; ///< its centre
    double radius = 1;
    std::optional<double> height; ///< of an upright cylinder; a sphere has none
};

struct Body {
    std::string name;
    std::shared_ptr<const Mesh> mesh; ///< in the stage's coordinates
    std::optional<double> friction;
    std::optional<double> restitution;
};

struct StageLayout {
    std::string name;
    Point start; ///< the ball's centre
    Place startPlace;
    double fallOutZ = -20;
    std::vector<Goal> goals;
    std::vector<Body> bodies;
    Settings defaults; ///< the stage's [set]
};

/// `known` are the parameters that the stage may set.
StageLayout readStage(const TomlNode& document, FileSource& files, const Parameters& known);

Scene sceneOf(const StageLayout& layout);

} // namespace tiltlab::rolling
