// Tries a leap or a crossing in an arena of its own before the ball is trusted to it.
#pragma once

#include "core/rolling/navigation/atlas.h"
#include "core/rolling/navigation/leap_scout.h"

#include <map>
#include <mutex>

namespace tiltlab::rolling {

/// The leaps that have been tried on one atlas, with one ball. Any thread may call.
class LeapBook {
public:
    /// `course` must outlive this.
    LeapBook(const Course& course, Settings settings)
        : course_(course), settings_(std::move(settings)), can_(settings_) {}

    /// The slowest form of it that lands from each of three slightly different starts, if any does.
    std::optional<Leap> prove(const Terrain& terrain, const Prospect& prospect) const;

private:
    std::optional<Leap> search(const Terrain& terrain, const Prospect& prospect) const;
    bool holds(const Terrain& terrain, const Leap& leap) const;
    bool lands(const Terrain& terrain, const Leap& leap, const Vec2& offset) const;

    const Course& course_;
    Settings settings_;
    Abilities can_;
    mutable std::mutex mutex_;
    mutable std::map<std::array<double, 7>, std::optional<Leap>> verdicts_;
};

/// Whether a ball that waits at a crossing gets over if it sets off now.
bool crossingIsOpen(const Course& course, const Settings& settings, const Atlas& atlas,
                    const Crossing& crossing, const Machinery& machinery, const BallState& ball);

} // namespace tiltlab::rolling
