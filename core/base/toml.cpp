#include "core/base/toml.h"

#include "core/base/expression.h"
#include "core/base/parameter.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace tiltlab {
namespace {

constexpr std::size_t maxTomlBytes = 16'000'000;
constexpr int maxDepth = 32;

/// The parser recurses once for each part of a dotted key and has no limit of its own for those.
void refuseEndlessKeys(std::string_view text, const std::string& fileName) {
    constexpr int maxDots = 1000;
    int line = 1;
    int dots = 0;
    for (const char letter : text) {
        dots = letter == '\n' || letter == ',' ? 0 : dots + static_cast<int>(letter == '.');
        line += static_cast<int>(letter == '\n');
        if (dots > maxDots) {
            throw InputError({fileName, line},
                             fmt::format("keys nest deeper than the limit of {}", maxDepth));
        }
    }
}

} // namespace

struct TomlConverter {
    static TomlNode convert(const toml::node& source, const std::string& key, SourceLocation place,
                            int depth) {
        TomlNode node;
        node.key_ = key;
        place.line = depth == 0 ? 0 : static_cast<int>(source.source().begin.line);
        node.place_ = place;
        if (depth > maxDepth) {
            node.fail(fmt::format("keys nest deeper than the limit of {}", maxDepth));
        }
        const auto addChild = [&](const toml::node& child, const std::string& name, const std::string& step) {
            const std::string field = place.field.empty() ? step : place.field + "." + step;
            node.children_.push_back(convert(child, name, {.file = place.file, .field = field}, depth + 1));
        };

        if (const toml::table* table = source.as_table()) {
            node.kind_ = TomlNode::Kind::Table;
            std::vector<std::pair<const toml::key*, const toml::node*>> members;
            for (const auto& [name, child] : *table) {
                members.emplace_back(&name, &child);
            }
            std::ranges::sort(members, [](const auto& a, const auto& b) {
                return a.first->source().begin < b.first->source().begin;
            });
            for (const auto& [name, child] : members) {
                addChild(*child, std::string(name->str()), std::string(name->str()));
            }
        } else if (const toml::array* list = source.as_array()) {
            node.kind_ = TomlNode::Kind::List;
            for (const toml::node& child : *list) {
                addChild(child, key, std::to_string(node.children_.size()));
            }
        } else if (const auto* flag = source.as_boolean()) {
            node.value_ = flag->get();
        } else if (const auto* whole = source.as_integer()) {
            node.value_ = static_cast<double>(whole->get());
        } else if (const auto* number = source.as_floating_point()) {
            node.value_ = number->get();
        } else if (const auto* text = source.as_string()) {
            node.value_ = text->get();
        } else {
            node.fail(fmt::format("{} is a date or a time; put it in quotes if it is meant as text", key));
        }
        return node;
    }
};

TomlNode TomlNode::parse(std::string_view text, const std::string& fileName) {
    if (text.size() > maxTomlBytes) {
        throw InputError({fileName}, "the file is larger than the limit of " + sizeText(maxTomlBytes));
    }
    refuseEndlessKeys(text, fileName);
    try {
        return TomlConverter::convert(toml::parse(text), "the file", {fileName}, 0);
    } catch (const toml::parse_error& error) {
        throw InputError({fileName, static_cast<int>(error.source().begin.line)},
                         fmt::format("not valid TOML: {}", error.description()));
    }
}

TomlNode TomlNode::scalar(std::string key, SourceLocation place, Value value) {
    TomlNode node;
    node.key_ = std::move(key);
    node.place_ = std::move(place);
    node.value_ = std::move(value);
    return node;
}

TomlNode TomlNode::list(std::string key, SourceLocation place, std::vector<TomlNode> items) {
    TomlNode node = scalar(std::move(key), std::move(place), {});
    node.kind_ = Kind::List;
    node.children_ = std::move(items);
    return node;
}

TomlNode TomlNode::table(std::string key, SourceLocation place, std::vector<TomlNode> members) {
    TomlNode node = list(std::move(key), std::move(place), std::move(members));
    node.kind_ = Kind::Table;
    return node;
}

void TomlNode::bind(const std::shared_ptr<const Settings>& variables) {
    variables_ = variables;
    for (TomlNode& child : children_) {
        child.bind(variables);
    }
}

void TomlNode::fail(const std::string& cause) const {
    throw InputError(place_, cause);
}

const Value& TomlNode::value() const {
    if (kind_ != Kind::Scalar) {
        fail(fmt::format("{} must be a single value, not a {}", key_, isList() ? "list" : "table"));
    }
    return value_;
}

