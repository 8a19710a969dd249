#include "core/rolling/agents/heuristics.h"

#include <array>
#include <cmath>
#include <numbers>

namespace tiltlab::rolling {
namespace {

const Parameter probeAbove{.name = "probe_above",
                           .byDefault = 2.0,
                           .min = 0,
                           .max = 1000,
                           .unit = "m",
                           .help = "How far above the ball's centre a probe starts",
                           .title = "Probe reach above"};
const Parameter probeBelow{.name = "probe_below",
                           .byDefault = 5.0,
                           .min = 0,
                           .max = 1000,
                           .unit = "m",
                           .help = "How far below the ball's centre a probe ends",
                           .title = "Probe reach below"};

constexpr LayerStyle goalLayer{"H1: toward the goal", "The pull of the first heuristic", 0, true};
constexpr std::array groundLayers{
    LayerStyle{"H2: most ground, by control", "The pull of the second heuristic", 1, true},
    LayerStyle{"H3: most ground, by velocity", "The pull of the third heuristic", 2, true}};
constexpr std::array probeLayers{LayerStyle{"Probes of H2", "A dot met ground; a ring met air", 1, true},
                                 LayerStyle{"Probes of H3", "A dot met ground; a ring met air", 2, false},
                                 LayerStyle{"Probes", "A dot met ground; a ring met air", 5, true}};

void drawWithBearing(const Observation& obs, const LayerStyle& layer, const Vec2& pull) {
    drawPull(obs, layer, pull);
    if (!pull.isZero(0)) {
        const double bearing = std::atan2(pull.x(), pull.y()) * 180 / std::numbers::pi;
        obs.recording->log({"Bearing", layer.name.substr(0, 2), "°", layer.colour}, bearing);
    }
}

} // namespace

void drawPull(const Observation& obs, const LayerStyle& layer, const Vec2& pull) {
    constexpr double metresPerUnit = 2;
    if (obs.recording != nullptr) {
        obs.recording->draw(layer, Primitive::Arrow, toPoint(obs.position),
                            beside(obs.position, metresPerUnit * pull));
    }
}

Vec2 towardGoal(const Observation& obs) {
    Vec2 pull = (obs.goal - obs.position).head<2>().cwiseMax(-1).cwiseMin(1);
    if (pull.lpNorm<1>() > 1) {
        pull /= pull.norm();
    }
    if (obs.recording != nullptr) {
        drawWithBearing(obs, goalLayer, pull);
    }
    return pull;
}

std::optional<std::size_t> middleOfMostGround(std::span<const std::uint8_t> ground) {
    const auto find = [ground](std::uint8_t value, std::size_t from) {
        return static_cast<std::size_t>(std::find(ground.begin() + from, ground.end(), value) -
                                        ground.begin());
    };
    const std::size_t count = ground.size();
    const std::size_t leading = find(0, 0);
    if (leading == count) {
        return 0;
    }
    std::size_t longest = leading;
    std::size_t first = 0;
    for (std::size_t from = find(1, leading); from < count;) {
        const std::size_t end = find(0, from);
        if (const std::size_t length = end - from + (end == count ? leading : 0); length > longest) {
            longest = length;
            first = from;
        }
        from = find(1, end);
    }
    const std::size_t middle = first + longest / 2;
    return longest == 0 ? std::nullopt : std::optional(middle < count ? middle : middle - count);
}

const Parameter ProbeRing::count{.name = "probe_count",
                                 .type = ValueType::Integer,
                                 .byDefault = 24.0,
                                 .min = 1,
                                 .max = 360,
                                 .help = "Ground probes in the ring around the ball"};
const Parameter ProbeRing::radius{.name = "probe_radius",
                                  .byDefault = 3.5,
                                  .min = 0,
                                  .max = 100,
                                  .unit = "m",
                                  .help = "Distance of the probes from the ball"};

Parameters ProbeRing::parameters() {
    return grouped("Probes", {count, radius, probeAbove, probeBelow});
}

ProbeRing::ProbeRing(Reference reference, const Settings& settings)
    : reference_(reference),
      radius_(radius.number(settings)),
      above_(probeAbove.number(settings)),
      below_(probeBelow.number(settings)) {
    const int probes = count.integer(settings);
    turns_.reserve(probes);
    for (int i = 0; i < probes; ++i) {
        const double angle = i * 2 * std::numbers::pi / probes;
        turns_.emplace_back(std::cos(angle), std::sin(angle));
    }
    constexpr std::size_t lanes = GroundIndex::ProbeBatch::size;
    batches_.resize((probes + lanes - 1) / lanes);
    ground_.resize(batches_.size() * lanes);
    for (std::size_t i = 0; i < ground_.size(); ++i) {
        const Vec2& turn = turns_[i < turns_.size() ? i : 0];
        batches_[i / lanes].cosines.at(i % lanes) = static_cast<float>(turn.x());
        batches_[i / lanes].sines.at(i % lanes) = static_cast<float>(turn.y());
    }
}

Vec2 ProbeRing::direction(std::size_t probe) const {
    return turns_[probe].x() * ahead_ + turns_[probe].y() * leftOf(ahead_);
}

std::span<const std::uint8_t> ProbeRing::cast(const Observation& obs, const Vec2& reference) {
    const double length = reference.norm();
    ahead_ = length > 0 ? Vec2(reference / length) : Vec2::UnitY();
    const bool sure =
        obs.ground.still.probeRingFast(obs.position.head<2>(), radius_ * ahead_, batches_,
                                       obs.position.z() - below_, obs.position.z() + above_, ground_.data());
    const std::span<std::uint8_t> ring = std::span(ground_).first(turns_.size());
    const bool moves = !obs.ground.stageState.movers().empty();
    if (moves) {
        std::ranges::replace(ring, std::uint8_t{0}, GroundIndex::unsure);
    }
    for (std::size_t i = 0; (moves || !sure) && i < ring.size(); ++i) {
        if (ring[i] == GroundIndex::unsure) {
            ring[i] = static_cast<std::uint8_t>(probe(obs, obs.position.head<2>() + radius_ * direction(i)));
        }
    }
    for (std::size_t i = 0; obs.recording != nullptr && i < turns_.size(); ++i) {
        obs.recording->draw(probeLayers.at(static_cast<std::size_t>(reference_)),
                            ground_[i] != 0 ? Primitive::Dot : Primitive::Ring,
                            beside(obs.position, radius_ * direction(i)));
    }
    return ring;
}

Vec2 ProbeRing::towardMostGround(const Observation& obs) {
    const Vec2 reference =
        reference_ == Reference::Control ? obs.previousControl : Vec2(obs.velocity.head<2>());
    Vec2 result = Vec2::UnitY();
    if (const auto middle = middleOfMostGround(cast(obs, reference))) {
        result = reference.norm() > 0 ? direction(*middle) : Vec2::Zero();
    }
    if (obs.recording != nullptr) {
        drawWithBearing(obs, groundLayers.at(static_cast<std::size_t>(reference_)), result);
    }
    return result;
}

Vec2 HeuristicBlend::pull(const Observation& obs, const Vec3& weights) {
    const Vec2 h1 = towardGoal(obs);
    const auto probe = [&](ProbeRing& ring, double weight) {
        return weight != 0 || obs.recording != nullptr ? ring.towardMostGround(obs) : Vec2::Zero();
    };
    const Vec2 h2 = probe(byControl_, weights[1]);
    const Vec2 h3 = probe(byVelocity_, weights[2]);
    return weights[0] * h1 + weights[1] * h2 + weights[2] * h3;
}

} // namespace tiltlab::rolling
