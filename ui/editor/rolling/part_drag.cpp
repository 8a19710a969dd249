#include "ui/editor/rolling/part_drag.h"

#include "ui/base/strings.h"

#include <numbers>
#include <set>

namespace tiltlab::ui {
namespace {

using rolling::Triple;
using Role = PlacedPart::Role;

constexpr double degreesPerRadian = 180 / std::numbers::pi;
constexpr double finest = 0.001; // m, without snapping

double toStep(double value, double step) {
    return std::round(value / step) * step;
}

void shiftBy(PlacedPart& part, const Vec3& shift) {
    Eigen::Map<Vec3>(part.spec.position.data()) += shift;
    part.frame.pretranslate(shift);
}

/// The degrees about X, Y and Z that make this turn. Of the two ways, the nearer to `near`.
Triple anglesOf(const Eigen::Matrix3d& turn, const Triple& near) {
    const double cosine = std::hypot(turn(0, 0), turn(1, 0));
    const bool isLocked = cosine < 1e-9; // X and Z then turn about one axis
    const Vec3 first =
        degreesPerRadian *
        Vec3(isLocked ? 0 : std::atan2(turn(2, 1), turn(2, 2)), std::atan2(-turn(2, 0), cosine),
             isLocked ? std::atan2(-turn(0, 1), turn(1, 1)) : std::atan2(turn(1, 0), turn(0, 0)));
    const auto changeTo = [&](const Vec3& angles) -> Vec3 {
        return (angles - Vec3(near.data())).unaryExpr([](double degrees) {
            return std::remainder(degrees, 360);
        });
    };
    const Vec3 one = changeTo(first);
    const Vec3 other = changeTo({first.x() + 180, 180 - first.y(), first.z() + 180});
    const Vec3 angles = Vec3(near.data()) + (one.lpNorm<1>() <= other.lpNorm<1>() ? one : other);
    return {angles.x(), angles.y(), angles.z()};
}

QString metresText(double length) {
    return qs(toText(tidied(toStep(length, finest)) + 0.0)) + " m";
}

} // namespace

PartDrag::PartDrag(PlacedStage stage, std::vector<PlacedPart> selected, Handle handle, const Ray& ray)
    : stage_(std::move(stage)),
      before_(std::move(selected)),
      after_(before_),
      handle_(std::move(handle)),
      grabbed_(pointOn(ray).value_or(handle_.origin)) {
    std::set<TomlPath> dragged;
    std::ranges::for_each(before_, [&](const PlacedPart& part) { dragged.insert(part.path); });
    for (const PlacedPart& part : stage_.parts) {
        if (part.role == Role::Body && !dragged.contains(part.path)) {
            others_.push_back(part.bounds());
        }
    }
}

std::optional<Vec3> PartDrag::pointOn(const Ray& ray) const {
    const Vec3 from = toVec3(ray.from);
    const Vec3 along = toVec3(ray.direction).normalized();
    const bool isOnAxis = handle_.axis >= 0 && handle_.manipulation != Manipulation::Turn;
    const Vec3 normal =
        isOnAxis ? Vec3(handle_.direction.cross(along).cross(handle_.direction)) : handle_.direction;
    const double distance = (handle_.origin - from).dot(normal) / along.dot(normal);
    if (!std::isfinite(distance) || distance <= 0 || distance > 20 * (handle_.origin - from).norm()) {
        return std::nullopt;
    }
    const Vec3 offset = from + distance * along - handle_.origin;
    return handle_.origin + (isOnAxis ? Vec3(offset.dot(handle_.direction) * handle_.direction) : offset);
}

double PartDrag::snapped(double shift, int axis, std::initializer_list<double> faces,
                         const Snapping& snapping) const {
    double toFace = INFINITY;
    double toGrid = INFINITY;
    const auto offer = [](double& best, double change) {
        best = std::abs(change) < std::abs(best) ? change : best;
    };
    for (const double face : faces) {
        offer(toGrid, snapping.grid > 0 ? toStep(face + shift, snapping.grid) - face - shift
                                        : toStep(shift, finest) - shift);
        for (const Box& other : others_) {
            offer(toFace, other.min()[axis] - face - shift);
            offer(toFace, other.max()[axis] - face - shift);
        }
    }
    return shift + (std::abs(toFace) < snapping.reach ? toFace : toGrid);
}

std::optional<Vec3> PartDrag::shiftOntoGround(const Ray& ray, const Snapping& snapping) const {
    const Vec3 lift = stage_.ballRadius * Vec3::UnitZ();
    std::optional<Vec3> foot = stage_.groundOn(toVec3(ray.from) - lift, toVec3(ray.direction));
    if (!foot) {
        return std::nullopt;
    }
    const double step = std::max(snapping.grid, finest);
    const Vec3 above(toStep(foot->x(), step), toStep(foot->y(), step), foot->z() + step);
    if (const std::optional<Vec3> under = stage_.groundOn(above, -Vec3::UnitZ());
        under && under->z() > foot->z() - step) {
        foot = under;
    }
    return (*foot + lift).unaryExpr([](double at) { return toStep(at, finest); }) -
           before_.front().frame.translation();
}

void PartDrag::follow(const Ray& ray, const Snapping& snapping) {
    const bool isMarker = before_.size() == 1 && before_.front().role == Role::Marker;
    if (isMarker && handle_.axis < 0 && handle_.direction == Vec3::UnitZ()) {
        if (const std::optional<Vec3> shift = shiftOntoGround(ray, snapping)) {
            return move(*shift);
        }
    }
    const std::optional<Vec3> to = pointOn(ray);
    if (!to) {
        return;
    }
    if (handle_.manipulation == Manipulation::Turn) {
        return turn(*to, snapping);
    }
    if (handle_.manipulation == Manipulation::Size) {
        return size((*to - grabbed_).dot(handle_.direction), snapping);
    }
    const Box box = isMarker
                        ? Box(Vec3(before_.front().frame.translation() - stage_.ballRadius * Vec3::UnitZ()))
                        : boundsOf(before_);
    Vec3 shift = Vec3::Zero();
    for (int axis = 0; axis < 3; ++axis) {
        if ((handle_.direction[axis] != 0) == (handle_.axis >= 0)) {
            shift[axis] = snapped((*to - grabbed_)[axis], axis, {box.min()[axis], box.max()[axis]}, snapping);
        }
    }
    move(shift);
}

void PartDrag::move(const Vec3& shift) {
    after_ = before_;
    std::ranges::for_each(after_, [&](PlacedPart& part) { shiftBy(part, shift); });
    QStringList parts;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(shift[axis]) >= finest / 2) {
            parts.append(QChar('X' + axis) + QString(shift[axis] > 0 ? " +" : " ") + metresText(shift[axis]));
        }
    }
    progress_ = parts.join(",  ");
}

