// TOML files as trees whose every node knows its line, so that each complaint can say where.
#pragma once

#include "core/base/parameter.h"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace tiltlab {

/// The accessors throw an InputError when the node is not what they ask for.
class TomlNode {
public:
    static TomlNode parse(std::string_view text, const std::string& fileName);

    // For documents that a script makes.
    static TomlNode scalar(std::string key, SourceLocation place, Value value);
    static TomlNode list(std::string key, SourceLocation place, std::vector<TomlNode> items);
    static TomlNode table(std::string key, SourceLocation place, std::vector<TomlNode> members);

    /// From now on, text in it that stands where a number is asked for is an expression of these.
    void bind(const std::shared_ptr<const Settings>& variables);

    /// The last part of its path; for an item of a list, the list's.
    const std::string& key() const { return key_; }
    const SourceLocation& place() const { return place_; }
    [[noreturn]] void fail(const std::string& cause) const;

    bool isTable() const { return kind_ == Kind::Table; }
    bool isList() const { return kind_ == Kind::List; }

    const Value& value() const;
    /// The same, but the value of an expression if a number is wanted and it is bound to variables.
    Value valueFor(const Parameter& wanted) const;
    double number(double min, double max) const;
    std::int64_t integer(std::int64_t min, std::int64_t max) const;
    bool boolean() const;
    const std::string& text() const;
    const std::string& choice(const Names& choices) const;
    /// Three numbers, each within plus or minus `limit`.
    std::array<double, 3> triple(double limit) const;
    Names texts() const;

    const std::vector<TomlNode>& items() const;
    /// A table's members, in the file's order.
    const std::vector<TomlNode>& members() const;
    /// Its members, with those of inner tables under dotted keys. A table that has a single value
    /// under one of the keys `whole` is not taken apart.
    std::vector<TomlNode> flattened(const Names& whole = {}) const;

    const TomlNode* find(std::string_view key) const;
    const TomlNode& require(std::string_view key) const;
    /// Refuses any other key, naming the nearest of these.
    void allowOnly(const Names& keys) const;

private:
    enum class Kind : std::uint8_t { Scalar, List, Table };
    friend struct TomlConverter;

    double numberFor(const Parameter& rule) const;

    Kind kind_ = Kind::Scalar;
    std::string key_;
    SourceLocation place_;
    Value value_;
    std::vector<TomlNode> children_;
    std::shared_ptr<const Settings> variables_;
};

/// A table's values by their dotted keys.
Settings readSettings(const TomlNode& table);
/// Refuses any that is not a right value of one of these.
Settings readSettings(const TomlNode& table, const Parameters& known);

/// A value as TOML spells it.
std::string tomlText(const Value& value);

} // namespace tiltlab
