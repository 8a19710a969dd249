#include "core/rolling/stage/stage_builder.h"

#include "core/rolling/stage/parameters.h"
#include "core/rolling/stage/patrol_builder.h"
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

class Builder {
public:
    Builder(const StageSpec& spec, const ModelSource& models) : spec_(spec), models_(models) {
        layout_ = {.name = spec.name,
                   .startPlace = static_cast<const SourceLocation&>(spec.written),
                   .fallOutZ = spec.fallOutZ,
                   .defaults = spec.set};
        for (const BodySpec& body : spec.bodies) {
            at(body.written, [&] { addBody(body); });
        }
        for (const SpotSpec& spot : spec.spots) {
            at(spot.written, [&] { addSpot(spot); });
        }
        for (const EdgeSpec& edge : spec.edges) {
            at(edge.written, [&] { addEdge(edge); });
        }
    }

    StageLayout finish(Finished finished) {
        const SourceLocation file{spec_.written.file};
        if (layout_.bodies.empty() && finished == Finished::Yes) {
            throw InputError(file, "a stage needs at least one [[body]]");
        }
        const bool ownGoals = !layout_.goals.empty();
        bool hasStart = spec_.start.has_value();
        layout_.start = pointOf(spec_.start.value_or(Triple()));
        for (const Marker& marker : markers_) {
            if (marker.isGoal && !ownGoals) {
                layout_.goals.push_back({marker.position, marker.radius});
                at(file, [this] { refuseTooManyParts(layout_.goals.size(), "goals"); });
            } else if (!marker.isGoal && !std::exchange(hasStart, true)) {
                layout_.start = restingOn(layout_.triangles(&Body::solid), marker.position,
                                          parameter::ballRadius.number(spec_.set));
            }
        }
        if (finished == Finished::Yes && (!hasStart || !layout_.hasGoal())) {
            throw InputError(file, fmt::format("a stage needs {}, or a mesh with a node called {}; the "
                                               "window's stage editor places them",
                                               hasStart ? "at least one [[goal]]" : "a start",
                                               hasStart ? "goal" : "start"));
        }
        if (finished == Finished::Yes && layout_.start.z <= layout_.fallOutZ) {
            throw InputError(
                layout_.startPlace,
                fmt::format("the start must lie above fall_out_z, which is {}", layout_.fallOutZ));
        }
        layout_.requiredCoins = spec_.requiredCoins.value_or(layout_.requiredCoins);
        return std::move(layout_);
    }

private:
    /// Gives a place to the errors that have none.
    static void at(const SourceLocation& place, const std::function<void()>& action) {
        try {
            action();
        } catch (const InputError& error) {
            throw error.place().file.empty() ? InputError(place, error.cause()) : error;
        }
    }

    Model modelOf(const BodySpec& spec) const {
        Placement placement = spec.placement;
        placement.position = spec.moves() ? Triple() : placement.position; // its path adds that
        if (spec.mesh.empty()) {
            return placed(primitive(spec.shape, spec.size), placement);
        }
        const Model& read = models_(spec.mesh, spec.written);
        try {
            Model model = placed(read, placement);
            if (model.visible.empty() && model.collision.empty()) {
                throw InputError("it has no faces");
            }
            if ((spec.solid == "visible" && model.visible.empty()) ||
                (spec.solid == "collision" && model.collision.empty())) {
                throw InputError(fmt::format("solid is \"{0}\", and it has no {0} polygons", spec.solid));
            }
            return model;
        } catch (const InputError& error) {
            throw InputError(fmt::format("cannot use the mesh '{}': {}", spec.mesh, error.cause()));
        }
    }

