#include "core/rolling/stage/part_kinds.h"

#include "core/rolling/stage/parameters.h"
#include "core/rolling/stage/stage_builder.h"

#include <fmt/core.h>

namespace tiltlab::rolling {
namespace {

using namespace field;
using Type = FieldInfo::Type;

constexpr double mostDegrees = 3600;
constexpr double mostSpeed = 290; // m/s; up to here the ball is known not to pass through a sheet
constexpr const char* zeros = "[0, 0, 0]";

Names primitiveNames() {
    return {"box", "cylinder", "ramp"};
}

void readUp(const TomlNode& up, PartSpec& part) {
    part.up = static_cast<UpAxis>(lowerCase(up.choice({"x", "y", "z", "X", "Y", "Z"})).front() - 'x');
}

void readScale(const TomlNode& scale, PartSpec& part) {
    if (scale.isList()) {
        part.scale = scale.triple(maxCoordinate);
    } else {
        part.scale.fill(scale.number(-maxCoordinate, maxCoordinate));
    }
    if (std::ranges::count(part.scale, 0.0) > 0) {
        scale.fail("scale must not be zero");
    }
}

void readSize(const TomlNode& size, PartSpec& part) {
    part.size = size.triple(maxCoordinate);
    if (const double least = std::ranges::min(part.size); least < leastSize) {
        size.fail(fmt::format("each of a size's three lengths must be at least {}, and one is {}", leastSize,
                              least));
    }
}

void readStops(const TomlNode& path, PartSpec& part) {
    for (const TomlNode& stop : path.items()) {
        part.stops.push_back(readPart(stop, stopKind(), part.path / path.key() / part.stops.size()));
    }
}

void readClasses(const TomlNode& classes, PartSpec& part) {
    if (classes.items().empty()) {
        classes.fail("classes must not be empty; leave it out for an edge that every ball may take");
    }
    for (const TomlNode& item : classes.items()) {
        part.classes.push_back(item.choice(parameter::ballClass.choices));
    }
}

void checkBody(const TomlNode& table) {
    if ((table.find("shape") != nullptr) == (table.find("mesh") != nullptr)) {
        table.fail("a body has either a mesh, or a shape: " + joined(primitiveNames()));
    }
}

void checkGoal(const TomlNode& table) {
    if (const TomlNode* shape = table.find("shape"); shape != nullptr && shape->text() == "cylinder") {
        table.require("height");
    } else if (const TomlNode* height = table.find("height")) {
        height->fail("only a goal with shape = \"cylinder\" has a height");
    }
}

PartKind bodyKind() {
    return {
        "body",
        "Body",
        {choice("shape", "Shape", &PartSpec::shape, primitiveNames()).onlyWith("shape"),
         text("mesh", "Mesh", &PartSpec::mesh, Type::File).onlyWith("mesh"),
         text("name", "Name", &PartSpec::name),
         Field<PartSpec>{{"size", "Size", Type::Triple}, readSize}.required().onlyWith("shape"),
         Field<PartSpec>{{"up", "Up axis", Type::Choice, "", {"x", "y", "z"}}, readUp}.onlyWith("mesh"),
         triple("position", "Position", &PartSpec::position, maxCoordinate).byDefault(zeros),
         triple("rotation", "Rotation, °", &PartSpec::rotation, mostDegrees).byDefault(zeros),
         Field<PartSpec>{{"scale", "Scale", Type::Triple}, readScale}.byDefault("1"),
         choice("solid", "Solid", &PartSpec::solid, {"visible", "collision"}).onlyWith("mesh"),
         text("colour", "Colour", &PartSpec::colour, Type::Colour),
         number("friction", "Friction", &PartSpec::friction, 0, parameter::stageFriction.max),
         number("restitution", "Restitution", &PartSpec::restitution, 0, parameter::stageRestitution.max),
         triple("spin", "Spin, °/s", &PartSpec::spin, mostDegrees).byDefault(zeros),
         {{"path", "Stops", Type::Parts}, readStops},
         flag("smooth", "Sets off and arrives gently", &PartSpec::smooth).byDefault("true"),
         flag("loop", "Goes round again", &PartSpec::loop).byDefault("true"),
         flag("moving", "Moves without a switch", &PartSpec::moving).byDefault("true")},
        &StageBuilder::addBody,
        {{"Box", "shape = 'box'\nsize = [4, 4, 0.5]"},
         {"Cylinder", "shape = 'cylinder'\nsize = [3, 3, 1]"},
         {"Ramp", "shape = 'ramp'\nsize = [3, 4, 1]"},
         {"Sliding Platform", "name = 'platform'\nshape = 'box'\nsize = [4, 4, 0.5]\n"
                              "path = [{ seconds = 3 }, { offset = [0, 6, 0], seconds = 3 }]"},
         {"Turning Platform", "name = 'turntable'\nshape = 'box'\nsize = [8, 2, 0.5]\nspin = [0, 0, 20]"}},
        checkBody};
}

std::vector<PartKind> declareKinds() {
    const auto position = triple("position", "Position", &PartSpec::position, maxCoordinate).required();
    const auto anyRadius = [] {
        return number("radius", "Radius", &PartSpec::radius, leastSize, maxCoordinate);
    };
    const auto radius = anyRadius().byDefault("1");
    const auto count = integer("count", "Count", &PartSpec::count, 1, maxOtherBalls).byDefault("1");
    const Field<PartSpec> set{{"set", "Set", Type::Settings},
                              [](const TomlNode& table, PartSpec& part) { part.setTable = table; }};
    return {bodyKind(),
            {"goal",
             "Goal",
             {position, radius,
              choice("shape", "Shape", &PartSpec::shape, {"sphere", "cylinder"}).byDefault("'sphere'"),
              number("height", "Height", &PartSpec::height, leastSize, maxCoordinate)},
             &StageBuilder::addGoal,
             {{"Goal", ""}, {"Cylindrical Goal", "shape = 'cylinder'\nheight = 2"}},
             checkGoal},
            {"switch",
             "Switch",
             {position, radius, text("body", "Body", &PartSpec::body).required(),
              number("seconds", "Springs back after, s", &PartSpec::seconds, 0, mostSeconds).byDefault("0")},
             &StageBuilder::addSwitch},
            {"teleporter",
             "Teleporter",
             {position, radius, triple("exit", "Exit", &PartSpec::target, maxCoordinate).required()},
             &StageBuilder::addTeleporter},
            {"jump_pad",
             "Jump Pad",
             {position, radius, triple("velocity", "Velocity", &PartSpec::target, mostSpeed).required()},
             &StageBuilder::addJumpPad,
             {{"Jump Pad", "velocity = [0, 4, 8]"}}},
            {"coin",
             "Coin",
             {position, integer("value", "Value", &PartSpec::value, 1, 1'000'000).byDefault("1")},
             &StageBuilder::addCoin},
            {"ball",
             "Ball",
             {position, text("name", "Name", &PartSpec::name).byDefault("'other'"), count,
              number("spacing", "Spacing", &PartSpec::spacing, leastSize, 1000).byDefault("2"),
              flag("goal", "Touching it wins the run", &PartSpec::isGoal).byDefault("false"),
              text("agent", "Agent", &PartSpec::agent).byDefault("'steering'"),
              text("file", "File", &PartSpec::file, Type::File), set},
             &StageBuilder::addBalls},
            {"waypoint",
             "Waypoint",
             {position, text("name", "Name", &PartSpec::name).required()},
             &StageBuilder::addWaypoint},
            {"post", "Post", {position, radius}, &StageBuilder::addPost},
            {"range",
             "Range",
             {position, anyRadius().required()},
             &StageBuilder::addRange,
             {{"Range", "radius = 8"}}},
            {"intruder",
             "Intruder",
             {position, choice("manner", "Manner", &PartSpec::manner, {"sneak", "flee"}).byDefault("'sneak'"),
              count, number("first", "First after, s", &PartSpec::first, 0, mostSeconds).byDefault("5"),
              number("every", "Then every, s", &PartSpec::every, 0, mostSeconds).byDefault("15"), set},
             &StageBuilder::addIntruders},
            {"obstacle",
             "Obstacle",
             {position, text("type", "Type", &PartSpec::name).required(),
              integer("rank", "Rank", &PartSpec::value, 1, 1000).byDefault("1"),
              number("turn", "Turn, °", &PartSpec::turn, -mostDegrees, mostDegrees).byDefault("0")},
             &StageBuilder::addObstacle,
             {{"Obstacle", "type = 'door'"}}},
            {"edge",
             "Edge",
             {text("from", "From", &PartSpec::from).required(),
              text("to", "To", &PartSpec::to).required(),
              flag("one_way", "One-way", &PartSpec::oneWay).byDefault("false"),
              {{"classes", "Classes", Type::Choices, "", parameter::ballClass.choices}, readClasses}},
             &StageBuilder::addEdge,
             {}}};
}

} // namespace

const std::vector<PartKind>& partKinds() {
    static const std::vector<PartKind> kinds = declareKinds();
    return kinds;
}

const PartKind& stopKind() {
    static const PartKind kind{
        "path",
        "Stop",
        {triple("offset", "Offset", &PartSpec::position, maxCoordinate).byDefault(zeros),
         triple("turn", "Turn, °", &PartSpec::rotation, mostDegrees).byDefault(zeros),
         number("seconds", "Seconds to the next", &PartSpec::seconds, 0.001, mostSeconds).byDefault("2")}};
    return kind;
}

PartSpec readPart(const TomlNode& table, const PartKind& kind, TomlPath path) {
    if (kind.check != nullptr) {
        kind.check(table);
    }
    const Names keys = keysOf(infosOf(kind.fields), table);
    table.allowOnly(keys);
    const TomlNode* first = table.find(keys.front());
    PartSpec part{&kind, std::move(path), (first != nullptr ? *first : table).place()};
    readFields(table, kind.fields, part);
    return part;
}

} // namespace tiltlab::rolling
