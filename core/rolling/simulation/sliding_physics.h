// Neverball's ball. It slides without friction or drag, and is swept from one impact to the next, each of
// which gives back 0.7 of its closing speed. It never rests: on a floor it makes tiny bounces.
#pragma once

#include "core/rolling/geometry/swept_sphere.h"
#include "core/rolling/physics/physics.h"
#include "core/rolling/simulation/stage_assets.h"
#include "core/rolling/simulation/stage_state.h"

namespace tiltlab::rolling {

/// Of one ball. It asks the stage's state where bodies are, and so spends nothing on those that are far away.
class SlidingPhysics final : public Physics {
public:
    /// `assets` and `stageState` must outlive this. A step begins at the state's moment.
    SlidingPhysics(const StageAssets& assets, const StageState& stageState, bool withMovers, Point start,
                   double radius);

    /// The ball's lowest point stays where it is.
    void setRadius(double radius);

    void setGravity(Point gravity, std::size_t /*ball*/) override { ball_.gravity = toVector(gravity); }
    void step(double seconds) override;
    bool movingBodyBetween(Point low, Point high) const override { return cast(high, low, true).has_value(); }
    std::optional<RayHit> cast(Point from, Point to) const override { return cast(from, to, false); }
    void setPosition(Point position, std::size_t /*ball*/) override { ball_.position = toVector(position); }
    void setVelocity(Point velocity, std::size_t /*ball*/) override { ball_.velocity = toVector(velocity); }
    Point position(std::size_t /*ball*/) const override { return toPoint(ball_.position); }
    Point velocity(std::size_t /*ball*/) const override { return toPoint(ball_.velocity); }
    Point spin(std::size_t /*ball*/) const override { return toPoint(ball_.spin); }
    Pose pose(std::size_t ball) const override;
    Point groundNormal(std::size_t /*ball*/) const override { return toPoint(ball_.groundNormal); }
    std::uint64_t hashState(std::uint64_t earlier, std::size_t ball) const override;
    std::shared_ptr<const Snapshot> save() const override { return std::make_shared<Ball>(ball_); }
    void restore(const Snapshot& snapshot) override { ball_ = static_cast<const Ball&>(snapshot); }

private:
    struct Ball : Snapshot {
        Vec3 position = Vec3::Zero();
        Vec3 velocity = Vec3::Zero();
        Vec3 gravity = Vec3::Zero();
        Vec3 groundNormal = Vec3::Zero();
        Vec3 spin = Vec3::Zero(); ///< only for show, as is the turn
        Eigen::Quaterniond turn = Eigen::Quaterniond::Identity();
        double radius = 0;
    };

    struct Solid {
        std::size_t body = 0;
        const CollisionMesh* mesh = nullptr;
        bool moves = false;
        Eigen::AlignedBox3d bounds;  ///< in its own coordinates
        Eigen::AlignedBox3d range;   ///< all that it can ever pass through
        Eigen::AlignedBox3d covered; ///< by `near`
        std::vector<Facet> near;
    };

    /// An impact, with two vectors on the stage's axes.
    struct Bounce {
        Impact impact;
        Vec3 normal;
        Vec3 relativeVelocity; ///< of the ball, against the surface
    };

    static std::optional<Impact> firstImpact(Solid& solid, const SweptSphere& sphere, double within);
    std::optional<Bounce> bounceOff(Solid& solid, double from, double until, double within) const;
    std::optional<RayHit> cast(Point from, Point to, bool moversOnly) const;

    const StageState& stageState_;
    std::vector<Solid> solids_;
    Ball ball_;
};

} // namespace tiltlab::rolling
