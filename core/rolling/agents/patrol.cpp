// A guard: it roams from post to post, notices intruders, pursues them and returns, and deals with obstacles
// on its way. docs/patrol.md describes it.
#include "core/rolling/navigation/pilot.h"
#include "core/rolling/patrol/obstacle_handler.h"
#include "core/rolling/patrol/rounds.h"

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
    Parameters all = Pilot::parameters();
    Parameter& planner = all.front();
    planner.choices = LiveRoute::plannerNames();
    planner.byDefault = planner.choices.front();
    addNew(all, {sightRange, hearing, patience});
    addNew(all, ObstacleHandler::parameters());
    addNew(all, Rounds::parameters());
    addNew(all, Obstacles::parameters());
    return all;
}

Settings withSampler(Settings settings) {
    if (const auto planner = settings.find("planner");
        planner == settings.end() || !contains(LiveRoute::plannerNames(), toText(planner->second))) {
        settings["planner"] = LiveRoute::plannerNames().front();
    }
    return settings;
}

class Patrol : public Agent {
public:
    explicit Patrol(const Briefing& briefing)
        : pilot_(briefing.course, withSampler(briefing.settings), briefing.seed),
          handler_(briefing.settings),
          sightRange_(sightRange.number(briefing.settings)),
          hearing_(hearing.number(briefing.settings)),
          patience_(patience.number(briefing.settings) / pilot_.solver().can().stepSeconds) {}

    Control control(const Observation& seen) override {
        if (seen.frame == 0 && seen.rounds != nullptr) {
            checkPosts(seen);
        }
        const char* state = notice(seen);
        pilot_.payTolls(handler_.tolls(seen));
        std::optional<Control> control = handler_.handle(seen, pilot_.pathAhead());
        state = control ? "Deal with an obstacle" : state;
        Observation sent = seen;
        sent.goal = lead_.value_or(seen.goal);
        if (control) {
            pilot_.standBy(sent);
        } else {
            control = pilot_.control(sent);
        }
        if (seen.recording != nullptr) {
            constexpr LayerStyle layer{"Sight", "How far the guard sees", 7, true};
            seen.recording->draw(layer, Figure::Circle, toPoint(seen.position),
                                 beside(seen.position, {sightRange_, 0}));
            seen.recording->enter("Patrol", state);
        }
        return *control;
    }

    std::vector<Value> metrics() const override { return pilot_.metrics(); }

private:
    bool canReach(const Observation& seen, const Zone& zone) const {
        const GlobalSolver& solver = pilot_.solver();
        const Spot start = solver.atlas().locate(seen.position, seen.ground.machinery,
                                                 2 * solver.can().radius + solver.clearance());
        return start.node == noNode || !solver.plan(start, std::array{zone}, {})->legs.empty();
    }

    void checkPosts(const Observation& seen) const {
        for (int number = 1; const Rounds::Post& post : seen.rounds->posts()) {
            if (const auto [x, y, z] = post.zone.position; !canReach(seen, post.zone)) {
                throw GivingUp(GivingUp::unreachable,
                               fmt::format("no way leads to post {}, at ({}, {}, {})", number, x, y, z));
            }
            ++number;
        }
    }

    /// Follows up the nearest intruder that it sees or hears and can get at, and returns its state.
    const char* notice(const Observation& seen) {
        const Neighbour* nearest = nullptr;
        bool sighted = false;
        for (const Neighbour& other : seen.crowd.all()) {
            const double distance = (other.position - seen.position).norm();
            if (other.name != intruderName ||
                (nearest != nullptr && (nearest->position - seen.position).norm() < distance)) {
                continue;
            }
            const bool visible = distance <= sightRange_ && !seen.ground.cast(seen.position, other.position);
            if ((visible || distance <= hearing_ * other.velocity.norm()) &&
                pilot_.sharesGroundWith(other.position)) {
                nearest = &other;
                sighted = visible;
            }
        }
        if (nearest != nullptr) {
            if (!lead_ && seen.recording != nullptr) {
                seen.recording->note(sighted ? "Sees an intruder" : "Hears an intruder");
            }
            lead_ = nearest->position;
            noticed_ = seen.frame;
            returnsTo_ = seen.goal;
            return sighted ? "Pursue" : "Follow a sound";
        }
        if (lead_ && (seen.frame - noticed_ > patience_ ||
                      (*lead_ - seen.position).norm() < 4 * pilot_.solver().can().radius)) {
            lead_.reset();
        }
        if (lead_) {
            return "Search";
        }
        return returnsTo_ == seen.goal ? "Return" : "Roam";
    }

    Pilot pilot_;
    ObstacleHandler handler_;
    double sightRange_;
    double hearing_;
    double patience_;          ///< frames
    std::optional<Vec3> lead_; ///< where an intruder was last noticed
    int noticed_ = 0;
    std::optional<Vec3> returnsTo_; ///< the post that was due when it left its round
};

} // namespace

AgentKind patrolAgent() {
    return {{"patrol", "Guards posts, pursues intruders, and deals with obstacles by the Smart Map",
             ownParameters()},
            [](const Briefing& briefing) { return std::make_unique<Patrol>(briefing); },
            Pilot::metricColumns(),
            {GivingUp::unreachable}};
}

} // namespace tiltlab::rolling
