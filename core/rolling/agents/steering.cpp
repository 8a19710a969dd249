// Steering behaviours, each with a weight, combined by their sum or by priority.
#include "core/rolling/agents/heuristics.h"
#include "core/rolling/agents/steering_behaviours.h"

namespace tiltlab::rolling {
namespace {

const Parameter combine{
    .name = "combine",
    .type = ValueType::Text,
    .byDefault = std::string("sum"),
    .choices = {"sum", "priority"},
    .help = "Add all behaviours, or let each in turn take what it wants of the tilt that is left",
    .title = "Combination of behaviours"};
const Parameter target{.name = "target",
                       .type = ValueType::Text,
                       .byDefault = std::string("goal"),
                       .choices = {"goal", ownBallName},
                       .help = "What is sought, pursued and arrived at"};
const Parameter threat{.name = "threat",
                       .type = ValueType::Text,
                       .byDefault = std::string(ownBallName),
                       .choices = {"goal", ownBallName},
                       .help = "What is fled and evaded"};
const Parameter panicRadius{.name = "panic_radius",
                            .byDefault = 8.0,
                            .min = 0,
                            .max = 10'000,
                            .unit = "m",
                            .help = "A threat that is further away is ignored"};

struct Situation {
    const Observation& obs;
    SteeringBehaviours& own;
    Mover self;
    std::optional<Mover> target;
    std::optional<Mover> threat;
};

struct Behaviour {
    const char* weight;
    double byDefault;
    LayerStyle layer;
    Vec2 (*steer)(const Situation&);
};

const Vec2 none = Vec2::Zero();

/// In the order of their priority.
const auto behaviours = std::to_array<Behaviour>({
    {"edge_weight",
     2,
     {"Avoid edges", "keep from where the ground ends", 1, true},
     [](const Situation& now) { return now.own.avoidEdges(now.obs); }},
    {"wall_weight",
     1,
     {"Avoid walls", "keep clear of what the whiskers feel", 6, true},
     [](const Situation& now) { return now.own.avoidWalls(now.obs); }},
    {"separation_weight",
     1,
     {"Separation", "keep apart from other balls", 4, true},
     [](const Situation& now) { return now.own.separate(now.obs); }},
    {"evade_weight",
     0,
     {"Evade", "flee from where the threat will be", 7, true},
     [](const Situation& now) { return now.threat ? evade(now.self, *now.threat, now.own.speed()) : none; }},
    {"flee_weight",
     0,
     {"Flee", "head away from the threat", 7, true},
     [](const Situation& now) {
         return now.threat ? flee(now.self, now.threat->position, now.own.speed()) : none;
     }},
    {"path_weight",
     0,
     {"Follow the path", "seek a point ahead on the planner's route", 2, true},
     [](const Situation& now) { return now.own.followPath(now.obs); }},
    {"pursue_weight",
     0,
     {"Pursue", "seek where the target will be", 0, true},
     [](const Situation& now) { return now.target ? pursue(now.self, *now.target, now.own.speed()) : none; }},
    {"arrive_weight",
     0,
     {"Arrive", "come to rest at the target", 0, true},
     [](const Situation& now) {
         return now.target
                    ? arrive(now.self, now.target->position, now.own.speed(), now.own.params().groundPull())
                    : none;
     }},
    {"seek_weight",
     1,
     {"Seek", "head for the target", 0, true},
     [](const Situation& now) {
         return now.target ? seek(now.self, now.target->position, now.own.speed()) : none;
     }},
    {"wander_weight",
     0,
     {"Wander", "roam at random", 5, true},
     [](const Situation& now) { return now.own.wander(now.obs); }},
});

Parameter weightOf(const Behaviour& behaviour) {
    return {.name = behaviour.weight,
            .byDefault = behaviour.byDefault,
            .min = 0,
            .max = 100,
            .help = "Weight of the urge to " + std::string(behaviour.layer.help)};
}

class Steering : public Agent {
public:
    explicit Steering(const AgentContext& context)
        : own_(context),
          byPriority_(combine.text(context.settings()) == "priority"),
          target_(target.text(context.settings())),
          threat_(threat.text(context.settings())),
          panicRadius_(panicRadius.number(context.settings())) {
        for (const Behaviour& behaviour : behaviours) {
            if (const double weight = weightOf(behaviour).number(context.settings()); weight > 0) {
                active_.emplace_back(&behaviour, weight);
            }
        }
    }

    Control control(const Observation& obs) override {
        Situation now{obs, own_, moverOf(obs), moverNamed(obs, target_), moverNamed(obs, threat_)};
        if (now.threat && (now.threat->position - now.self.position).norm() > panicRadius_) {
            now.threat.reset();
        }
        Vec2 sum = Vec2::Zero();
        double left = largestChange(own_.params());
        for (const auto& [behaviour, weight] : active_) {
            Vec2 change = weight * behaviour->steer(now);
            if (byPriority_) {
                change = atMost(change, left);
                left = std::max(0.0, left - change.norm());
            }
            drawPull(obs, behaviour->layer, atMost(change / 2, 2));
            sum += change;
        }
        return {stickForChange(own_.params(), obs, sum)};
    }

private:
    SteeringBehaviours own_;
    bool byPriority_;
    std::string target_;
    std::string threat_;
    double panicRadius_;
    std::vector<std::pair<const Behaviour*, double>> active_;
};

} // namespace

AgentKind steeringAgent() {
    Parameters parameters;
    std::ranges::transform(behaviours, std::back_inserter(parameters), weightOf);
    addNew(parameters, {combine, target, threat, panicRadius});
    addNew(parameters, SteeringBehaviours::parameters());
    return {{"steering", "Ten steering behaviours, such as seek and wall avoidance, each with a weight",
             parameters},
            [](const AgentContext& context) { return std::make_unique<Steering>(context); },
            {},
            {outcome::unreachable}};
}

} // namespace tiltlab::rolling