    void addBody(const BodySpec& spec) {
        refuseTooManyParts(layout_.bodies.size() + 1, "bodies");
        Model model = modelOf(spec);
        triangles_ += std::max(model.visible.size(), model.collision.size());
        if (triangles_ > maxTriangles) {
            throw InputError("the stage has more than the limit of " + counted(maxTriangles, "triangle"));
        }
        if (!spec.colour.empty()) {
            std::ranges::fill(model.colours, colourNamed(spec.colour));
        } else if (spec.moves()) {
            std::ranges::replace(model.colours, noColour, movingColour);
        }
        for (Marker marker : model.markers) {
            marker.position = toPoint(toVector(marker.position) +
                                      (spec.moves() ? Vec3(spec.placement.position.data()) : Vec3::Zero()));
            markers_.push_back(marker);
        }
        std::ranges::for_each(model.warnings,
                              [this](const std::string& warning) { addOnce(layout_.warnings, warning); });

        Body body{.name = spec.name,
                  .visible = std::make_shared<Mesh>(std::move(model.visible)),
                  .colours = std::make_shared<Colours>(std::move(model.colours)),
                  .friction = spec.friction,
                  .restitution = spec.restitution};
        body.solid = spec.solid == "visible" || model.collision.empty()
                         ? body.visible
                         : std::make_shared<Mesh>(std::move(model.collision));
        if (spec.moves()) {
            body.turn = body.slide = addPath(spec, spec.path.empty() ? std::vector<Stop>(1) : spec.path);
            body.turn = spec.spin == Triple() ? body.turn : addSpin(spec);
        }
        layout_.bodies.push_back(std::move(body));
    }

    /// Returns its first waypoint.
    int addPath(const BodySpec& spec, const std::vector<Stop>& stops) {
        const auto first = static_cast<int>(layout_.keyframes.size());
        for (const Stop& stop : stops) {
            if (stop.turn != Triple() && spec.spin != Triple()) {
                throw InputError("a body either spins or turns along its path, not both");
            }
            layout_.keyframes.push_back({Vec3(spec.placement.position.data()) + Vec3(stop.offset.data()),
                                         Eigen::Quaterniond(turnBy(stop.turn)), stop.seconds,
                                         static_cast<int>(layout_.keyframes.size()) + 1, spec.moving,
                                         spec.smooth});
        }
        layout_.keyframes.back().next = spec.loop ? first : layout_.keyframes.back().next - 1;
        refuseTooManyParts(layout_.keyframes.size(), "stops of paths");
        return first;
    }

    /// A ring of three thirds of a turn.
    int addSpin(const BodySpec& spec) {
        const Vec3 spin(spec.spin.data());
        const auto first = static_cast<int>(layout_.keyframes.size());
        for (int third = 0; third < 3; ++third) {
            layout_.keyframes.push_back({.rotation = Eigen::Quaterniond(Eigen::AngleAxisd(
                                             third * 2 * std::numbers::pi / 3, spin.normalized())),
                                         .seconds = 120 / spin.norm(),
                                         .next = first + (third + 1) % 3,
                                         .enabled = spec.moving});
        }
        return first;
    }

    void addSpot(const SpotSpec& spot) {
        refuseTooManyParts(&spot - spec_.spots.data() + 1, "goals, devices, coins and other placed parts");
        // A device is a flat cylinder about its position, high enough for a ball that rolls through it.
        const Zone device{pointOf(spot.position), spot.radius, 3 * parameter::ballRadius.number(spec_.set)};
        switch (spot.kind) {
        case SpotSpec::Kind::Goal:
            return layout_.goals.push_back({device.position, spot.radius, spot.height});
        case SpotSpec::Kind::Switch:
            return addSwitch(spot, device);
        case SpotSpec::Kind::Teleporter:
            return layout_.teleporters.push_back({device, Vec3(spot.target.data())});
        case SpotSpec::Kind::JumpPad:
            return layout_.jumpPads.push_back({device, Vec3(spot.target.data())});
        case SpotSpec::Kind::Coin:
            layout_.requiredCoins += spot.value;
            return layout_.coins.push_back({device.position, spot.value});
        case SpotSpec::Kind::Ball:
            return addBalls(spot);
        case SpotSpec::Kind::Post:
            return layout_.posts.push_back({device.position, spot.radius});
        case SpotSpec::Kind::Range:
            return layout_.ranges.push_back({device.position, spot.radius});
        case SpotSpec::Kind::Intruder:
            countBalls(spot.ball.count);
            return addIntruders(layout_, spot);
        case SpotSpec::Kind::Obstacle:
            return addObstacle(layout_, spot, spec_.smartMap);
        case SpotSpec::Kind::Waypoint:
            if (!waypoints_.emplace(spot.name, layout_.waypoints.size()).second) {
                throw InputError(fmt::format("two waypoints are called '{}'", spot.name));
            }
            return layout_.waypoints.push_back({spot.name, device.position});
        }
    }