Value TomlNode::valueFor(const Parameter& wanted) const {
    const auto* expression = std::get_if<std::string>(&value());
    if (!variables_ || !wanted.isNumeric() || expression == nullptr) {
        return value_;
    }
    try {
        return tidied(evaluate(*expression, *variables_));
    } catch (const InputError& error) {
        constexpr std::size_t mostShown = 80;
        fail(fmt::format("{} must be a number, and \"{}\" gives none: {}", key_,
                         expression->size() > mostShown ? "…" : *expression, error.cause()));
    }
}

double TomlNode::numberFor(const Parameter& rule) const {
    const Value number = valueFor(rule);
    rule.check(number, place_);
    return std::get<double>(number);
}

double TomlNode::number(double min, double max) const {
    return numberFor({.name = key_, .min = min, .max = max});
}

std::int64_t TomlNode::integer(std::int64_t min, std::int64_t max) const {
    return static_cast<std::int64_t>(numberFor({.name = key_,
                                                .type = ValueType::Integer,
                                                .min = static_cast<double>(min),
                                                .max = static_cast<double>(max)}));
}

bool TomlNode::boolean() const {
    Parameter{.name = key_, .type = ValueType::Boolean}.check(value(), place_);
    return std::get<bool>(value_);
}

const std::string& TomlNode::text() const {
    return choice({});
}

const std::string& TomlNode::choice(const Names& choices) const {
    Parameter{.name = key_, .type = ValueType::Text, .choices = choices}.check(value(), place_);
    return std::get<std::string>(value_);
}

std::array<double, 3> TomlNode::triple(double limit) const {
    if (!isList() || children_.size() != 3) {
        fail(fmt::format("{} must be a list of three numbers, such as [0.0, 0.0, 1.0]", key_));
    }
    return {children_[0].number(-limit, limit), children_[1].number(-limit, limit),
            children_[2].number(-limit, limit)};
}

Names TomlNode::texts() const {
    Names texts;
    for (const TomlNode& item : items()) {
        texts.push_back(item.text());
    }
    return texts;
}

const std::vector<TomlNode>& TomlNode::items() const {
    if (!isList()) {
        fail(isTable() ? fmt::format("{0} must be a list; write [[{0}]] with double brackets", key_)
                       : fmt::format("{} must be a list in square brackets", key_));
    }
    return children_;
}

const std::vector<TomlNode>& TomlNode::members() const {
    if (!isTable()) {
        fail(fmt::format("{} must be a table of keys and values", key_));
    }
    return children_;
}

std::vector<TomlNode> TomlNode::flattened(const Names& whole) const {
    std::vector<TomlNode> leaves;
    for (const TomlNode& member : members()) {
        const auto isPresent = [&](const std::string& key) {
            const TomlNode* inner = member.find(key);
            return inner != nullptr && inner->kind_ == Kind::Scalar;
        };
        if (!member.isTable() || member.children_.empty() || std::ranges::any_of(whole, isPresent)) {
            leaves.push_back(member);
            continue;
        }
        for (TomlNode& leaf : member.flattened(whole)) {
            leaf.key_ = member.key_ + "." + leaf.key_;
            leaves.push_back(std::move(leaf));
        }
    }
    return leaves;
}

const TomlNode* TomlNode::find(std::string_view key) const {
    const auto found = std::ranges::find(members(), key, &TomlNode::key_);
    return found == children_.end() ? nullptr : &*found;
}

const TomlNode& TomlNode::require(std::string_view key) const {
    const TomlNode* found = find(key);
    if (found == nullptr) {
        fail(fmt::format("{} needs the key '{}'", key_, key));
    }
    return *found;
}

void TomlNode::allowOnly(const Names& keys) const {
    for (const TomlNode& member : members()) {
        if (!contains(keys, member.key_)) {
            member.fail(unknownName("key", member.key_, keys));
        }
    }
}

Settings readSettings(const TomlNode& table) {
    Settings settings;
    for (const TomlNode& entry : table.flattened()) {
        settings[entry.key()] = entry.value();
    }
    return settings;
}

Settings readSettings(const TomlNode& table, const Parameters& known) {
    Settings settings;
    for (const TomlNode& entry : table.flattened()) {
        const Parameter& parameter = parameterNamed(known, entry.key(), entry.place());
        parameter.check(settings[entry.key()] = entry.valueFor(parameter), entry.place());
    }
    return settings;
}

std::string tomlText(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr) {
        return toText(value);
    }
    std::ostringstream out;
    out << toml::toml_formatter(toml::value<std::string>(*text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

} // namespace tiltlab
