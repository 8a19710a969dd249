#include "core/rolling/simulation/ball.h"

#include "core/rolling/stage/parameters.h"

#include <cmath>

namespace tiltlab::rolling {
namespace {

/// Bullet multiplies a velocity by (1 - damping) to the power of the seconds passed.
double rateOf(double damping) {
    return -std::log(std::max(1 - damping, 1e-6));
}

} // namespace

BallParams::BallParams(const Settings& settings)
    : kind(static_cast<BallClass>(parameter::ballClass.choice(settings))),
      slides(parameter::isNeverball(settings)),
      rollingFraction(slides ? 1 : 5.0 / 7),
      radius(parameter::ballRadius.number(settings)),
      gravity(parameter::gravity.number(settings)),
      tilt(parameter::tilt.number(settings)),
      smoothing(parameter::tiltSmoothing.number(settings)),
      stepSeconds(parameter::stepSeconds.number(settings)),
      drag(slides ? 0
                  : std::lerp(rateOf(parameter::angularDamping.number(settings)),
                              rateOf(parameter::linearDamping.number(settings)), rollingFraction)),
      hopSpeed(parameter::hopSpeed.number(settings)),
      thrust(parameter::thrust.number(settings)),
      thrustSeconds(parameter::thrustSeconds.number(settings)) {}

} // namespace tiltlab::rolling
