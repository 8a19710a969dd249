#include "core/rolling/stage/stage_spec.h"

#include "core/base/expression.h"
#include "core/rolling/stage/parameters.h"
#include "core/rolling/stage/stage_layout.h"
#include "core/rolling/stage/toml_fields.h"

#include <fmt/format.h>

#include <algorithm>

namespace tiltlab::rolling {
namespace {

using Kind = SpotSpec::Kind;

constexpr double mostDegrees = 3600;
constexpr double mostSpeed = 290; // m/s; up to here the ball is known not to pass through a sheet

Placement readPlacement(const Fields& fields) {
    Placement placement;
    fields.with("up", [&](const TomlNode& up) {
        placement.up =
            static_cast<UpAxis>(lowerCase(up.choice({"x", "y", "z", "X", "Y", "Z"})).front() - 'x');
    });
    fields.with("scale", [&](const TomlNode& scale) {
        if (scale.isList()) {
            placement.scale = scale.triple(maxCoordinate);
        } else {
            placement.scale.fill(scale.number(-maxCoordinate, maxCoordinate));
        }
        if (std::ranges::count(placement.scale, 0.0) > 0) {
            scale.fail("scale must not be zero");
        }
    });
    fields.read("rotation", placement.rotation, mostDegrees);
    fields.read("position", placement.position, maxCoordinate);
    return placement;
}

Stop readStop(const TomlNode& node) {
    node.allowOnly({"offset", "turn", "seconds"});
    Stop stop;
    Fields{node}.read("offset", stop.offset, maxCoordinate);
    Fields{node}.read("turn", stop.turn, mostDegrees);
    Fields{node}.read("seconds", stop.seconds, 0.001, mostSeconds);
    return stop;
}

BodySpec readBody(const TomlNode& node) {
    Names keys{"name",     "mesh",        "shape", "scale", "rotation", "position", "colour",
               "friction", "restitution", "path",  "spin",  "smooth",   "loop",     "moving"};
    const bool primitive = node.find("shape") != nullptr;
    std::ranges::copy(primitive ? Names{"size"} : Names{"up", "solid"}, std::back_inserter(keys));
    node.allowOnly(keys);
    if (primitive == (node.find("mesh") != nullptr)) {
        node.fail("a body has either a mesh, or a shape: " + joined(primitiveNames()));
    }
    const Fields fields{node};
    BodySpec body{.placement = readPlacement(fields),
                  .written = {node.require(primitive ? "shape" : "mesh").place()}};
    fields.read("name", body.name);
    fields.read("mesh", body.mesh);
    fields.with("shape", [&](const TomlNode& shape) {
        body.shape = shape.choice(primitiveNames());
        body.size = node.require("size").triple(maxCoordinate);
        if (std::ranges::min(body.size) < leastSize) {
            node.require("size").fail(
                fmt::format("each of a size's three lengths must be at least {}, and one is {}", leastSize,
                            std::ranges::min(body.size)));
        }
    });
    fields.with("solid", [&](const TomlNode& solid) { body.solid = solid.choice({"visible", "collision"}); });
    fields.read("colour", body.colour);
    fields.read("friction", body.friction, 0, parameter::stageFriction.max);
    fields.read("restitution", body.restitution, 0, parameter::stageRestitution.max);
    fields.with("path", [&](const TomlNode& path) {
        std::ranges::transform(path.items(), std::back_inserter(body.path), readStop);
    });
    fields.read("spin", body.spin, mostDegrees);
    fields.read("smooth", body.smooth);
    fields.read("loop", body.loop);
    fields.read("moving", body.moving);
    return body;
}

const char* targetKey(Kind kind) {
    return kind == Kind::Teleporter ? "exit" : "velocity";
}

bool isConstantExpression(const std::string& text) {
    try {
        evaluate(text, {});
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// A name that is not `known` may be a script's parameter. Text there is an expression if it reads as one,
/// and needs a variable to.
Settings readBallSettings(const TomlNode& table, const Parameters& known) {
    Settings settings = readSettings(table);
    for (const TomlNode& entry : table.flattened()) {
        const Parameter* parameter = findNamed(known, entry.key());
        try {
            if (parameter != nullptr || !isConstantExpression(toText(entry.value()))) {
                settings[entry.key()] = entry.valueFor(parameter != nullptr ? *parameter : Parameter());
            }
        } catch (const InputError&) {
            if (parameter != nullptr) {
                throw;
            }
        }
    }
    return settings;
}

BallSpec readBall(const Fields& fields, const Parameters& known) {
    BallSpec ball;
    fields.read("agent", ball.agent);
    fields.read("file", ball.file);
    fields.with("set", [&](const TomlNode& set) { ball.set = readBallSettings(set, known); });
    fields.with("count", [&](const TomlNode& count) { ball.count = count.integer(1, maxOtherBalls); });
    fields.read("spacing", ball.spacing, leastSize, 1000);
    fields.read("goal", ball.isGoal);
    return ball;
}

EdgeSpec readEdge(const TomlNode& node) {
    node.allowOnly({"from", "to", "one_way", "classes"});
    EdgeSpec edge{node.require("from").text(), node.require("to").text()};
    edge.written = {node.require("from").place()};
    Fields{node}.read("one_way", edge.oneWay);
    Fields{node}.with("classes", [&](const TomlNode& classes) {
        if (classes.items().empty()) {
            classes.fail("classes must not be empty; leave it out for an edge that every ball may take");
        }
        for (const TomlNode& item : classes.items()) {
            edge.classes.push_back(item.choice(parameter::ballClass.choices));
        }
    });
    return edge;
}

SpotSpec readSpot(const TomlNode& node, Kind kind, const Parameters& known) {
    const std::array<Names, 11> keys{
        {{"position", "radius", "shape", "height"},
         {"position", "radius", "body", "seconds"},
         {"position", "radius", "exit"},
         {"position", "radius", "velocity"},
         {"position", "value"},
         {"position", "name", "agent", "file", "set", "count", "spacing", "goal"},
         {"position", "name"},
         {"position", "radius"},
         {"position", "radius"},
         {"position", "manner", "count", "first", "every", "set"},
         {"position", "type", "rank", "turn"}}};
    node.allowOnly(keys.at(static_cast<std::size_t>(kind)));
    const Fields fields{node};
    SpotSpec spot{.kind = kind,
                  .position = node.require("position").triple(maxCoordinate),
                  .written = {node.require("position").place()}};
    fields.read("radius", spot.radius, leastSize, maxCoordinate);
    fields.read("seconds", spot.seconds, 0, mostSeconds);
    fields.with("value", [&](const TomlNode& value) { spot.value = value.integer(1, 1'000'000); });
    if (kind == Kind::Ball) {
        spot.name = "other";
        fields.read("name", spot.name);
        spot.ball = readBall(fields, known);
    } else if (kind == Kind::Waypoint) {
        spot.name = node.require("name").text();
    } else if (kind == Kind::Range) {
        node.require("radius");
    } else if (kind == Kind::Intruder) {
        spot.ball = readBall(fields, known);
        fields.with("manner",
                    [&](const TomlNode& manner) { spot.schedule.manner = manner.choice({"sneak", "flee"}); });
        fields.read("first", spot.schedule.first, 0, mostSeconds);
        fields.read("every", spot.schedule.every, 0, mostSeconds);
    } else if (kind == Kind::Obstacle) {
        spot.name = node.require("type").text();
        fields.with("rank", [&](const TomlNode& rank) { spot.value = rank.integer(1, 1000); });
        fields.read("turn", spot.turn, -mostDegrees, mostDegrees);
    } else if (kind == Kind::Switch) {
        spot.body = node.require("body").text();
    } else if (kind == Kind::Teleporter || kind == Kind::JumpPad) {
        spot.target = node.require(targetKey(kind)).triple(kind == Kind::JumpPad ? mostSpeed : maxCoordinate);
    } else if (const TomlNode* shape = node.find("shape");
               shape != nullptr && shape->choice({"sphere", "cylinder"}) == "cylinder") {
        spot.height = node.require("height").number(leastSize, maxCoordinate);
    } else if (const TomlNode* height = node.find("height")) {
        height->fail("only a goal with shape = \"cylinder\" has a height");
    }
    return spot;
}

void addBody(Lines& out, const BodySpec& body) {
    const BodySpec usual;
    out.lines.emplace_back("\n[[body]]");
    out.add("name", body.name);
    out.add("mesh", body.mesh);
    out.add("shape", body.shape);
    if (body.mesh.empty()) {
        out.add("size", body.size, std::nullopt);
    }
    out.add("up", body.placement.up
                      ? std::string(1, static_cast<char>('x' + static_cast<int>(*body.placement.up)))
                      : "");
    out.add("scale", body.placement.scale, usual.placement.scale);
    out.add("rotation", body.placement.rotation);
    out.add("position", body.placement.position);
    out.add("solid", body.solid);
    out.add("colour", body.colour);
    out.add("friction", body.friction);
    out.add("restitution", body.restitution);
    out.add("spin", body.spin);
    out.add("smooth", body.smooth, true);
    out.add("loop", body.loop, true);
    out.add("moving", body.moving, true);
    if (!body.path.empty()) {
        out.lines.emplace_back("path = [");
        for (const Stop& stop : body.path) {
            Lines parts;
            parts.add("offset", stop.offset);
            parts.add("turn", stop.turn);
            parts.add("seconds", stop.seconds, std::nullopt);
            out.lines.push_back("    { " + joined(parts.lines) + " },");
        }
        out.lines.emplace_back("]");
    }
}

void addSpot(Lines& out, const SpotSpec& spot) {
    out.lines.push_back("\n[[" + spotNames().at(static_cast<std::size_t>(spot.kind)) + "]]");
    const bool isObstacle = spot.kind == Kind::Obstacle;
    out.add(isObstacle ? "type" : "name", spot.name,
            spot.kind == Kind::Ball || spot.kind == Kind::Waypoint ? std::nullopt
                                                                   : std::optional<std::string>(""));
    out.add("position", spot.position, std::nullopt);
    out.add("radius", spot.radius, spot.kind == Kind::Range ? 0.0 : 1.0);
    out.add("turn", spot.turn);
    out.add("shape", std::string(spot.height ? "cylinder" : ""));
    out.add("height", spot.height);
    out.add("seconds", spot.seconds);
    out.add(isObstacle ? "rank" : "value", static_cast<double>(spot.value), 1.0);
    out.add("count", static_cast<double>(spot.ball.count), 1.0);
    if (spot.kind == Kind::Switch) {
        out.add("body", spot.body, std::nullopt);
    } else if (spot.kind == Kind::Teleporter || spot.kind == Kind::JumpPad) {
        out.add(targetKey(spot.kind), spot.target, std::nullopt);
    } else if (spot.kind == Kind::Ball) {
        out.add("spacing", spot.ball.spacing, BallSpec().spacing);
        out.add("goal", spot.ball.isGoal);
        out.add("agent", spot.ball.agent, std::nullopt);
        out.add("file", spot.ball.file);
    } else if (spot.kind == Kind::Intruder) {
        out.add("manner", spot.schedule.manner);
        out.add("first", spot.schedule.first, std::nullopt);
        out.add("every", spot.schedule.every, std::nullopt);
    }
    for (const auto& [name, value] : spot.ball.set) {
        out.add("set." + name, value);
    }
}

void addEdge(Lines& out, const EdgeSpec& edge) {
    out.lines.emplace_back("\n[[edge]]");
    out.add("from", edge.from, std::nullopt);
    out.add("to", edge.to, std::nullopt);
    out.add("one_way", edge.oneWay);
    if (!edge.classes.empty()) {
        out.lines.push_back("classes = [\"" + joined(edge.classes, "\", \"") + "\"]");
    }
}

} // namespace

Names primitiveNames() {
    return {"box", "cylinder", "ramp"};
}

Names spotNames() {
    return {"goal",     "switch", "teleporter", "jump_pad", "coin",    "ball",
            "waypoint", "post",   "range",      "intruder", "obstacle"};
}

StageSpec readStageSpec(const TomlNode& document, const Parameters& known) {
    Names keys{"name",           "world", "variable", "start", "fall_out_z",
               "required_coins", "set",   "body",     "edge",  "smart_map"};
    std::ranges::copy(spotNames(), std::back_inserter(keys));
    document.allowOnly(keys);

    const Fields fields{document};
    StageSpec spec{.name = stemOf(document.place().file), .written = {{document.place().file}}};
    fields.read("name", spec.name);
    fields.with("start", [&](const TomlNode& start) {
        spec.start = start.triple(maxCoordinate);
        spec.written = {start.place()};
    });
    fields.read("fall_out_z", spec.fallOutZ, -maxCoordinate, maxCoordinate);
    fields.with("required_coins",
                [&](const TomlNode& coins) { spec.requiredCoins = coins.integer(0, 1'000'000'000); });
    fields.with("set", [&](const TomlNode& set) { spec.set = readSettings(set, known); });
    fields.with("body", [&](const TomlNode& list) {
        std::ranges::transform(list.items(), std::back_inserter(spec.bodies), readBody);
    });
    fields.with("edge", [&](const TomlNode& list) {
        std::ranges::transform(list.items(), std::back_inserter(spec.edges), readEdge);
    });
    fields.with("smart_map", [&](const TomlNode& list) { spec.smartMap = readSmartMap(list); });
    for (int kind = 0; const std::string& name : spotNames()) {
        fields.with(name, [&](const TomlNode& list) {
            std::ranges::transform(list.items(), std::back_inserter(spec.spots), [&](const TomlNode& node) {
                return readSpot(node, static_cast<Kind>(kind), known);
            });
        });
        ++kind;
    }
    return spec;
}

std::string stageText(const StageSpec& spec) {
    Lines out;
    out.add("name", spec.name, std::nullopt);
    out.add("start", spec.start);
    out.add("fall_out_z", spec.fallOutZ, StageSpec().fallOutZ);
    out.add("required_coins", std::optional<double>(spec.requiredCoins));
    if (!spec.set.empty()) {
        out.lines.emplace_back("\n[set]");
    }
    for (const auto& [name, value] : spec.set) {
        out.add(name, value);
    }
    std::ranges::for_each(spec.spots, [&](const SpotSpec& spot) { addSpot(out, spot); });
    std::ranges::for_each(spec.edges, [&](const EdgeSpec& edge) { addEdge(out, edge); });
    std::ranges::for_each(spec.bodies, [&](const BodySpec& body) { addBody(out, body); });
    std::ranges::copy(smartMapLines(spec.smartMap), std::back_inserter(out.lines));
    return joined(out.lines, "\n") + "\n";
}

} // namespace tiltlab::rolling
