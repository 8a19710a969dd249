#include "core/rolling/stage/patrol_builder.h"

#include "core/rolling/stage/parameters.h"
#include "core/rolling/stage/primitives.h"

namespace tiltlab::rolling {

void addIntruders(StageLayout& layout, const SpotSpec& spot) {
    Settings settings = spot.ball.set;
    const bool flees = spot.schedule.manner == "flee";
    settings.insert({{"speed", flees ? 2.0 : 0.8},
                     {"evade_weight", flees ? 3.0 : 0.0},
                     {"panic_radius", 5.0},
                     {"seek_weight", 0.0},
                     {"arrive_weight", 1.0},
                     {"wall_weight", 2.0}});
    const double radius = layout.radiusOfBall(settings);
    layout.intrusions.push_back({layout.otherBalls.size(), spot.schedule.first, spot.schedule.every});
    layout.otherBalls.push_back({.name = intruderName,
                                 .starts = std::vector(spot.ball.count, toPoint(Vec3(spot.position.data()))),
                                 .radius = radius,
                                 .agent = "steering",
                                 .settings = settings,
                                 .place = static_cast<const SourceLocation&>(spot.written),
                                 .colour = 0xFFCC3377,
                                 .waits = true,
                                 .isAvoided = false});
}

void addObstacle(StageLayout& layout, const SpotSpec& spot, const SmartMap& map) {
    if (layout.obstacles.size() == maxObstacles) {
        throw InputError("the stage has more than the limit of " + counted(maxObstacles, "obstacle"));
    }
    const ObstacleType type = lookUp(map, spot.name, spot.value);
    const Colour colour = colourNamed(type.colour);
    const double height = type.size ? (*type.size)[2] / 2 : type.radius;
    const Vec3 centre =
        Vec3(spot.position.data()) + (height - parameter::ballRadius.number(layout.defaults)) * Vec3::UnitZ();
    Obstacle obstacle{type, Eigen::Translation3d(centre) * Eigen::Quaterniond(turnBy({0, 0, spot.turn}))};
    if (type.size) {
        const auto mesh = std::make_shared<Mesh>(primitive("box", *type.size).visible);
        obstacle.body = {type.name, mesh, std::make_shared<Colours>(mesh->size(), colour), mesh};
    } else {
        obstacle.group = layout.otherBalls.size();
        layout.otherBalls.push_back({.name = type.name,
                                     .starts = {toPoint(centre)},
                                     .radius = type.radius,
                                     .agent = "steering",
                                     .settings = {{"ball_radius", type.radius},
                                                  {"speed", type.speed},
                                                  {"seek_weight", 0.0},
                                                  {"arrive_weight", 1.0},
                                                  {"separation_weight", 0.0}},
                                     .place = static_cast<const SourceLocation&>(spot.written),
                                     .colour = colour,
                                     .waits = true});
    }
    layout.obstacles.push_back(std::move(obstacle));
}

} // namespace tiltlab::rolling
