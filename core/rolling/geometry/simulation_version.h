// The versions of the rolling world's simulation. A study is always simulated by its own, so a correction
// that moves a trajectory asks for the version that brought it.
#pragma once

namespace tiltlab::rolling::since {

/// A goal's copies and child meshes in a mesh file, and the refusal of glTF extensions that are not read.
inline constexpr int enginesMeshLayouts = 2;
/// A timed switch springs back within a frame, at its very time.
inline constexpr int exactTimers = 2;
/// A ball that is larger than the stage's starts on the ground, not in it.
inline constexpr int liftedStart = 2;
/// A level's time limit holds at any step, and `rules` brings defaults of its own.
inline constexpr int impliedDefaults = 2;
/// Lua's `__pairs`, and `string.byte` of several letters.
inline constexpr int standardLua = 2;

} // namespace tiltlab::rolling::since

namespace tiltlab::rolling {

inline constexpr int newestSimulation = 2;

} // namespace tiltlab::rolling
