// What one ball navigates with: its settings, and the stage's navigation data for them. It never changes.
#pragma once

#include "core/base/parameter.h"
#include "core/rolling/navigation/legs.h"

namespace tiltlab::rolling {

class NavContext {
public:
    /// The parameters that decide where a route leads: `clearance` and `margin`.
    static Parameters pathParameters();
    /// The parameters that decide how fast a route is rolled.
    static Parameters speedParameters();
    /// `assets` must outlive this.
    NavContext(const StageAssets& assets, std::shared_ptr<const Settings> settings);

    const StageAssets& assets() const { return assets_; }
    const Settings& settings() const { return *settings_; }
    const BallParams& params() const { return params_; }
    const NavData& navData() const { return *navData_; }
    /// The clearance that every route must have, in metres.
    double minClearance() const { return minClearance_; }
    /// The clearance that a route keeps wherever it can, in metres.
    double preferredClearance() const;

    /// The stage's validator of links for these settings.
    std::shared_ptr<const LinkValidator> linkValidator() const;
    /// Text that is the same for two balls only if one planner would give both the same plans.
    const std::string& planKey() const { return planKey_; }

    /// Gives a leg's route its speeds, at most `limit` m/s, and marks where moving bodies sweep it.
    void pace(Leg& leg, double limit = std::numeric_limits<double>::infinity()) const;

private:
    void markHazards(Leg& leg) const;

    const StageAssets& assets_;
    std::shared_ptr<const Settings> settings_;
    BallParams params_;
    double minClearance_;
    std::shared_ptr<const NavData> navData_;
    std::string trialKey_;
    std::string planKey_;
};

} // namespace tiltlab::rolling
