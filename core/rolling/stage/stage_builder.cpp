#include "core/rolling/stage/stage_builder.h"

#include "core/rolling/stage/neverball.h"
#include "core/rolling/stage/parameters.h"
#include "core/rolling/stage/part_kinds.h"
#include "core/rolling/stage/primitives.h"
#include "core/rolling/stage/stage_checks.h"

#include <fmt/core.h>

#include <numbers>
#include <utility>

namespace tiltlab::rolling {
namespace {

constexpr Colour movingColour = 0xFFD9B77C;

Point pointOf(const Triple& triple) {
    return toPoint(Vec3(triple.data()));
}

/// The points of a square lattice that are nearest to its middle.
std::vector<Point> latticeAbout(const Triple& middle, std::int64_t count, double spacing) {
    const int reach = static_cast<int>(std::sqrt(count));
    std::vector<Vec3> offsets;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            offsets.emplace_back(x, y, 0);
        }
    }
    std::ranges::stable_sort(offsets, {}, [](const Vec3& offset) { return offset.squaredNorm(); });
    std::vector<Point> points(count);
    std::transform(offsets.begin(), offsets.begin() + count, points.begin(),
                   [&](const Vec3& offset) { return toPoint(Vec3(middle.data()) + spacing * offset); });
    return points;
}

/// Gives a place to the errors that have none.
void at(const SourceLocation& place, const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        throw error.place().file.empty() ? InputError(place, error.cause()) : error;
    }
}

} // namespace

StageBuilder::StageBuilder(const StageSpec& spec, FileSource& files, int simulationVersion)
    : spec_(spec), files_(files) {
    if (!spec.base.empty()) {
        at({spec.written.file}, [this] { takeBase(); });
    }
    layout_.name = spec.name;
    layout_.startPlace = spec.written;
    layout_.fallOutZ = spec.fallOutZ.value_or(layout_.fallOutZ);
    layout_.simulationVersion = simulationVersion;
    for (const auto& [name, value] : spec.set) {
        layout_.defaults[name] = value;
    }
    std::map<const PartKind*, std::size_t> counts;
    for (const PartSpec& part : spec.parts) {
        at(part.written, [&] {
            refuseTooManyParts(++counts[part.kind], "parts of the kind " + part.kind->name);
            (this->*part.kind->build)(part);
        });
    }
}

void StageBuilder::takeBase() {
    if (suffixOf(spec_.base) != ".sol") {
        throw InputError(
            fmt::format("base must be a Neverball level, whose name ends in .sol, not '{}'", spec_.base));
    }
    layout_ = files_.parsed<StageLayout>(spec_.base, [&] { return readLevel(spec_.base, files_); });
    goalsOfBase_ = std::exchange(layout_.goals, {});
}

StageLayout StageBuilder::finish(Finished finished) {
    const SourceLocation file{spec_.written.file};
    if (layout_.bodies.empty() && finished == Finished::Yes) {
        throw InputError(file, "a stage needs at least one [[body]]");
    }
    if (layout_.goals.empty()) {
        layout_.goals = goalsOfBase_;
    }
    const bool ownGoals = !layout_.goals.empty();
    bool hasStart = spec_.start || !spec_.base.empty();
    layout_.start = spec_.start ? pointOf(*spec_.start) : layout_.start;
    for (const Marker& marker : markers_) {
        if (marker.isGoal && !ownGoals) {
            layout_.goals.push_back({marker.position, marker.radius});
            at(file, [this] { refuseTooManyParts(layout_.goals.size(), "goals"); });
        } else if (!marker.isGoal && !std::exchange(hasStart, true)) {
            layout_.start = restingOn(layout_.triangles(&Body::solid), marker.position,
                                      parameter::ballRadius.number(layout_.defaults));
        }
    }
    if (finished == Finished::Yes && (!hasStart || !layout_.hasGoal())) {
        throw InputError(file, fmt::format("a stage needs {}, or a mesh with a node called {}; the "
                                           "window's stage editor places them",
                                           hasStart ? "at least one [[goal]]" : "a start",
                                           hasStart ? "goal" : "start"));
    }
    if (finished == Finished::Yes && layout_.start.z <= layout_.fallOutZ) {
        throw InputError(layout_.startPlace,
                         fmt::format("the start must lie above fall_out_z, which is {}", layout_.fallOutZ));
    }
    layout_.requiredCoins = spec_.requiredCoins.value_or(layout_.requiredCoins);
    return std::move(layout_);
}

