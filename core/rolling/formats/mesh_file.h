// Mesh files, read through Assimp.
#pragma once

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/world/scene.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace tiltlab::rolling {

inline constexpr std::size_t maxTriangles = 5'000'000;
/// Metres from the origin. Single-precision positions are a centimetre coarse here.
inline constexpr double maxCoordinate = 100'000;

enum class UpAxis : std::uint8_t { X, Y, Z };

/// How a mesh enters a stage: stood upright, then scaled, turned and moved.
struct Placement {
    std::optional<UpAxis> up; ///< by default, what is usual for the format
    std::array<double, 3> scale{1, 1, 1};
    std::array<double, 3> rotation{}; ///< degrees about the fixed X, Y and Z axes, in that order
    std::array<double, 3> position{};
};

Names meshSuffixes();

/// The file's triangles, without those that have no area. Faults are reported at `askedFrom`.
Mesh readMesh(const std::string& path, FileSource& files, const Placement& placement, const Place& askedFrom);

} // namespace tiltlab::rolling
