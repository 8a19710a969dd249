#include "ui/editor/rolling/placed_part.h"

#include "core/rolling/stage/parameters.h"
#include "core/rolling/stage/part_kinds.h"
#include "core/rolling/stage/stage_checks.h"

#include <QLineF>
#include <ranges>
#include <set>

namespace tiltlab::ui {
namespace {

using namespace rolling;

Eigen::Isometry3d frameOf(const Vec3& position, const Triple& rotation) {
    return Eigen::Translation3d(position) * Eigen::Quaterniond(turnBy(rotation));
}

Box cubeOf(double half) {
    return {Vec3::Constant(-half), Vec3::Constant(half)};
}

PlacedPart markerAt(TomlPath path, TomlPath key, PartSpec spec, const Triple& position, double half) {
    spec.position = position;
    const Eigen::Isometry3d frame = frameOf(Vec3(position.data()), {0, 0, spec.turn});
    return {PlacedPart::Role::Marker, std::move(path), std::move(key), std::move(spec), frame, cubeOf(half)};
}

void placeBody(const PartSpec& spec, const Body& body, const StageLayout& layout,
               std::vector<PlacedPart>& parts) {
    PlacedPart part{PlacedPart::Role::Body, spec.path, spec.path / "position", spec};
    part.mesh = shapeOf(body).mesh;
    part.meshPose = layout.firstPose(body);
    const Eigen::Isometry3d own =
        frameOf(spec.moves() ? Vec3::Zero() : Vec3(spec.position.data()), spec.rotation);
    part.frame = part.meshPose * own;
    if (spec.mesh.empty()) { // exactly, which the mesh's floats are not
        const Vec3 half = Vec3(spec.size.data()).cwiseProduct(Vec3(spec.scale.data())).cwiseAbs() / 2;
        part.box = {-half, half};
    } else {
        const Eigen::Isometry3d back = own.inverse();
        for (const Point corner : *part.mesh | std::views::join) {
            part.box.extend(back * rolling::toVector(corner));
        }
    }
    parts.push_back(part);
    for (const PartSpec& stop : spec.stops) {
        const Vec3 position = Vec3(spec.position.data()) + Vec3(stop.position.data());
        parts.push_back({PlacedPart::Role::Stop, stop.path, stop.path / "offset", stop,
                         frameOf(position, stop.rotation) * own, part.box});
    }
}

std::optional<double> hitOn(const Mesh& mesh, const Eigen::Isometry3d& pose, const Vec3& from,
                            const Vec3& direction) {
    return firstHit(mesh, pose.inverse() * from, pose.linear().transpose() * direction);
}

} // namespace

bool PlacedPart::has(const std::string& key) const {
    return spec.kind != nullptr && path == spec.path &&
           std::ranges::any_of(spec.kind->fields, [&](const auto& field) { return field.info.key == key; });
}

PlacedStage placeParts(const StageSpec& spec, std::shared_ptr<const StageLayout> layout) {
    PlacedStage stage{.layout = std::move(layout)};
    stage.ballRadius = parameter::ballRadius.number(stage.layout->defaults);
    const auto [x, y, z] = stage.layout->start;
    stage.parts.push_back(
        markerAt({"start"}, {"start"}, {}, spec.start.value_or(Triple{x, y, z}), stage.ballRadius));
    // A base level's bodies come first.
    auto body =
        stage.layout->bodies.end() - std::ranges::count(spec.parts, &partKinds().front(), &PartSpec::kind);
    for (const PartSpec& part : spec.parts) {
        PlacedPart marker =
            markerAt(part.path, part.path / "position", part, part.position, stage.ballRadius);
        if (part.kind == &partKinds().front()) {
            placeBody(part, *body++, *stage.layout, stage.parts);
        } else if (marker.has("position")) {
            if (marker.has("radius")) {
                marker.box = {Vec3(-part.radius, -part.radius, -stage.ballRadius),
                              Vec3(part.radius, part.radius, stage.ballRadius)};
            }
            stage.parts.push_back(marker);
        }
        if (marker.has("exit")) {
            stage.parts.push_back(
                markerAt(part.path / "exit", part.path / "exit", part, part.target, stage.ballRadius));
        }
    }
    return stage;
}

std::vector<PlacedPart> PlacedStage::partsIn(const std::vector<TomlPath>& selection) const {
    const std::set<TomlPath> named(selection.begin(), selection.end());
    std::vector<PlacedPart> found;
    std::ranges::copy_if(parts, std::back_inserter(found), [&](const PlacedPart& part) {
        return named.contains(part.path) &&
               (part.role != PlacedPart::Role::Stop || !named.contains({part.path[0], part.path[1]}));
    });
    return found;
}

std::optional<Vec3> PlacedStage::groundOn(const Vec3& from, const Vec3& direction) const {
    double nearest = INFINITY;
    for (const Body& body : layout->bodies) {
        nearest =
            std::min(nearest, hitOn(*body.solid, layout->firstPose(body), from, direction).value_or(nearest));
    }
    return std::isinf(nearest) ? std::nullopt : std::optional<Vec3>(from + nearest * direction);
}

const PlacedPart* PlacedStage::partAt(QPointF place, const Projection& projection) const {
    constexpr qreal leastReach = 9;    // pixels
    constexpr double widestMarker = 1; // m; a range would cover all that is in it
    const Ray ray = projection.rayAt(place);
    std::pair<int, double> best{2, 0};
    const PlacedPart* found = nullptr;
    for (const PlacedPart& part : parts) {
        std::optional<std::pair<int, double>> score;
        const QVector3D centre = toVector3D(part.frame.translation());
        if (part.role == PlacedPart::Role::Body) {
            if (const std::optional<double> hit =
                    hitOn(*part.mesh, part.meshPose, toVec3(ray.from), toVec3(ray.direction))) {
                score = {1, *hit};
            }
        } else if (const std::optional<QPointF> at = projection.toPicture(centre)) {
            const double radius =
                part.role == PlacedPart::Role::Stop ? 0 : std::min(part.box.max().x(), widestMarker);
            const bool isItsBody = part.role == PlacedPart::Role::Stop && part.spec.position == Triple();
            if (const qreal away = QLineF(*at, place).length();
                !isItsBody && away < std::max(leastReach, radius * projection.scaleAt(centre))) {
                score = {0, away};
            }
        }
        if (score && *score <= best) { // of a part and its copy, the copy
            best = *score;
            found = &part;
        }
    }
    return found;
}

Box boundsOf(std::span<const PlacedPart> parts) {
    Box all;
    for (const PlacedPart& part : parts) {
        all.extend(part.bounds());
    }
    return all;
}

} // namespace tiltlab::ui