Model StageBuilder::modelOf(const PartSpec& part) const {
    // A moving body's path adds its position.
    const Placement placement{part.up, part.scale, part.rotation, part.moves() ? Triple() : part.position};
    if (part.mesh.empty()) {
        return placed(primitive(part.shape, part.size), placement);
    }
    const auto& read = files_.parsed<Model>(
        part.mesh, [&] { return readModel(part.mesh, files_, part.written, layout_.simulationVersion); });
    try {
        Model model = placed(read, placement);
        if (model.visible.empty() && model.collision.empty()) {
            throw InputError("it has no faces");
        }
        if ((part.solid == "visible" && model.visible.empty()) ||
            (part.solid == "collision" && model.collision.empty())) {
            throw InputError(fmt::format("solid is \"{0}\", and it has no {0} polygons", part.solid));
        }
        return model;
    } catch (const InputError& error) {
        throw InputError(fmt::format("cannot use the mesh '{}': {}", part.mesh, error.cause()));
    }
}

void StageBuilder::addBody(const PartSpec& part) {
    Model model = modelOf(part);
    triangles_ += std::max(model.visible.size(), model.collision.size());
    if (triangles_ > maxTriangles) {
        throw InputError("the stage has more than the limit of " + counted(maxTriangles, "triangle"));
    }
    if (!part.colour.empty()) {
        std::ranges::fill(model.colours, colourNamed(part.colour));
        std::ranges::for_each(model.appearance.materials,
                              [](Material& material) { material.image = nullptr; });
    } else if (part.moves()) {
        std::ranges::replace(model.colours, noColour, movingColour);
    }
    for (Marker marker : model.markers) {
        marker.position =
            toPoint(toVector(marker.position) + (part.moves() ? Vec3(part.position.data()) : Vec3::Zero()));
        markers_.push_back(marker);
    }
    std::ranges::for_each(model.warnings,
                          [this](const std::string& warning) { addOnce(layout_.warnings, warning); });

    Body body{.name = part.name,
              .visible = std::make_shared<Mesh>(std::move(model.visible)),
              .colours = std::make_shared<Colours>(std::move(model.colours)),
              .friction = part.friction,
              .restitution = part.restitution,
              .appearance = appearanceOf(std::move(model.appearance))};
    body.solid = part.solid == "visible" || model.collision.empty()
                     ? body.visible
                     : std::make_shared<Mesh>(std::move(model.collision));
    if (part.moves()) {
        body.turn = body.slide = addPath(part);
        body.turn = part.spin == Triple() ? body.turn : addSpin(part);
    }
    layout_.bodies.push_back(std::move(body));
}

/// Returns its first keyframe.
int StageBuilder::addPath(const PartSpec& body) {
    const auto first = static_cast<int>(layout_.keyframes.size());
    for (const PartSpec& stop : body.stops.empty() ? std::vector<PartSpec>{{.seconds = 2}} : body.stops) {
        if (stop.rotation != Triple() && body.spin != Triple()) {
            throw InputError("a body either spins or turns along its path, not both");
        }
        layout_.keyframes.push_back({Vec3(body.position.data()) + Vec3(stop.position.data()),
                                     Eigen::Quaterniond(turnBy(stop.rotation)), stop.seconds,
                                     static_cast<int>(layout_.keyframes.size()) + 1, body.moving,
                                     body.smooth});
    }
    layout_.keyframes.back().next = body.loop ? first : layout_.keyframes.back().next - 1;
    refuseTooManyParts(layout_.keyframes.size(), "stops of paths");
    return first;
}

/// A ring of three thirds of a turn.
int StageBuilder::addSpin(const PartSpec& body) {
    const Vec3 spin(body.spin.data());
    const auto first = static_cast<int>(layout_.keyframes.size());
    for (int third = 0; third < 3; ++third) {
        layout_.keyframes.push_back({.rotation = Eigen::Quaterniond(Eigen::AngleAxisd(
                                         third * 2 * std::numbers::pi / 3, spin.normalized())),
                                     .seconds = 120 / spin.norm(),
                                     .next = first + (third + 1) % 3,
                                     .enabled = body.moving});
    }
    return first;
}

