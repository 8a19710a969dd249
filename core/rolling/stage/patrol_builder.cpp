// The parts of a stage that only a patrol has.
#include "core/rolling/stage/parameters.h"
#include "core/rolling/stage/primitives.h"
#include "core/rolling/stage/stage_builder.h"

namespace tiltlab::rolling {

void StageBuilder::addIntruders(const PartSpec& part) {
    countBalls(part.count);
    Settings settings = part.set;
    const bool flees = part.manner == "flee";
    settings.insert({{"speed", flees ? 2.0 : 0.8},
                     {"evade_weight", flees ? 3.0 : 0.0},
                     {"panic_radius", 5.0},
                     {"seek_weight", 0.0},
                     {"arrive_weight", 1.0},
                     {"wall_weight", 2.0}});
    const double radius = layout_.radiusOfBall(settings);
    layout_.intrusions.push_back({layout_.otherBalls.size(), part.first, part.every});
    layout_.otherBalls.push_back({.name = intruderName,
                                  .starts = std::vector(part.count, toPoint(Vec3(part.position.data()))),
                                  .radius = radius,
                                  .agent = "steering",
                                  .settings = settings,
                                  .place = part.written,
                                  .colour = 0xFFCC3377,
                                  .waits = true,
                                  .isAvoided = false});
}

void StageBuilder::addObstacle(const PartSpec& part) {
    if (layout_.obstacles.size() == maxObstacles) {
        throw InputError("the stage has more than the limit of " + counted(maxObstacles, "obstacle"));
    }
    const ObstacleType type = lookUp(spec_.smartMap, part.name, part.value);
    const Colour colour = colourNamed(type.colour);
    const double height = type.size ? (*type.size)[2] / 2 : type.radius;
    const Vec3 centre = Vec3(part.position.data()) +
                        (height - parameter::ballRadius.number(layout_.defaults)) * Vec3::UnitZ();
    Obstacle obstacle{type, Eigen::Translation3d(centre) * Eigen::Quaterniond(turnBy({0, 0, part.turn}))};
    if (type.size) {
        const auto mesh = std::make_shared<Mesh>(primitive("box", *type.size).visible);
        obstacle.body = {type.name, mesh, std::make_shared<Colours>(mesh->size(), colour), mesh};
    } else {
        obstacle.group = layout_.otherBalls.size();
        layout_.otherBalls.push_back({.name = type.name,
                                      .starts = {toPoint(centre)},
                                      .radius = type.radius,
                                      .agent = "steering",
                                      .settings = {{"ball_radius", type.radius},
                                                   {"speed", type.speed},
                                                   {"seek_weight", 0.0},
                                                   {"arrive_weight", 1.0},
                                                   {"separation_weight", 0.0}},
                                      .place = part.written,
                                      .colour = colour,
                                      .waits = true});
    }
    layout_.obstacles.push_back(std::move(obstacle));
}

} // namespace tiltlab::rolling
