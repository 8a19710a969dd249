// The parameters that every run of the rolling world has. The defaults are those of the weight study.
#pragma once

#include "core/base/parameter.h"

namespace tiltlab::rolling::parameter {

inline const Parameter gravity{.name = "gravity",
                               .byDefault = 9.81,
                               .min = 0,
                               .max = 1000,
                               .unit = "m/s²",
                               .help = "Strength of gravity"};
inline const Parameter tilt{.name = "tilt",
                            .byDefault = 0.5,
                            .min = 0,
                            .max = 1,
                            .help = "Share of gravity that pulls sideways at full control"};
inline const Parameter tiltSmoothing{.name = "tilt_smoothing",
                                     .byDefault = 0.8,
                                     .min = 0,
                                     .max = 1,
                                     .help = "Share of the last frame's tilt that is kept"};
inline const Parameter ballRadius{.name = "ball_radius",
                                  .byDefault = 0.4,
                                  .min = 0.01,
                                  .max = 100,
                                  .unit = "m",
                                  .help = "Radius of the ball"};
inline const Parameter ballMass{.name = "ball_mass",
                                .byDefault = 15.0,
                                .min = 0.001,
                                .max = 10000,
                                .unit = "kg",
                                .help = "Mass of the ball"};
inline const Parameter ballFriction{.name = "ball_friction",
                                    .byDefault = 1.0,
                                    .min = 0,
                                    .max = 10,
                                    .help = "Friction of the ball, which is multiplied by the stage's"};
inline const Parameter ballRestitution{.name = "ball_restitution",
                                       .byDefault = 0.7,
                                       .min = 0,
                                       .max = 1,
                                       .help = "Bounciness of the ball, which is multiplied by the stage's"};
inline const Parameter linearDamping{.name = "linear_damping",
                                     .byDefault = 0.02,
                                     .min = 0,
                                     .max = 1,
                                     .help = "Share of its speed that the ball loses in a second"};
inline const Parameter angularDamping{.name = "angular_damping",
                                      .byDefault = 0.3,
                                      .min = 0,
                                      .max = 1,
                                      .help = "Share of its spin that the ball loses in a second"};
inline const Parameter stageFriction{.name = "stage_friction",
                                     .byDefault = 0.5,
                                     .min = 0,
                                     .max = 10,
                                     .help = "Friction of every body that sets none of its own"};
inline const Parameter stageRestitution{.name = "stage_restitution",
                                        .byDefault = 0.5,
                                        .min = 0,
                                        .max = 1,
                                        .help = "Bounciness of every body that sets none of its own"};
inline const Parameter smoothSeams{.name = "smooth_seams",
                                   .type = ValueType::Boolean,
                                   .byDefault = true,
                                   .help = "Roll over the seams of a flat mesh without hopping"};
inline const Parameter startJitter{.name = "start_jitter",
                                   .byDefault = 0.0,
                                   .min = 0,
                                   .max = 100,
                                   .unit = "m",
                                   .help = "Radius of the disc in which the start is drawn"};
inline const Parameter controlNoise{
    .name = "control_noise",
    .byDefault = 0.0,
    .min = 0,
    .max = 10,
    .help = "Standard deviation of the noise on each axis of the control, each frame"};
inline const Parameter maxFrames{.name = "max_frames",
                                 .type = ValueType::Integer,
                                 .byDefault = 1800.0,
                                 .min = 1,
                                 .max = 1'000'000,
                                 .help = "Frames after which the run times out",
                                 .title = "Frame limit"};
inline const Parameter stepSeconds{.name = "step_seconds",
                                   .byDefault = 1.0 / 60,
                                   .min = 0.0001,
                                   .max = 0.1,
                                   .unit = "s",
                                   .help = "Time that one frame simulates",
                                   .title = "Time step"};

inline const Parameter requireCoins{
    .name = "require_coins",
    .type = ValueType::Boolean,
    .byDefault = false,
    .help = "Keep the goals shut until the ball holds the stage's required coins"};

inline const Parameter rules{
    .name = "rules",
    .type = ValueType::Text,
    .byDefault = std::string("tiltlab"),
    .choices = {"tiltlab", "neverball"},
    .help = "With neverball: that game's sliding ball, tilt, step, items, teleporters and coins"};
inline const Parameter ballClass{
    .name = "class",
    .type = ValueType::Text,
    .byDefault = std::string("roller"),
    .choices = {"roller", "jumper", "flyer"},
    .help = "What the ball can do beside rolling: a jumper hops, and a flyer has thrust",
    .title = "Ball class"};
inline const Parameter hopSpeed{.name = "hop_speed",
                                .byDefault = 5.0,
                                .min = 0,
                                .max = 100,
                                .unit = "m/s",
                                .help = "Upward speed that a jumper's hop gives"};
inline const Parameter thrust{.name = "thrust",
                              .byDefault = 15.0,
                              .min = 0,
                              .max = 1000,
                              .unit = "m/s²",
                              .help = "Upward acceleration of a flyer at full lift"};
inline const Parameter thrustSeconds{
    .name = "thrust_seconds",
    .byDefault = 3.0,
    .min = 0,
    .max = 1000,
    .unit = "s",
    .help = "How long a flyer's full thrust lasts; it comes back as fast on the ground",
    .title = "Thrust time"};

inline Parameters all() {
    Parameters all = grouped("Physics", {rules, gravity, tilt, tiltSmoothing});
    addNew(all, grouped("Ball", {ballRadius, ballMass, ballFriction, ballRestitution, linearDamping,
                                 angularDamping}));
    addNew(all, grouped("Physics", {stageFriction, stageRestitution, smoothSeams}));
    addNew(all, grouped("Noise", {startJitter, controlNoise}));
    addNew(all, grouped("Run", {maxFrames, stepSeconds, requireCoins}));
    addNew(all, grouped("Ball", {ballClass, hopSpeed, thrust, thrustSeconds}));
    return all;
}

inline bool isNeverball(const Settings& settings) {
    return rules.choice(settings) == 1;
}

/// Those whose defaults can follow from other parameters, or from an agent's file.
inline Parameters ofTheRules() {
    return {rules, gravity, tilt, tiltSmoothing, maxFrames, stepSeconds, requireCoins};
}

/// Those that all the balls of a run share.
inline Parameters ofTheWholeRun() {
    return {rules,       gravity,   stageFriction, stageRestitution,
            smoothSeams, maxFrames, stepSeconds,   requireCoins};
}

} // namespace tiltlab::rolling::parameter
