#include "core/rolling/learning/senses.h"

#include "core/rolling/stage/parameters.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace tiltlab::rolling {
namespace {

const Parameter probeRings{.name = "probe_rings",
                           .type = ValueType::Integer,
                           .byDefault = 1.0,
                           .min = 1,
                           .max = 16,
                           .help = "Rings of probes, evenly out to probe_radius"};
const Parameter rayCount{.name = "ray_count",
                         .type = ValueType::Integer,
                         .byDefault = 16.0,
                         .min = 1,
                         .max = 360,
                         .help = "Level rays from the ball's centre"};
const Parameter rayLength{.name = "ray_length",
                          .byDefault = 8.0,
                          .min = 0.01,
                          .max = 1000,
                          .unit = "m",
                          .help = "How far a ray reaches"};

constexpr std::array metresAhead{1.0, 3.0, 6.0};

constexpr LayerStyle raysLayer{"Rays", "Each ends at what it meets", 4, true};
constexpr LayerStyle aheadLayer{"Route ahead", "The points of the navigator's route that the policy sees", 0,
                                true};

template <std::size_t Count>
std::size_t always(const Settings& /*settings*/) {
    return Count;
}

template <class Vector>
void put(const Vector& vector, std::span<float> values) {
    for (Eigen::Index axis = 0; axis < vector.size(); ++axis) {
        values[axis] = static_cast<float>(vector[axis]);
    }
}

} // namespace

struct Senses::Sense {
    std::string_view name;
    float low;
    float high;
    std::size_t (*size)(const Settings&);
    void (*read)(Senses&, const Observation&, Values);
};

std::span<const Senses::Sense> Senses::all() {
    using Obs = const Observation&;
    static const std::vector<Sense> senses{
        {"velocity", -100, 100, always<3>, [](Senses&, Obs obs, Values to) { put(obs.velocity, to); }},
        {"spin", -500, 500, always<3>,
         [](Senses&, Obs obs, Values to) { put(toVector(obs.ground.physics.spin(obs.self)), to); }},
        {"tilt", -1, 1, always<2>, [](Senses&, Obs obs, Values to) { put(obs.tilt, to); }},
        {"goal", -1000, 1000, always<3>,
         [](Senses&, Obs obs, Values to) { put(obs.goal - obs.position, to); }},
        {"probes", 0, 1,
         [](const Settings& set) -> std::size_t {
             return ProbeRing::count.number(set) * probeRings.number(set);
         },
         [](Senses& self, Obs obs, Values to) { self.probe(obs, to); }},
        {"rays", 0, 1, [](const Settings& set) -> std::size_t { return rayCount.integer(set); },
         [](Senses& self, Obs obs, Values to) { self.castRays(obs, to); }},
        {"route", -100, 100, always<2 * metresAhead.size() + 1>,
         [](Senses& self, Obs obs, Values to) { self.lookAlongRoute(obs, to); }},
        {"platform", -100, 100, always<6>,
         [](Senses& self, Obs obs, Values to) { self.watchPlatform(obs, to); }},
        {"ground", -1, 1, always<3>,
         [](Senses&, Obs obs, Values to) { put(obs.onGround ? obs.groundNormal : Vec3::Zero(), to); }},
        {"position", -1000, 1000, always<3>, [](Senses&, Obs obs, Values to) { put(obs.position, to); }},
        {"fuel", 0, 1000, always<1>,
         [](Senses&, Obs obs, Values to) { to[0] = static_cast<float>(obs.fuel); }},
        {"time", 0, 1e5, always<1>,
         [](Senses& self, Obs obs, Values to) { to[0] = static_cast<float>(obs.frame * self.stepSeconds_); }},
    };
    return senses;
}

const Senses::Sense& Senses::named(const std::string& name) {
    return *std::ranges::find(all(), name, &Sense::name);
}

Names Senses::names() {
    return namesOf(all());
}

Parameters Senses::parameters() {
    Parameters own = ProbeRing::parameters();
    addNew(own, {probeRings, rayCount, rayLength});
    return own;
}

