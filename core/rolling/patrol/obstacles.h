// The Smart Map's obstacles during a run: what they do to the guard, and what its actions do to them.
#pragma once

#include "core/rolling/ball.h"
#include "core/rolling/course.h"
#include "core/world/world.h"

namespace tiltlab::rolling {

class Cast;

class Obstacles {
public:
    struct Thing {
        const Obstacle* obstacle = nullptr;
        std::size_t ball = 0;   ///< of a creature, in the cast
        std::size_t motion = 0; ///< of a box, in the recording
        Vec3 position = Vec3::Zero();
        double health = 0;
        bool open = false;
        bool hunts = false;
        double lowered = 0;            ///< the share of a box that is under the ground
        double gap = 0;                ///< between it and the guard
        bool inSight = false;          ///< of the guard, within the longest range that matters to either
        std::vector<int> attacksReady; ///< frames
        std::vector<int> actionsReady;

        const ObstacleType& type() const { return obstacle->type; }
        bool isThere() const { return health > 0 && !open; }
        /// The point of a box that is nearest to a place.
        Vec3 nearestTo(const Vec3& place) const;
        /// Of a box: the level normal of the side that faces a place.
        Vec3 sideFacing(const Vec3& place) const;
    };

    static Parameters parameters();
    static std::vector<Column> metricColumns();
    Obstacles(const Course& course, const Settings& settings, Cast& cast, Recording* recording);

    /// Begins it, if it can be taken now.
    void attempt(const Deed& deed, Cast& cast);
    /// Call after each step, and once before the first.
    void advance(Cast& cast);

    const std::vector<Thing>& things() const { return things_; }
    bool canTake(const Deed& deed) const;
    /// What the guard is at.
    const std::optional<Deed>& deed() const { return deed_; }
    bool isJumping() const { return deed_ && jumping_; }
    bool guardIsDown() const { return damageTaken_ >= health_; }
    std::vector<Value> metrics() const;
    void record() const;

private:
    const Action& actionOf(const Deed& deed) const {
        return things_[deed.obstacle].type().actions[deed.action];
    }
    int framesOf(double seconds) const;
    void sense(Thing& thing, Cast& cast) const;
    void attack(Thing& thing, Cast& cast);
    void complete(Cast& cast);
    void jump(const Thing& thing, Cast& cast);
    static Pose poseOf(const Thing& thing);

    Abilities can_;
    Recording* recording_;
    std::size_t firstBody_;
    std::vector<Thing> things_;
    int frame_ = 0;
    std::optional<Deed> deed_;
    int deedEnds_ = 0;
    bool jumping_ = false;

    double health_;
    double damageTaken_ = 0;
    int busyFrames_ = 0;
};

} // namespace tiltlab::rolling
