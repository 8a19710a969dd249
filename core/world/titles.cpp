#include "core/world/titles.h"

#include "core/base/pattern.h"
#include "core/world/world.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {
namespace {

bool isCapital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

std::string spaced(std::string_view identifier) {
    std::string words(identifier);
    std::ranges::replace(words, '_', ' ');
    return words;
}

} // namespace

std::string wordsFor(std::string_view identifier) {
    identifier.remove_prefix(isStageVariable(identifier) ? variablePrefix.size() : 0);
    if (const auto parts = groupsIn(identifier, R"(([a-z]+)(\d*)\.([a-z].*))")) {
        return capitalised(parts->at(0)) + (parts->at(1).empty() ? ": " : " " + parts->at(1) + " ") +
               inSentence(wordsFor(parts->at(2)));
    }
    if (const auto parts = groupsIn(identifier, R"(([a-z])(\d))")) {
        return fmt::format("${}_{}$", parts->at(0), parts->at(1));
    }
    return identifier.size() > 1 ? capitalised(spaced(identifier)) : std::string(identifier);
}

std::string titleOf(const Parameter& parameter) {
    return parameter.title.empty() ? wordsFor(parameter.name) : parameter.title;
}

std::string inSentence(std::string title) {
    if (title.size() > 1 && isCapital(title[0]) && title[1] >= 'a' && title[1] <= 'z') {
        title[0] = static_cast<char>(title[0] - 'A' + 'a');
    }
    return title;
}

void Titles::add(const Titles& others) {
    for (const auto& [name, title] : others.given) {
        given[name] = title;
    }
    std::erase_if(given, [](const auto& entry) { return entry.second.empty(); });
}

std::string Titles::of(const Column& column) const {
    if (given.contains(column.name)) {
        return given.at(column.name);
    }
    return column.title.empty() ? wordsFor(column.name) : column.title;
}

std::string Titles::briefOf(const Column& column) const {
    const std::string title = of(column);
    const std::size_t formula = title.ends_with('$') ? title.rfind(" $") : std::string::npos;
    return title.substr(formula == std::string::npos ? 0 : formula + 1);
}

std::string Titles::labelOf(const Column& column) const {
    const std::string title = of(column);
    return column.unit.empty() || title.ends_with(')') ? title : title + " (" + column.unit + ")";
}

std::string Titles::of(const Column& column, const Value& value) const {
    std::string text = toText(value);
    if (const auto own = given.find(titleKey(column, value)); own != given.end()) {
        return own->second;
    }
    if (column.type != ValueType::Text || column.role == Role::Hash) {
        return text;
    }
    if (given.contains(text)) {
        return given.at(text);
    }
    if (column.role == Role::Outcome) {
        return capitalised(spaced(text));
    }
    return column.role == Role::Identity ? text : spaced(text); // a label is the user's own
}

std::string Titles::phraseOf(const Column& column, const Value& value) const {
    if (isMissing(value)) {
        return "no " + inSentence(of(column));
    }
    if (column.type == ValueType::Text || given.contains(titleKey(column, value))) {
        return of(column, value);
    }
    const std::string title = of(column);
    return fmt::format(
        "{} = {}{}", title, toText(value),
        column.unit.empty() || title.ends_with(')') ? "" : (column.unit == "°" ? "" : " ") + column.unit);
}

std::string titleKey(const Column& column, const Value& value) {
    return column.name + ":" + toText(value);
}

std::pair<std::string, std::string> readNamed(const std::string& assignment, const Names& known,
                                              const SourceLocation& place) {
    for (std::size_t equals = assignment.find('='); equals != std::string::npos;
         equals = assignment.find('=', equals + 1)) {
        const std::string name(trimmed(std::string_view(assignment).substr(0, equals)));
        if (contains(known, name) || contains(known, name.substr(0, name.find(':')))) {
            return {name, std::string(trimmed(std::string_view(assignment).substr(equals + 1)))};
        }
    }
    if (assignment.find('=') == std::string::npos) {
        throw InputError(place, fmt::format("'{}' needs a name, an equals sign and a value", assignment));
    }
    throw InputError(
        place,
        unknownName("name", trimmed(std::string_view(assignment).substr(0, assignment.find('='))), known));
}

} // namespace tiltlab
