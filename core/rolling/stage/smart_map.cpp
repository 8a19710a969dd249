#include "core/rolling/stage/smart_map.h"

#include "core/base/toml_field.h"

#include <fmt/core.h>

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
    readFields(node,
               {field::number("damage", "Damage", &Attack::damage, 0, most),
                field::number("range", "Range", &Attack::range, 0, 1000),
                field::number("seconds", "Seconds", &Attack::seconds, 0.1, mostSeconds)},
               attack);
    return attack;
}

Action readAction(const TomlNode& node) {
    node.allowOnly({"name", "effect", "seconds", "range", "damage", "reload", "block"});
    const std::string& effect = node.require("effect").choice(effectNames);
    Action action{effect, static_cast<Effect>(std::ranges::find(effectNames, effect) - effectNames.begin())};
    readFields(node,
               {field::text("name", "Name", &Action::name),
                field::number("seconds", "Seconds", &Action::seconds, 0.1, mostSeconds),
                field::number("range", "Range", &Action::range, 0.1, 1000),
                field::number("damage", "Damage", &Action::damage, 0.001, most),
                field::number("reload", "Reload", &Action::reload, 0, mostSeconds),
                field::number("block", "Block", &Action::block, 0, 1)},
               action);
    return action;
}

template <class Move>
void readMoves(const TomlNode& entry, const char* key, std::vector<Move>& moves,
               Move (*read)(const TomlNode&)) {
    if (const TomlNode* list = entry.find(key)) {
        if (list->items().size() > mostMoves) {
            list->fail(fmt::format("an entry has at most {} {}", mostMoves, key));
        }
        moves.clear();
        std::ranges::transform(list->items(), std::back_inserter(moves), read);
    }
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
    const TomlNode& type = node.require("type");
    const std::int64_t rank = node.find("rank") != nullptr ? node.require("rank").integer(1, 1000) : 1;
    if (std::ranges::any_of(earlier, [&](const ObstacleType& other) {
            return other.name == type.text() && other.rank == rank;
        })) {
        type.fail(fmt::format("the Smart Map has '{}' of rank {} twice", type.text(), rank));
    }
    ObstacleType entry = entryFor(earlier, type.text(), rank) != nullptr ? lookUp(earlier, type.text(), rank)
                                                                         : ObstacleType{type.text(), rank};
    if (const TomlNode* radius = node.find("radius")) {
        entry.radius = radius->number(0.01, 100);
        entry.size.reset();
    }
    if (const TomlNode* size = node.find("size")) {
        entry.size = size->triple(1000);
        if (std::ranges::min(*entry.size) < leastSize || node.find("radius") != nullptr) {
            size->fail("an obstacle has either a radius, or a size of three lengths above zero");
        }
    }
    readFields(node,
               {field::number("speed", "Speed", &ObstacleType::speed, 0, 100),
                field::number("notice", "Notice", &ObstacleType::notice, 0, 1000),
                field::number("health", "Health", &ObstacleType::health, 0.001, most * most),
                field::text("colour", "Colour", &ObstacleType::colour)},
               entry);
    readMoves(node, "attacks", entry.attacks, readAttack);
    readMoves(node, "actions", entry.actions, readAction);
    check(entry, type);
    return entry;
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