    void countBalls(std::int64_t count) {
        balls_ += count;
        if (balls_ > maxOtherBalls) {
            throw InputError("the stage has more than the limit of " + counted(maxOtherBalls, "other ball"));
        }
    }

    void addBalls(const SpotSpec& spot) {
        const BallSpec& ball = spot.ball;
        if (contains({"", "ball", "goal", ownBallName, intruderName}, spot.name)) {
            throw InputError(
                fmt::format("a ball cannot be called '{}', which agents take for something else", spot.name));
        }
        countBalls(ball.count);
        const double radius = layout_.radiusOfBall(ball.set);
        if (ball.count > 1 && ball.spacing < 2 * radius) {
            throw InputError(
                fmt::format("spacing must be at least {}, or the balls would overlap", 2 * radius));
        }
        layout_.otherBalls.push_back({spot.name, latticeAbout(spot.position, ball.count, ball.spacing),
                                      radius, ball.agent, ball.file, ball.set, ball.isGoal,
                                      static_cast<const SourceLocation&>(spot.written)});
    }

    void addEdge(const EdgeSpec& edge) {
        refuseTooManyParts(&edge - spec_.edges.data() + 1, "edges");
        const auto numberOf = [this](const std::string& name) {
            if (!waypoints_.contains(name)) {
                throw InputError(unknownName("waypoint", name, namesOf(layout_.waypoints)));
            }
            return waypoints_.at(name);
        };
        const std::size_t from = numberOf(edge.from);
        const std::size_t to = numberOf(edge.to);
        if (from == to) {
            throw InputError(fmt::format("an edge joins two waypoints, not '{}' with itself", edge.to));
        }
        layout_.waypoints[from].edges.push_back({to, edge.classes});
        if (!edge.oneWay) {
            layout_.waypoints[to].edges.push_back({from, edge.classes});
        }
    }

    void addSwitch(const SpotSpec& spot, const Zone& zone) {
        Switch toggle{.zone = zone, .seconds = spot.seconds};
        Names moving;
        for (const Body& body : layout_.bodies) {
            if (body.moves() && !body.name.empty()) {
                moving.push_back(body.name);
                if (body.name == spot.body) {
                    toggle.keyframes.insert(toggle.keyframes.end(), {body.slide, body.turn});
                    toggle.on = layout_.keyframes[body.slide].enabled;
                }
            }
        }
        if (toggle.keyframes.empty()) {
            throw InputError(unknownName("moving body", spot.body, moving));
        }
        layout_.switches.push_back(std::move(toggle));
    }

    const StageSpec& spec_;
    const ModelSource& models_;
    StageLayout layout_;
    std::vector<Marker> markers_;
    std::map<std::string, std::size_t> waypoints_;
    std::size_t triangles_ = 0;
    std::size_t balls_ = 0;
};

} // namespace

StageLayout buildStage(const StageSpec& spec, const ModelSource& models, Finished finished) {
    return Builder(spec, models).finish(finished);
}

StageLayout buildStage(const StageSpec& spec, FileSource& files, Finished finished, int simulationVersion) {

    const auto models = [&](const std::string& path, const SourceLocation& askedFrom) -> const Model& {
        return files.parsed<Model>(path,
                                   [&] { return readModel(path, files, askedFrom, simulationVersion); });
    };
    StageLayout layout = buildStage(spec, models, finished);
    layout.simulationVersion = simulationVersion;
    return layout;
}

} // namespace tiltlab::rolling
