#include "core/rolling/stage/stage_layout.h"

#include "core/rolling/stage/parameters.h"
#include "core/world/recording.h"

#include <fmt/core.h>

namespace tiltlab::rolling {
namespace {

Shape shapeOf(const Zone& zone, const std::string& name, Purpose purpose, Colour colour = noColour) {
    const auto height = static_cast<float>(zone.height.value_or(0));
    const auto [x, y, z] = zone.position;
    return {.name = name,
            .purpose = purpose,
            .form = zone.height ? Form::Cylinder : Form::Sphere,
            .position = {x, y, zone.standing ? z + height / 2 : z},
            .radius = static_cast<float>(zone.radius),
            .height = height,
            .colour = colour};
}

} // namespace

void append(Mesh& all, const Mesh& mesh, const Eigen::Isometry3d& pose) {
    for (Triangle triangle : mesh) {
        for (Point& corner : triangle) {
            corner = toPoint(pose * toVector(corner));
        }
        all.push_back(triangle);
    }
}

void refuseTooManyParts(std::size_t count, std::string_view kind) {
    constexpr std::size_t most = 10'000;
    if (count > most) {
        throw InputError(
            fmt::format("the stage has more than the limit of {} {}", withThousands(most), kind));
    }
}

bool Zone::holds(const Vec3& centre, double margin) const {
    const Vec3 offset = centre - toVector(position);
    if (!height) {
        return offset.norm() <= radius;
    }
    return offset.head<2>().norm() + (standing ? margin : 0) <= radius &&
           std::abs(offset.z() - (standing ? *height / 2 : 0)) <= *height / 2;
}

Vec3 Obstacle::nearestTo(const Vec3& place) const {
    const Vec3 half = Vec3(type.size->data()) / 2;
    return pose * (pose.inverse() * place).cwiseMax(-half).cwiseMin(half);
}

Vec3 Obstacle::sideFacing(const Vec3& place) const {
    const Vec2 local = (pose.inverse() * place).head<2>();
    const Vec2 beyond = local.cwiseAbs() - Vec2(type.size->data()) / 2;
    const int axis = beyond.x() > beyond.y() ? 0 : 1;
    return std::copysign(1.0, local[axis]) * pose.linear().col(axis);
}

bool StageLayout::hasGoal() const {
    return !goals.empty() || !posts.empty() || !ranges.empty() ||
           std::ranges::any_of(otherBalls, &OtherBalls::isGoal);
}

double StageLayout::radiusOfBall(const Settings& own) const {
    const Settings& settings = own.contains(parameter::ballRadius.name) ? own : defaults;
    parameter::ballRadius.check(parameter::ballRadius.in(settings), {});
    return parameter::ballRadius.number(settings);
}

Eigen::Isometry3d StageLayout::firstPose(const Body& body) const {
    return Eigen::Translation3d(body.slide < 0 ? Vec3::Zero() : keyframes[body.slide].position) *
           (body.turn < 0 ? Eigen::Quaterniond::Identity() : keyframes[body.turn].rotation);
}

Mesh StageLayout::triangles(std::shared_ptr<const Mesh> Body::* which, bool withMoving) const {
    Mesh all;
    for (const Body& body : bodies) {
        if (withMoving || !body.moves()) {
            append(all, *(body.*which), firstPose(body));
        }
    }
    return all;
}

Shape shapeOf(const Body& body) {
    const bool drawn = !body.visible->empty();
    return {.name = body.name,
            .form = Form::Mesh,
            .mesh = drawn ? body.visible : body.solid,
            .colours = drawn ? body.colours : nullptr,
            .appearance = body.appearance};
}

Shape shapeOf(const OtherBalls& group, Point position) {
    return shapeOf({position, group.radius}, group.name, Purpose::Actor,
                   group.isGoal ? 0xFF009E73 : group.colour);
}

void drawWaypoints(const StageLayout& layout, Recording& recording) {
    constexpr LayerStyle layer{"Waypoints", "The graph that was placed by hand; an arrow is one-way", 0,
                               true};
    for (std::size_t from = 0; from < layout.waypoints.size(); ++from) {
        const Waypoint& post = layout.waypoints[from];
        recording.keep(layer, Primitive::Dot, post.position);
        for (const Waypoint::Edge& edge : post.edges) {
            const Waypoint& other = layout.waypoints[edge.to];
            const bool back = std::ranges::count(other.edges, from, &Waypoint::Edge::to) > 0;
            recording.keep(layer, back ? Primitive::Line : Primitive::Arrow, post.position, other.position);
        }
    }
}

Scene sceneOf(const StageLayout& layout, bool withMoving) {
    Scene scene;
    for (const Body& body : layout.bodies) {
        Shape shape = shapeOf(body);
        if (shape.mesh->empty() || (body.moves() && !withMoving)) {
            continue;
        }
        if (body.moves()) {
            Mesh moved;
            append(moved, *shape.mesh, layout.firstPose(body));
            shape.mesh = std::make_shared<Mesh>(std::move(moved));
            shape.appearance = nullptr; // its normals have not been turned
        }
        scene.push_back(std::move(shape));
    }
    scene.push_back(
        shapeOf({layout.start, parameter::ballRadius.number(layout.defaults)}, "start", Purpose::Start));
    for (const Zone& goal : layout.goals) {
        scene.push_back(shapeOf(goal, "goal", Purpose::Goal));
    }
    for (const Switch& toggle : layout.switches) {
        if (!toggle.hidden) {
            scene.push_back(shapeOf(toggle.zone, "switch", Purpose::Device, 0xFFE69F00));
        }
    }
    for (const Launcher& teleporter : layout.teleporters) {
        scene.push_back(shapeOf(teleporter.zone, "teleporter", Purpose::Device, 0xFFCC79A7));
    }
    for (const Launcher& pad : layout.jumpPads) {
        scene.push_back(shapeOf(pad.zone, "jump pad", Purpose::Device, 0xFF56B4E9));
    }
    for (const Zone& post : layout.posts) {
        scene.push_back(shapeOf({post.position, post.radius, 0.1}, "post", Purpose::Device, 0xFF56B4E9));
    }
    for (const Coin& coin : layout.coins) {
        scene.push_back(shapeOf({coin.position, Coin::radius}, "coin", Purpose::Pickup, 0xFFE6B800));
    }
    return scene;
}

} // namespace tiltlab::rolling