/// A flat cylinder about its position, high enough for a ball that rolls through it.
Zone StageBuilder::zoneOfDevice(const PartSpec& part) const {
    return {pointOf(part.position), part.radius, 3 * parameter::ballRadius.number(layout_.defaults)};
}

void StageBuilder::addGoal(const PartSpec& part) {
    layout_.goals.push_back({pointOf(part.position), part.radius, part.height});
}

void StageBuilder::addTeleporter(const PartSpec& part) {
    layout_.teleporters.push_back({zoneOfDevice(part), Vec3(part.target.data())});
}

void StageBuilder::addJumpPad(const PartSpec& part) {
    layout_.jumpPads.push_back({zoneOfDevice(part), Vec3(part.target.data())});
}

void StageBuilder::addCoin(const PartSpec& part) {
    layout_.requiredCoins += part.value;
    layout_.coins.push_back({pointOf(part.position), part.value});
}

void StageBuilder::addPost(const PartSpec& part) {
    layout_.posts.push_back({pointOf(part.position), part.radius});
}

void StageBuilder::addRange(const PartSpec& part) {
    layout_.ranges.push_back({pointOf(part.position), part.radius});
}

void StageBuilder::addWaypoint(const PartSpec& part) {
    if (!waypoints_.emplace(part.name, layout_.waypoints.size()).second) {
        throw InputError(fmt::format("two waypoints are called '{}'", part.name));
    }
    layout_.waypoints.push_back({part.name, pointOf(part.position)});
}

void StageBuilder::countBalls(std::int64_t count) {
    balls_ += count;
    if (balls_ > maxOtherBalls) {
        throw InputError("the stage has more than the limit of " + counted(maxOtherBalls, "other ball"));
    }
}

void StageBuilder::addBalls(const PartSpec& part) {
    if (contains({"", "ball", "goal", ownBallName, intruderName}, part.name)) {
        throw InputError(
            fmt::format("a ball cannot be called '{}', which agents take for something else", part.name));
    }
    countBalls(part.count);
    const double radius = layout_.radiusOfBall(part.set);
    if (part.count > 1 && part.spacing < 2 * radius) {
        throw InputError(fmt::format("spacing must be at least {}, or the balls would overlap", 2 * radius));
    }
    layout_.otherBalls.push_back({part.name, latticeAbout(part.position, part.count, part.spacing), radius,
                                  part.agent, part.file, part.set, part.isGoal, part.written});
}

void StageBuilder::addEdge(const PartSpec& part) {
    const auto numberOf = [this](const std::string& name) {
        if (!waypoints_.contains(name)) {
            throw InputError(unknownName("waypoint", name, namesOf(layout_.waypoints)));
        }
        return waypoints_.at(name);
    };
    const std::size_t from = numberOf(part.from);
    const std::size_t to = numberOf(part.to);
    if (from == to) {
        throw InputError(fmt::format("an edge joins two waypoints, not '{}' with itself", part.to));
    }
    layout_.waypoints[from].edges.push_back({to, part.classes});
    if (!part.oneWay) {
        layout_.waypoints[to].edges.push_back({from, part.classes});
    }
}

void StageBuilder::addSwitch(const PartSpec& part) {
    Switch toggle{.zone = zoneOfDevice(part), .seconds = part.seconds};
    Names moving;
    for (const Body& body : layout_.bodies) {
        if (body.moves() && !body.name.empty()) {
            moving.push_back(body.name);
            if (body.name == part.body) {
                toggle.keyframes.insert(toggle.keyframes.end(), {body.slide, body.turn});
                toggle.on = layout_.keyframes[body.slide].enabled;
            }
        }
    }
    if (toggle.keyframes.empty()) {
        throw InputError(unknownName("moving body", part.body, moving));
    }
    layout_.switches.push_back(std::move(toggle));
}

StageLayout buildStage(const StageSpec& spec, FileSource& files, Finished finished, int simulationVersion) {
    return StageBuilder(spec, files, simulationVersion).finish(finished);
}

} // namespace tiltlab::rolling
