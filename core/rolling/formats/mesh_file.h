// Mesh files of every format.
#pragma once

#include "core/base/files.h"
#include "core/rolling/formats/model.h"

namespace tiltlab::rolling {

using Triple = std::array<double, 3>;

/// Degrees about the fixed X, Y and Z axes, in that order.
Eigen::Matrix3d turnBy(const Triple& degrees);

/// How a mesh enters a stage: stood upright, then scaled, turned and moved.
struct Placement {
    std::optional<UpAxis> up; ///< by default, what the file declares, or what is usual for its format
    Triple scale{1, 1, 1};
    Triple rotation{};
    Triple position{};

    bool operator==(const Placement&) const = default;
};

Names meshSuffixes();

/// In the file's own axes, but in metres. Faults are reported at `askedFrom`.
Model readModel(const std::string& path, FileSource& files, const SourceLocation& askedFrom,
                int simulationVersion = newestSimulation);

/// Throws when a vertex lands too far away.
Model placed(Model model, const Placement& placement);

} // namespace tiltlab::rolling
