// The weight study's three heuristics; docs/weight-study.md defines them. Each draws itself in replay.
#pragma once

#include "core/rolling/agents/agent.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tiltlab::rolling {

/// Draws a heuristic's pull as an arrow from the ball, in replay.
void drawPull(const Observation& obs, const LayerStyle& layer, const Vec2& pull);

/// H1.
Vec2 towardGoal(const Observation& obs);

/// The middle of the first longest stretch of ground, going twice round a ring of 0 and 1; nothing without
/// ground.
std::optional<std::size_t> middleOfMostGround(std::span<const std::uint8_t> ground);

/// H2 and H3: a ring of probes around the ball, turned so that the first lies along a reference vector.
class ProbeRing {
public:
    enum class Reference : std::uint8_t { Control, Velocity, Stage };

    static const Parameter count;
    static const Parameter radius;

    static Parameters parameters();
    ProbeRing(Reference reference, const Settings& settings);

    /// Whether there is ground under a point, within a probe's reach from the ball's height.
    bool probe(const Observation& obs, const Vec2& at) const {
        return obs.ground.hits(at.x(), at.y(), obs.position.z() - below_, obs.position.z() + above_);
    }
    /// Casts the probes, counter-clockwise from `reference`, or from +y if that is zero.
    std::span<const std::uint8_t> cast(const Observation& obs, const Vec2& reference);
    /// Casts the probes, and returns the unit direction of most ground.
    Vec2 towardMostGround(const Observation& obs);
    /// Whether the first probe of the last cast met ground.
    bool groundAhead() const { return ground_.front() != 0; }

private:
    Vec2 direction(std::size_t probe) const;

    Reference reference_;
    double radius_;
    double above_;
    double below_;
    std::vector<Vec2> turns_; ///< the cosine and sine of each probe's angle
    Vec2 ahead_ = Vec2::UnitY();
    std::vector<GroundIndex::ProbeBatch> batches_; ///< the same, filled up with copies of the first
    std::vector<std::uint8_t> ground_;             ///< for each point of those
};

/// The weighted sum of H1, H2 and H3.
class HeuristicBlend {
public:
    explicit HeuristicBlend(const Settings& settings)
        : byControl_(ProbeRing::Reference::Control, settings),
          byVelocity_(ProbeRing::Reference::Velocity, settings) {}

    Vec2 pull(const Observation& obs, const Vec3& weights);

private:
    ProbeRing byControl_;
    ProbeRing byVelocity_;
};

} // namespace tiltlab::rolling