void PartDrag::turn(const Vec3& to, const Snapping& snapping) {
    const Vec3 first = grabbed_ - handle_.origin;
    const Vec3 now = to - handle_.origin;
    const double degrees =
        toStep(degreesPerRadian * std::atan2(first.cross(now).dot(handle_.direction), first.dot(now)),
               std::max(snapping.degrees, 0.1));
    const Eigen::Matrix3d turn(Eigen::AngleAxisd(degrees / degreesPerRadian, handle_.direction));
    after_ = before_;
    for (PlacedPart& part : after_) {
        const Vec3 arm = part.frame.translation() - handle_.origin;
        shiftBy(part, turn * arm - arm);
        if (part.role != Role::Marker) {
            part.spec.rotation = anglesOf(turn * rolling::turnBy(part.spec.rotation), part.spec.rotation);
        } else if (part.has("turn") && handle_.axis == 2) {
            part.spec.turn += degrees;
        } else {
            continue;
        }
        part.frame.linear() = turn * part.frame.linear();
    }
    progress_ = qs(toText(tidied(degrees) + 0.0)) + "°";
}

void PartDrag::size(double growth, const Snapping& snapping) {
    after_ = before_;
    PlacedPart& part = after_.front();
    const int axis = handle_.axis;
    const double step = std::max(snapping.grid, finest);
    if (part.role == Role::Marker) {
        part.spec.radius = std::max(toStep(part.spec.radius + growth, step), step);
        part.box.max().head<2>().setConstant(part.spec.radius);
        part.box.min() = -part.box.max();
        progress_ = metresText(part.spec.radius);
        return;
    }
    const double length = part.box.sizes()[axis];
    int along = 0;
    if (handle_.direction.cwiseAbs().maxCoeff(&along) > 1 - 1e-9) {
        const double sign = std::round(handle_.direction[along]);
        growth = sign * snapped(sign * growth, along, {handle_.origin[along]}, snapping);
    } else {
        growth = toStep(length + growth, step) - length;
    }
    const double factor = std::max(length + growth, std::min(length, 0.05)) / length;
    (part.spec.mesh.empty() ? part.spec.size : part.spec.scale).at(axis) *= factor;
    // The opposite face stays where it is.
    const double fixed =
        (part.frame.linear().col(axis).dot(handle_.direction) > 0 ? part.box.min() : part.box.max())[axis];
    shiftBy(part, (1 - factor) * fixed * part.frame.linear().col(axis));
    part.box.min()[axis] *= factor;
    part.box.max()[axis] *= factor;
    progress_ = metresText(length * factor);
}

} // namespace tiltlab::ui
