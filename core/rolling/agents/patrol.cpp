// A guard: it roams from post to post, notices intruders, pursues them and returns, and deals with obstacles
// on its way. docs/patrol.md describes it.
#include "core/rolling/agents/obstacle_handler.h"
#include "core/rolling/navigation/local_controller.h"
#include "core/rolling/tasks/patrol_task.h"

#include <fmt/core.h>

namespace tiltlab::rolling {
namespace {

const Parameter sightRange{.name = "sight_range",
                           .byDefault = 9.0,
                           .min = 0,
                           .max = 1000,
                           .unit = "m",
                           .help = "How far the guard sees, where nothing is in the way"};
const Parameter hearing{.name = "hearing",
                        .byDefault = 6.0,
                        .min = 0,
                        .max = 1000,
                        .unit = "s",
                        .help =
                            "How far the guard hears an intruder, through walls, for each m/s of its speed"};
const Parameter patience{.name = "patience",
                         .byDefault = 4.0,
                         .min = 0,
                         .max = 1000,
                         .unit = "s",
                         .help = "How long it looks for an intruder that it has lost"};

Parameters ownParameters() {
    Parameters all = LocalController::parameters();
    Parameter& planner = *std::ranges::find(all, "planner", &Parameter::name);
    planner.choices = realTimePlannerNames();
    planner.byDefault = planner.choices.front();
    addNew(all, {sightRange, hearing, patience});
    addNew(all, ObstacleHandler::parameters());
    addNew(all, PatrolTask::parameters());
    addNew(all, ObstacleTask::parameters());
    return all;
}

/// A stage's choice of planner, if it is for other agents, is none for a guard.
std::shared_ptr<const Settings> withRealTimePlanner(Settings settings) {
    if (const auto planner = settings.find("planner");
        planner == settings.end() || !contains(realTimePlannerNames(), toText(planner->second))) {
        settings["planner"] = realTimePlannerNames().front();
    }
    return std::make_shared<Settings>(std::move(settings));
}

class Patrol : public Agent {
public:
    explicit Patrol(const AgentContext& context)
        : controller_(context.assets, withRealTimePlanner(context.settings()), context.seed),
          handler_(context.settings()),
          sightRange_(sightRange.number(context.settings())),
          hearing_(hearing.number(context.settings())),
          patience_(patience.number(context.settings()) / controller_.context().params().stepSeconds) {}

    Control control(const Observation& obs) override {
        if (const PatrolTask* patrol = obs.frame == 0 ? obs.task<PatrolTask>() : nullptr) {
            checkPosts(obs, *patrol);
        }
        const char* state = notice(obs);
        controller_.planner().setObstacles(handler_.penalties(obs));
        std::optional<Control> control = handler_.handle(obs, controller_.planner().pathAhead());
        state = control ? "Deal with an obstacle" : state;
        Observation sent = obs;
        sent.goal = lead_.value_or(obs.goal);
        if (control) {
            controller_.standBy(sent);
        } else {
            control = controller_.control(sent);
        }
        if (obs.recording != nullptr) {
            constexpr LayerStyle layer{"Sight", "How far the guard sees", 7, true};
            obs.recording->draw(layer, Primitive::Circle, toPoint(obs.position),
                                beside(obs.position, {sightRange_, 0}));
            obs.recording->enter("Patrol", state);
        }
        return *control;
    }

    void measure(Metrics& metrics) const override { controller_.measure(metrics); }

private:
    bool canReach(const Observation& obs, const Zone& zone) const {
        const NavContext& nav = controller_.context();
        const NavNode start = nav.navData().locate(obs.position, obs.ground.stageState,
                                                   2 * nav.params().radius + nav.minClearance());
        return start.node == noNode || !controller_.planner().plan(start, std::array{zone}, {})->legs.empty();
    }

    void checkPosts(const Observation& obs, const PatrolTask& patrol) const {
        for (int number = 1; const PatrolTask::Post& post : patrol.posts()) {
            if (const auto [x, y, z] = post.zone.position; !canReach(obs, post.zone)) {
                throw AgentAbort(outcome::unreachable,
                                 fmt::format("no way leads to post {}, at ({}, {}, {})", number, x, y, z));
            }
            ++number;
        }
    }

    /// Follows up the nearest intruder that it sees or hears and can get at, and returns its state.
    const char* notice(const Observation& obs) {
        const Neighbour* nearest = nullptr;
        bool sighted = false;
        for (const Neighbour& other : obs.crowd.all()) {
            const double distance = (other.position - obs.position).norm();
            if (other.name != intruderName ||
                (nearest != nullptr && (nearest->position - obs.position).norm() < distance)) {
                continue;
            }
            const bool visible = distance <= sightRange_ && !obs.ground.cast(obs.position, other.position);
            if ((visible || distance <= hearing_ * other.velocity.norm()) &&
                controller_.sharesGroundWith(other.position)) {
                nearest = &other;
                sighted = visible;
            }
        }
        if (nearest != nullptr) {
            if (!lead_ && obs.recording != nullptr) {
                obs.recording->note(sighted ? "Sees an intruder" : "Hears an intruder");
            }
            lead_ = nearest->position;
            noticed_ = obs.frame;
            returnsTo_ = obs.goal;
            return sighted ? "Pursue" : "Follow a sound";
        }
        if (lead_ && (obs.frame - noticed_ > patience_ ||
                      (*lead_ - obs.position).norm() < 4 * controller_.context().params().radius)) {
            lead_.reset();
        }
        if (lead_) {
            return "Search";
        }
        return returnsTo_ == obs.goal ? "Return" : "Roam";
    }

    LocalController controller_;
    ObstacleHandler handler_;
    double sightRange_;
    double hearing_;
    double patience_;          ///< frames
    std::optional<Vec3> lead_; ///< where an intruder was last noticed
    int noticed_ = 0;
    std::optional<Vec3> returnsTo_; ///< the post that was due when the guard left its round
};

} // namespace

AgentKind patrolAgent() {
    return {{"patrol", "Guards posts, pursues intruders, and deals with obstacles by the Smart Map",
             ownParameters()},
            [](const AgentContext& context) { return std::make_unique<Patrol>(context); },
            LocalController::metricColumns(),
            {outcome::unreachable}};
}

} // namespace tiltlab::rolling
