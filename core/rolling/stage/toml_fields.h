// Reading and writing the optional keys of a stage file's tables.
#pragma once

#include "core/base/toml.h"
#include "core/rolling/formats/mesh_file.h"

#include <fmt/core.h>

namespace tiltlab::rolling {

inline constexpr double leastSize = 0.001; // m
inline constexpr double mostSeconds = 100'000;

/// Reads a table's keys into their fields, and leaves those that it lacks as they are.
struct Fields {
    const TomlNode& table;

    void read(const char* key, std::string& text) const {
        with(key, [&](const TomlNode& node) { text = node.text(); });
    }
    void read(const char* key, bool& flag) const {
        with(key, [&](const TomlNode& node) { flag = node.boolean(); });
    }
    void read(const char* key, Triple& triple, double limit) const {
        with(key, [&](const TomlNode& node) { triple = node.triple(limit); });
    }

    template <class Number>
    void read(const char* key, Number& number, double min, double max) const {
        with(key, [&](const TomlNode& node) { number = node.number(min, max); });
    }

    template <class Read>
    void with(const std::string& key, Read read) const {
        if (const TomlNode* node = table.find(key)) {
            read(*node);
        }
    }
};

/// Writes "key = value" for each value that is not the usual one.
class Lines {
public:
    template <class Field>
    void add(std::string_view key, const Field& value,
             const std::optional<std::type_identity_t<Field>>& usual = Field()) {
        if (!usual || value != *usual) {
            lines.push_back(fmt::format("{} = {}", key, textOf(value)));
        }
    }

    Names lines;

private:
    static std::string textOf(const Value& value) { return tomlText(value); }
    static std::string textOf(const Triple& triple) {
        return fmt::format("[{}, {}, {}]", toText(triple[0]), toText(triple[1]), toText(triple[2]));
    }

    template <class Inner>
    static std::string textOf(const std::optional<Inner>& value) {
        return textOf(*value);
    }
};

} // namespace tiltlab::rolling
