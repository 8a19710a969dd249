#include "core/rolling/agents/heuristics.h"

#include <array>
#include <cmath>
#include <numbers>

namespace tiltlab::rolling {
namespace {

const Parameter probeCount{.name = "probe_count",
                           .type = ValueType::Integer,
                           .byDefault = 24.0,
                           .min = 1,
                           .max = 360,
                           .help = "Ground probes in the ring around the ball"};
const Parameter probeRadius{.name = "probe_radius",
                            .byDefault = 3.5,
                            .min = 0,
                            .max = 100,
                            .unit = "m",
                            .help = "Distance of the probes from the ball"};
const Parameter probeAbove{.name = "probe_above",
                           .byDefault = 2.0,
                           .min = 0,
                           .max = 1000,
                           .unit = "m",
                           .help = "How far above the ball's centre a probe starts"};
const Parameter probeBelow{.name = "probe_below",
                           .byDefault = 5.0,
                           .min = 0,
                           .max = 1000,
                           .unit = "m",
                           .help = "How far below the ball's centre a probe ends"};

constexpr LayerStyle goalLayer{"H1: toward the goal", "The pull of the first heuristic", 0, true};
constexpr std::array groundLayers{
    LayerStyle{"H2: most ground, by control", "The pull of the second heuristic", 1, true},
    LayerStyle{"H3: most ground, by velocity", "The pull of the third heuristic", 2, true}};
constexpr std::array probeLayers{LayerStyle{"Probes of H2", "A dot met ground; a ring met air", 1, true},
                                 LayerStyle{"Probes of H3", "A dot met ground; a ring met air", 2, false}};

void drawPull(const Observation& seen, const LayerStyle& layer, const Vec2& pull) {
    constexpr double metresPerUnit = 2;
    seen.recording->draw(layer, Figure::Arrow, toPoint(seen.position),
                         beside(seen.position, metresPerUnit * pull));
    if (!pull.isZero(0)) {
        const double bearing = std::atan2(pull.x(), pull.y()) * 180 / std::numbers::pi;
        seen.recording->log({"Bearing", layer.name.substr(0, 2), "°", layer.colour}, bearing);
    }
}

} // namespace

Vec2 towardGoal(const Observation& seen) {
    Vec2 pull = (seen.goal - seen.position).head<2>().cwiseMax(-1).cwiseMin(1);
    if (pull.lpNorm<1>() > 1) {
        pull /= pull.norm();
    }
    if (seen.recording != nullptr) {
        drawPull(seen, goalLayer, pull);
    }
    return pull;
}

std::optional<std::size_t> middleOfMostGround(std::span<const std::uint8_t> ground) {
    std::size_t longest = 0;
    std::size_t end = 0;
    std::size_t length = 0;
    std::size_t passed = 0;
    for (int lap = 0; lap < 2; ++lap) {
        for (const std::uint8_t hit : ground) {
            ++passed;
            length = hit != 0 ? length + 1 : 0;
            if (length > longest) {
                longest = length;
                end = passed;
            }
        }
    }
    if (longest == 0) {
        return std::nullopt;
    }
    return (end - longest + longest / 2) % ground.size();
}

Parameters ProbeRing::parameters() {
    return {probeCount, probeRadius, probeAbove, probeBelow};
}

ProbeRing::ProbeRing(Reference reference, const Settings& settings)
    : reference_(reference),
      radius_(probeRadius.number(settings)),
      above_(probeAbove.number(settings)),
      below_(probeBelow.number(settings)),
      ground_(probeCount.integer(settings)) {
    const int count = probeCount.integer(settings);
    turns_.reserve(count);
    for (int i = 0; i < count; ++i) {
        const double angle = i * 2 * std::numbers::pi / count;
        turns_.emplace_back(std::cos(angle), std::sin(angle));
    }
}

Vec2 ProbeRing::direction(std::size_t probe, const Vec2& ahead) const {
    return turns_[probe].x() * ahead + turns_[probe].y() * Vec2(-ahead.y(), ahead.x());
}

Vec2 ProbeRing::towardMostGround(const Observation& seen) {
    const Vec2 reference =
        reference_ == Reference::Control ? seen.previousControl : Vec2(seen.velocity.head<2>());
    const double length = reference.norm();
    const Vec2 ahead = length > 0 ? Vec2(reference / length) : Vec2::UnitY();
    const double low = seen.position.z() - below_;
    const double high = seen.position.z() + above_;
    for (std::size_t i = 0; i < ground_.size(); ++i) {
        const Vec2 at = seen.position.head<2>() + radius_ * direction(i, ahead);
        ground_[i] = static_cast<std::uint8_t>(seen.ground.hits(at.x(), at.y(), low, high));
    }

    Vec2 result = Vec2::UnitY();
    if (const auto middle = middleOfMostGround(ground_)) {
        result = length > 0 ? direction(*middle, ahead) : Vec2::Zero();
    }
    if (seen.recording != nullptr) {
        draw(seen, ahead, result);
    }
    return result;
}

void ProbeRing::draw(const Observation& seen, const Vec2& ahead, const Vec2& result) const {
    const auto which = static_cast<std::size_t>(reference_);
    drawPull(seen, groundLayers.at(which), result);
    for (std::size_t i = 0; i < ground_.size(); ++i) {
        seen.recording->draw(probeLayers.at(which), ground_[i] != 0 ? Figure::Dot : Figure::Ring,
                             beside(seen.position, radius_ * direction(i, ahead)));
    }
}

} // namespace tiltlab::rolling
