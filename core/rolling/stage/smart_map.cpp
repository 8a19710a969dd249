#include "core/rolling/stage/smart_map.h"

#include "core/rolling/stage/toml_fields.h"

#include <algorithm>
#include <utility>

namespace tiltlab::rolling {
namespace {

using Effect = Action::Effect;

constexpr double most = 1e6;
constexpr std::size_t mostEntries = 1000;
constexpr std::size_t mostMoves = 20; // attacks, or actions, of one entry
const Names effectNames{"open", "close", "damage", "jump", "defend"};

/// The types and their actions are the paper's; it gives no numbers.
const SmartMap& builtIn() {
    const Action shoot{"shoot", Effect::Damage, 0.4, 6, 10, 1};
    const Action defend{"defend", Effect::Defend, 0.5, 10};
    static const SmartMap map{{.name = "door",
                               .size = Triple{3, 0.3, 1.4},
                               .health = 40,
                               .colour = "#a9713c",
                               .actions = {{"open", Effect::Open, 1, 1.5},
                                           {"close", Effect::Close, 0.5, 3},
                                           {"break", Effect::Damage, 0.8}}},
                              {.name = "crate",
                               .size = Triple{3, 1, 0.7},
                               .colour = "#d2a85a",
                               .actions = {{"jump", Effect::Jump, 0.5}, {"break", Effect::Damage, 0.8}}},
                              {.name = "animal",
                               .radius = 0.3,
                               .speed = 2.5,
                               .notice = 4,
                               .health = 20,
                               .colour = "#e69f00",
                               .attacks = {{"hit", 4}},
                               .actions = {shoot, {"knife", Effect::Damage, 0.4, 0.6, 12}}},
                              {.name = "soldier",
                               .speed = 1.5,
                               .notice = 7,
                               .health = 40,
                               .colour = "#3d5a3d",
                               .attacks = {{"gun", 6, 5, 1.5}, {"hit", 8}},
                               .actions = {defend,
                                           shoot,
                                           {"fight", Effect::Damage, 0.6, 0.6, 14},
                                           {"punch", Effect::Damage, 0.3, 0.3, 4}}},
                              {.name = "zombie",
                               .speed = 1,
                               .colour = "#7b4f9d",
                               .attacks = {{"hit", 10}},
                               .actions = {defend, shoot}}};
    return map;
}

const ObstacleType* entryFor(const SmartMap& map, const std::string& type, std::int64_t rank) {
    const ObstacleType* best = nullptr;
    for (const SmartMap* entries : {&builtIn(), &map}) {
        for (const ObstacleType& entry : *entries) {
            best = entry.name == type && entry.rank <= rank && (best == nullptr || entry.rank >= best->rank)
                       ? &entry
                       : best;
        }
    }
    return best;
}

Attack readAttack(const TomlNode& node) {
    node.allowOnly({"name", "damage", "range", "seconds"});
    Attack attack{node.require("name").text()};
    Fields{node}.read("damage", attack.damage, 0, most);
    Fields{node}.read("range", attack.range, 0, 1000);
    Fields{node}.read("seconds", attack.seconds, 0.1, mostSeconds);
    return attack;
}

Action readAction(const TomlNode& node) {
    node.allowOnly({"name", "effect", "seconds", "range", "damage", "reload", "block"});
    const std::string& effect = node.require("effect").choice(effectNames);
    Action action{effect, static_cast<Effect>(std::ranges::find(effectNames, effect) - effectNames.begin())};
    const Fields fields{node};
    fields.read("name", action.name);
    fields.read("seconds", action.seconds, 0.1, mostSeconds);
    fields.read("range", action.range, 0.1, 1000);
    fields.read("damage", action.damage, 0.001, most);
    fields.read("reload", action.reload, 0, mostSeconds);
    fields.read("block", action.block, 0, 1);
    return action;
}

template <class Move>
void readMoves(const Fields& fields, const char* key, std::vector<Move>& moves,
               Move (*read)(const TomlNode&)) {
    fields.with(key, [&](const TomlNode& list) {
        if (list.items().size() > mostMoves) {
            list.fail(fmt::format("an entry has at most {} {}", mostMoves, key));
        }
        moves.clear();
        std::ranges::transform(list.items(), std::back_inserter(moves), read);
    });
}

void check(const ObstacleType& entry, const TomlNode& at) {
    const auto has = [&](Effect effect) {
        return std::ranges::count(entry.actions, effect, &Action::effect) > 0;
    };
    if (!entry.size && (has(Effect::Open) || has(Effect::Close) || has(Effect::Jump))) {
        at.fail(fmt::format("'{}' has no size, so it is a creature, which cannot be opened, closed or jumped",
                            entry.name));
    }
    if (!has(Effect::Open) && !has(Effect::Damage) && !has(Effect::Jump)) {
        at.fail(fmt::format(
            "the Smart Map has no action that deals with '{}' of rank {}; give it one whose effect is {}",
            entry.name, entry.rank, entry.size ? "open, damage or jump" : "damage"));
    }
}

ObstacleType readEntry(const TomlNode& node, const SmartMap& earlier) {
    node.allowOnly(
        {"type", "rank", "size", "radius", "speed", "notice", "health", "colour", "attacks", "actions"});
    const Fields fields{node};
    const TomlNode& type = node.require("type");
    const std::int64_t rank = node.find("rank") != nullptr ? node.require("rank").integer(1, 1000) : 1;
    if (std::ranges::any_of(earlier, [&](const ObstacleType& other) {
            return other.name == type.text() && other.rank == rank;
        })) {
        type.fail(fmt::format("the Smart Map has '{}' of rank {} twice", type.text(), rank));
    }
    ObstacleType entry = entryFor(earlier, type.text(), rank) != nullptr ? lookUp(earlier, type.text(), rank)
                                                                         : ObstacleType{type.text(), rank};
    fields.with("radius", [&](const TomlNode& radius) {
        entry.radius = radius.number(0.01, 100);
        entry.size.reset();
    });
    fields.with("size", [&](const TomlNode& size) {
        entry.size = size.triple(1000);
        if (std::ranges::min(*entry.size) < leastSize || node.find("radius") != nullptr) {
            size.fail("an obstacle has either a radius, or a size of three lengths above zero");
        }
    });
    fields.read("speed", entry.speed, 0, 100);
    fields.read("notice", entry.notice, 0, 1000);
    fields.read("health", entry.health, 0.001, most * most);
    fields.read("colour", entry.colour);
    readMoves(fields, "attacks", entry.attacks, readAttack);
    readMoves(fields, "actions", entry.actions, readAction);
    check(entry, type);
    return entry;
}

std::string textOf(const Attack& attack) {
    Lines parts;
    parts.add("name", attack.name, std::nullopt);
    parts.add("damage", attack.damage, std::nullopt);
    parts.add("range", attack.range, Attack().range);
    parts.add("seconds", attack.seconds, Attack().seconds);
    return joined(parts.lines);
}

std::string textOf(const Action& action) {
    const Action usual;
    Lines parts;
    parts.add("name", action.name, std::nullopt);
    parts.add("effect", effectNames.at(static_cast<std::size_t>(action.effect)));
    parts.add("seconds", action.seconds, usual.seconds);
    parts.add("range", action.range, usual.range);
    parts.add("damage", action.damage, usual.damage);
    parts.add("reload", action.reload);
    parts.add("block", action.block, usual.block);
    return joined(parts.lines);
}

void addMoves(Lines& out, const std::string& key, const auto& moves) {
    out.lines.push_back(key + " = [");
    std::ranges::for_each(moves,
                          [&](const auto& move) { out.lines.push_back("    { " + textOf(move) + " },"); });
    out.lines.emplace_back("]");
}

} // namespace

SmartMap readSmartMap(const TomlNode& list) {
    if (list.items().size() > mostEntries) {
        list.fail(fmt::format("the Smart Map has more than the limit of {} entries", mostEntries));
    }
    SmartMap map;
    for (const TomlNode& node : list.items()) {
        map.push_back(readEntry(node, map));
    }
    return map;
}

Names smartMapLines(const SmartMap& map) {
    Lines out;
    for (const ObstacleType& entry : map) {
        out.lines.emplace_back("\n[[smart_map]]");
        out.add("type", entry.name, std::nullopt);
        out.add("rank", static_cast<double>(entry.rank), 1.0);
        out.add("size", entry.size);
        if (!entry.size) {
            out.add("radius", entry.radius);
            out.add("speed", entry.speed, std::nullopt);
            out.add("notice", entry.notice, std::nullopt);
        }
        out.add("health", entry.health);
        out.add("colour", entry.colour, std::nullopt);
        addMoves(out, "attacks", entry.attacks);
        addMoves(out, "actions", entry.actions);
    }
    return out.lines;
}

Names typesIn(const SmartMap& map) {
    Names types = namesOf(builtIn());
    std::ranges::for_each(map, [&](const ObstacleType& entry) { addOnce(types, entry.name); });
    return types;
}

ObstacleType lookUp(const SmartMap& map, const std::string& type, std::int64_t rank) {
    const ObstacleType* found = entryFor(map, type, rank);
    if (found == nullptr) {
        throw InputError(fmt::format("the Smart Map has no action for this obstacle: {}",
                                     contains(typesIn(map), type)
                                         ? fmt::format("'{}' has no entry of rank {} or below", type, rank)
                                         : unknownName("type", type, typesIn(map))));
    }
    ObstacleType entry = *found;
    const double scale = static_cast<double>(rank) / static_cast<double>(std::exchange(entry.rank, rank));
    entry.health *= scale;
    std::ranges::for_each(entry.attacks, [&](Attack& attack) { attack.damage *= scale; });
    return entry;
}

} // namespace tiltlab::rolling
