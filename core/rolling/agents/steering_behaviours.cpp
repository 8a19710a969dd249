#include "core/rolling/agents/steering_behaviours.h"

namespace tiltlab::rolling {
namespace {

const Parameter cruisingSpeed{.name = "speed",
                              .byDefault = 3.0,
                              .min = 0,
                              .max = 100,
                              .unit = "m/s",
                              .help = "The speed that steering behaviours aim for",
                              .title = "Cruising speed"};
const Parameter wanderJitter{
    .name = "wander_jitter",
    .byDefault = 2.0,
    .min = 0,
    .max = 100,
    .unit = "rad",
    .help = "About how far the point that wander seeks drifts round its circle in a second"};
const Parameter whiskerLength{.name = "whisker_length",
                              .byDefault = 0.6,
                              .min = 0,
                              .max = 100,
                              .unit = "m",
                              .help =
                                  "How far the whiskers reach at rest; they grow with the braking distance"};
const Parameter cornerEscape{.name = "corner_escape",
                             .type = ValueType::Boolean,
                             .byDefault = true,
                             .help = "Leave along a wall when the whiskers keep swinging between two"};
const Parameter edgeRoom{.name = "edge_room",
                         .byDefault = 0.8,
                         .min = 0,
                         .max = 100,
                         .unit = "m",
                         .help = "The distance from an edge at which a ball at rest is pushed back"};
const Parameter falloff{.name = "separation_falloff",
                        .type = ValueType::Text,
                        .byDefault = std::string("linear"),
                        .choices = {"linear", "inverse_square"},
                        .help = "How another ball's push weakens with its distance"};
const Parameter separationRadius{.name = "separation_radius",
                                 .byDefault = 2.5,
                                 .min = 0.01,
                                 .max = 100,
                                 .unit = "m",
                                 .help = "Balls whose centres are further apart do not push each other"};

} // namespace

Parameters SteeringBehaviours::parameters() {
    Parameters all = grouped("Steering", {cruisingSpeed, wanderJitter, whiskerLength, cornerEscape, edgeRoom,
                                          falloff, separationRadius});
    addNew(all, Planner::pathParameters());
    return all;
}

SteeringBehaviours::SteeringBehaviours(const AgentContext& context)
    : context_(context),
      params_(context.settings()),
      speed_(cruisingSpeed.number(context.settings())),
      jitter_(wanderJitter.number(context.settings())),
      edgeRoom_(edgeRoom.number(context.settings())),
      falloff_(static_cast<Falloff>(falloff.choice(context.settings()))),
      separationRadius_(separationRadius.number(context.settings())),
      wanderer_(context.seed),
      walls_(whiskerLength.number(context.settings()), cornerEscape.boolean(context.settings())) {}

Vec2 SteeringBehaviours::wander(const Observation& obs) {
    return wanderer_.steer(moverOf(obs), speed_, jitter_, params_.stepSeconds);
}

Vec2 SteeringBehaviours::avoidEdges(const Observation& obs) const {
    return rolling::avoidEdges(obs, params_, speed_, edgeRoom_);
}

Vec2 SteeringBehaviours::separate(const Observation& obs) const {
    return rolling::separate(obs, params_, falloff_, separationRadius_, speed_);
}

Vec2 SteeringBehaviours::followPath(const Observation& obs) {
    const std::optional<Vec3> ahead = controller().advise(obs, 2 * params_.radius + obs.velocity.norm() / 3);
    return ahead ? seek(moverOf(obs), ahead->head<2>(),
                        std::min(speed_, std::max(controller().targetSpeed(), 0.5)))
                 : Vec2::Zero();
}

LocalController& SteeringBehaviours::controller() {
    if (!controller_) {
        controller_ =
            std::make_unique<LocalController>(context_.assets, context_.sharedSettings, context_.seed);
    }
    return *controller_;
}

} // namespace tiltlab::rolling