Spaces Senses::spacesOf(const LearnerSpec& spec) {
    Spaces spaces;
    for (const std::string& name : spec.observations) {
        const Sense& sense = named(name);
        spaces.add(sense.size(spec.settings), sense.low, sense.high);
    }
    return spaces;
}

Senses::Senses(const LearnerSpec& spec, const StageAssets& assets, std::shared_ptr<const Settings> settings)
    : stepSeconds_(parameter::stepSeconds.number(*settings)) {
    for (const std::string& name : spec.observations) {
        chosen_.emplace_back(&named(name), named(name).size(spec.settings));
    }
    const auto countIf = [&](const char* name, std::size_t count) {
        return contains(spec.observations, name) ? count : 0;
    };
    for (std::size_t ring = 1, rings = countIf("probes", probeRings.integer(spec.settings)); ring <= rings;
         ++ring) {
        Settings own = spec.settings;
        own[ProbeRing::radius.name] =
            ProbeRing::radius.number(own) * static_cast<double>(ring) / static_cast<double>(rings);
        rings_.emplace_back(ProbeRing::Reference::Stage, own);
    }
    for (std::size_t ray = 0, rays = countIf("rays", rayCount.integer(spec.settings)); ray < rays; ++ray) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(ray) / static_cast<double>(rays);
        rays_.emplace_back(rayLength.number(spec.settings) * Vec3(-std::sin(angle), std::cos(angle), 0));
    }
    for (std::size_t index = 0; index < countIf("platform", assets.layout.bodies.size()); ++index) {
        if (const Body& body = assets.layout.bodies[index];
            body.moves() && body.solid && !body.solid->empty()) {
            const Bounds bounds = boundsOf(*body.solid);
            platforms_.emplace_back(index, (toVector(bounds.min) + toVector(bounds.max)) / 2);
        }
    }
    if (contains(spec.observations, "route") || spec.weightOf("progress") != 0) {
        route_.emplace(assets, std::move(settings));
    }
}

void Senses::read(const Observation& obs, std::span<float> observation) {
    for (const auto& [sense, size] : chosen_) {
        sense->read(*this, obs, observation.first(size));
        for (float& value : observation.first(size)) {
            value = std::clamp(value, sense->low, sense->high);
        }
        observation = observation.subspan(size);
    }
}

void Senses::probe(const Observation& obs, Values values) {
    auto next = values.begin();
    for (ProbeRing& ring : rings_) {
        next = std::ranges::copy(ring.cast(obs, Vec2::Zero()), next).out;
    }
}

void Senses::castRays(const Observation& obs, Values values) const {
    for (auto next = values.begin(); const Vec3& ray : rays_) {
        const std::optional<RayHit> hit = obs.ground.cast(obs.position, obs.position + ray);
        const double fraction = hit ? hit->fraction : 1;
        *next++ = static_cast<float>(fraction);
        if (obs.recording != nullptr) {
            obs.recording->draw(raysLayer, Primitive::Line, toPoint(obs.position),
                                toPoint(obs.position + fraction * ray));
        }
    }
}

void Senses::lookAlongRoute(const Observation& obs, Values values) const {
    for (const double metres : metresAhead) {
        const Vec3 point = route_->pointAhead(metres);
        put((point - obs.position).head<2>(), values);
        values = values.subspan(2);
        if (obs.recording != nullptr) {
            obs.recording->draw(aheadLayer, Primitive::Dot, toPoint(point));
        }
    }
    values[0] = static_cast<float>(route_->plannedSpeed());
}

void Senses::watchPlatform(const Observation& obs, Values values) const {
    const StageState& state = obs.ground.stageState;
    std::ranges::fill(values, 0);
    double least = HUGE_VAL;
    for (const auto& [body, middle] : platforms_) {
        if (const Vec3 now = state.poseOf(body) * middle; (now - obs.position).norm() < least) {
            least = (now - obs.position).norm();
            put(now - obs.position, values);
            put((state.poseAfter(body, stepSeconds_) * middle - now) / stepSeconds_, values.subspan(3));
        }
    }
}

} // namespace tiltlab::rolling
