#include "core/rolling/agents/repertoire.h"

#include "core/rolling/navigation/pilot.h"

namespace tiltlab::rolling {
namespace {

const Parameter cruisingSpeed{.name = "speed",
                              .byDefault = 3.0,
                              .min = 0,
                              .max = 100,
                              .unit = "m/s",
                              .help = "The speed that steering behaviours aim for"};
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

Parameters Repertoire::parameters() {
    Parameters all{cruisingSpeed, wanderJitter, whiskerLength,   cornerEscape,
                   edgeRoom,      falloff,      separationRadius};
    addNew(all, GlobalSolver::wayParameters());
    return all;
}

Repertoire::Repertoire(const Briefing& briefing)
    : course_(briefing.course),
      settings_(briefing.settings),
      seed_(briefing.seed),
      can_(settings_),
      speed_(cruisingSpeed.number(settings_)),
      jitter_(wanderJitter.number(settings_)),
      edgeRoom_(edgeRoom.number(settings_)),
      falloff_(static_cast<Falloff>(falloff.choice(settings_))),
      separationRadius_(separationRadius.number(settings_)),
      wanderer_(briefing.seed),
      walls_(whiskerLength.number(settings_), cornerEscape.boolean(settings_)) {}

Repertoire::~Repertoire() = default;

Vec2 Repertoire::wander(const Observation& seen) {
    return wanderer_.steer(moverOf(seen), speed_, jitter_, can_.stepSeconds);
}

Vec2 Repertoire::avoidEdges(const Observation& seen) const {
    return rolling::avoidEdges(seen, can_, speed_, edgeRoom_);
}

Vec2 Repertoire::separate(const Observation& seen) const {
    return rolling::separate(seen, can_, falloff_, separationRadius_, speed_);
}

Vec2 Repertoire::followPath(const Observation& seen) {
    const std::optional<Vec3> ahead = pilot().advise(seen, 2 * can_.radius + seen.velocity.norm() / 3);
    return ahead
               ? seek(moverOf(seen), ahead->head<2>(), std::min(speed_, std::max(pilot().targetSpeed(), 0.5)))
               : Vec2::Zero();
}

Pilot& Repertoire::pilot() {
    if (!pilot_) {
        pilot_ = std::make_unique<Pilot>(course_, settings_, seed_);
    }
    return *pilot_;
}

} // namespace tiltlab::rolling
