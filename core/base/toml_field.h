// The one declaration of a key of a file's table, from which both its reader and its form come.
#pragma once

#include "core/base/toml.h"

#include <algorithm>
#include <functional>

namespace tiltlab {

struct FieldInfo {
    enum class Type : std::uint8_t {
        Number,
        Triple,
        Text,
        File, ///< a path from the file's folder
        Colour,
        Flag,
        Choice,
        Choices,  ///< a list of them
        Settings, ///< a table of parameters' values
        Parts,    ///< a list of tables
    };

    std::string key;
    std::string title;
    Type type = Type::Number;
    std::string usual; ///< as TOML spells it; empty if it has no default
    Names choices;
    bool isRequired = false;
    std::string needs; ///< the key without which a table cannot have this one

    bool appliesTo(const TomlNode& table) const { return needs.empty() || table.find(needs) != nullptr; }
};

using FieldInfos = std::vector<FieldInfo>;

/// Those that this table may have.
Names keysOf(const FieldInfos& fields, const TomlNode& table);

/// A key, and how its value goes into a `Spec`.
template <class Spec>
struct Field {
    FieldInfo info;
    std::function<void(const TomlNode& value, Spec& spec)> read;
    std::optional<TomlNode> usual;

    Field byDefault(const std::string& text) && {
        info.usual = text;
        usual = TomlNode::parse("value = " + text, "").require("value");
        return std::move(*this);
    }
    Field required() && {
        info.isRequired = true;
        return std::move(*this);
    }
    Field onlyWith(const std::string& key) && {
        info.needs = key;
        return std::move(*this);
    }
};

template <class Spec>
FieldInfos infosOf(const std::vector<Field<Spec>>& fields) {
    FieldInfos infos;
    std::ranges::transform(fields, std::back_inserter(infos), &Field<Spec>::info);
    return infos;
}

/// Leaves what is absent and has no default as it is. It does not refuse other keys.
template <class Spec>
void readFields(const TomlNode& table, const std::vector<Field<Spec>>& fields, Spec& spec) {
    for (const auto& [info, read, usual] : fields) {
        if (!info.appliesTo(table)) {
            continue;
        }
        if (const TomlNode* value = info.isRequired ? &table.require(info.key) : table.find(info.key)) {
            read(*value, spec);
        } else if (usual) {
            read(*usual, spec);
        }
    }
}

/// Each makes the field that fills a member.
namespace field {

template <class Spec, class Member>
Field<Spec> number(const char* key, const char* title, Member Spec::* member, double min, double max) {
    return {{key, title}, [=](const TomlNode& value, Spec& spec) { spec.*member = value.number(min, max); }};
}

template <class Spec, class Member>
Field<Spec> integer(const char* key, const char* title, Member Spec::* member, std::int64_t min,
                    std::int64_t max) {
    return {{key, title}, [=](const TomlNode& value, Spec& spec) { spec.*member = value.integer(min, max); }};
}

template <class Spec, class Member>
Field<Spec> triple(const char* key, const char* title, Member Spec::* member, double limit) {
    return {{key, title, FieldInfo::Type::Triple},
            [=](const TomlNode& value, Spec& spec) { spec.*member = value.triple(limit); }};
}

template <class Spec>
Field<Spec> text(const char* key, const char* title, std::string Spec::* member,
                 FieldInfo::Type type = FieldInfo::Type::Text) {
    return {{key, title, type}, [=](const TomlNode& value, Spec& spec) { spec.*member = value.text(); }};
}

template <class Spec>
Field<Spec> flag(const char* key, const char* title, bool Spec::* member) {
    return {{key, title, FieldInfo::Type::Flag},
            [=](const TomlNode& value, Spec& spec) { spec.*member = value.boolean(); }};
}

template <class Spec>
Field<Spec> choice(const char* key, const char* title, std::string Spec::* member, const Names& choices) {
    return {{key, title, FieldInfo::Type::Choice, "", choices},
            [=](const TomlNode& value, Spec& spec) { spec.*member = value.choice(choices); }};
}

} // namespace field

} // namespace tiltlab
