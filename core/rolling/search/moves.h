// The short, random ways of steering with which the solver explores.
#pragma once

#include "core/base/random.h"
#include "core/rolling/navigation/nav_data.h"
#include "core/rolling/search/rehearsal.h"

namespace tiltlab::rolling {

/// A unit vector. It needs no sine, whose last bit differs between libraries.
Vec2 randomHeading(RandomStream& random);
/// The node that a ball stands on; its node is noNode if there is none.
NavNode footingOf(const NavData& navData, const BallState& ball, const StageState& stageState);

class Move {
public:
    struct Context {
        const Rehearsal& now;
        const NavData& navData;
        RandomStream& random;
        std::function<bool(const Vec3&)> isUnvisited;
    };

    /// Draws one that suits where the ball is. `context` must outlive it.
    explicit Move(const Context& context);

    /// On the ground, a move ends after some time. In the air it goes on.
    bool isOver() const { return secondsLeft_ <= 0 && context_.now.ball().onGround; }
    Control control();

private:
    enum class Kind : std::uint8_t {
        Hold,   ///< a stick
        Cruise, ///< at a velocity
        Pump,   ///< along the ball's own velocity, as in a half-pipe or a loop
        Roam,   ///< along the middle of the ground, however narrow that is
        Aim,    ///< at a device, a platform or new ground, also in the air
        Wait,
    };

    bool chooseTarget();
    std::optional<Vec3> unvisitedGround() const;
    bool layPath();
    Vec2 stickForVelocity(const Vec2& velocity) const;
    Vec2 aim(bool stops);
    Vec2 roam();
    Vec2 fullStick(const Vec2& heading) const;

    const Context& context_;
    BallParams params_;
    Kind kind_ = Kind::Hold;
    double secondsLeft_;
    double liftAt_; ///< of `secondsLeft_`
    Vec2 heading_;
    double speed_;    ///< m/s; of a held stick, its length
    NavNode footing_; ///< at its beginning
    int layer_ = 0;   ///< that the target or the path is on
    Vec3 target_ = Vec3::Zero();
    std::vector<Vec3> path_;
    std::size_t next_ = 0; ///< point of the path
    bool isRushed_;        ///< it is to go faster than the ball does
    bool stops_;           ///< at the target or the path's end
    bool hasFlown_ = false;
};

} // namespace tiltlab::rolling
