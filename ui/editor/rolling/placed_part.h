// Where each part of a stage is, for picking it, dragging it and measuring it.
#pragma once

#include "core/rolling/stage/stage_layout.h"
#include "core/rolling/stage/stage_spec.h"
#include "ui/scene/view_state.h"

namespace tiltlab::ui {

using Box = Eigen::AlignedBox3d;
using rolling::Vec3;

inline Vec3 toVec3(QVector3D vector) {
    return {vector.x(), vector.y(), vector.z()};
}

inline QVector3D toVector3D(const Vec3& vector) {
    return toVector(rolling::toPoint(vector));
}

struct PlacedPart {
    enum class Role : std::uint8_t {
        Body,
        Stop,   ///< where a body will be
        Marker, ///< it stands on the ground, as the ball does
    };

    Role role = Role::Marker;
    TomlPath path;        ///< as it is selected
    TomlPath positionKey; ///< the triple that moves it
    rolling::PartSpec spec;
    Eigen::Isometry3d frame = Eigen::Isometry3d::Identity(); ///< its position and its turn
    Box box;                                                 ///< in that frame
    std::shared_ptr<const Mesh> mesh;                        ///< of a body
    Eigen::Isometry3d meshPose = Eigen::Isometry3d::Identity();

    Box bounds() const { return box.transformed(frame); }
    /// Whether its table takes this key.
    bool has(const std::string& key) const;
};

struct PlacedStage {
    std::vector<PlacedPart> parts;
    std::shared_ptr<const rolling::StageLayout> layout;
    double ballRadius = 0;

    /// Those of the parts that the selection names, without the stops of a body that it names too.
    std::vector<PlacedPart> partsIn(const std::vector<TomlPath>& selection) const;
    /// The first ground that the ray meets, a base level's too.
    std::optional<Vec3> groundOn(const Vec3& from, const Vec3& direction) const;
    /// What a click there selects; may be null. Markers and stops come before bodies.
    const PlacedPart* partAt(QPointF place, const Projection& projection) const;
};

PlacedStage placeParts(const rolling::StageSpec& spec, std::shared_ptr<const rolling::StageLayout> layout);

Box boundsOf(std::span<const PlacedPart> parts);

} // namespace tiltlab::ui
