// The weight study's three heuristics; docs/weight-study.md defines them. Each draws itself in replay.
#pragma once

#include "core/rolling/agents/agent.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tiltlab::rolling {

/// H1.
Vec2 towardGoal(const Observation& seen);

/// The middle of the first longest stretch of ground, going twice round the ring; nothing without ground.
std::optional<std::size_t> middleOfMostGround(std::span<const std::uint8_t> ground);

/// H2 and H3: a ring of probes around the ball, turned so that the first lies along a reference vector.
class ProbeRing {
public:
    enum class Reference : std::uint8_t { Control, Velocity };

    static Parameters parameters();
    ProbeRing(Reference reference, const Settings& settings);

    /// Casts the probes, and returns the unit direction of most ground.
    Vec2 towardMostGround(const Observation& seen);
    /// Whether the first probe of the last cast met ground.
    bool groundAhead() const { return ground_.front() != 0; }

private:
    Vec2 direction(std::size_t probe, const Vec2& ahead) const;
    void draw(const Observation& seen, const Vec2& ahead, const Vec2& result) const;

    Reference reference_;
    double radius_;
    double above_;
    double below_;
    std::vector<Vec2> turns_; ///< the cosine and sine of each probe's angle
    std::vector<std::uint8_t> ground_;
};

} // namespace tiltlab::rolling
