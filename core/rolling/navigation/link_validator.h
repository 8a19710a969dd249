// Tries a link or a crossing in a physics scene of its own, before the ball is trusted to it.
#pragma once

#include "core/rolling/navigation/link_generator.h"
#include "core/rolling/navigation/nav_data.h"

namespace tiltlab::rolling {

/// Validates links by simulation, for one stage and one ball, and remembers the results. Any thread may call.
class LinkValidator {
public:
    /// `assets` must outlive this.
    LinkValidator(const StageAssets& assets, Settings settings)
        : assets_(assets), settings_(std::move(settings)), params_(settings_) {}

    /// The slowest form of a candidate that lands from each of three slightly different starts, if any does.
    std::optional<OffMeshLink> validate(const WalkableGrid& grid, const LinkCandidate& candidate) const;

private:
    /// A candidate's node, means, heading and target.
    using Key = std::tuple<Node, OffMeshLink::Means, double, double, double, double, double>;

    std::optional<OffMeshLink> search(const WalkableGrid& grid, const LinkCandidate& candidate) const;
    bool holds(const WalkableGrid& grid, const OffMeshLink& link) const;
    bool lands(const WalkableGrid& grid, const OffMeshLink& link, const Vec2& offset) const;

    const StageAssets& assets_;
    Settings settings_;
    BallParams params_;
    LruCache<Key, std::optional<OffMeshLink>> results_{unlimitedEntries};
};

/// Whether a ball that waits at a crossing gets over if it sets off now.
bool crossingIsOpen(const StageAssets& assets, const Settings& settings, const NavData& navData,
                    const Crossing& crossing, const StageState& stageState, const BallState& ball);

} // namespace tiltlab::rolling
