#include "tests/support/battles.h"

#include "core/experiment/library.h"

#include <fmt/core.h>

namespace tiltlab::test {

std::string battleOf(const Names& rows, char first, const std::map<char, int>& wounds) {
    constexpr std::string_view letters = "WASwas";
    constexpr std::array types{"warrior", "archer", "slime"};
    Names map;
    Names units;
    for (std::string row : rows) {
        for (std::size_t at = 0; (at = row.find_first_of(letters)) != std::string::npos; row[at] = '.') {
            const std::size_t kind = letters.find(row[at]);
            units.insert(row[at] == first ? units.begin() : units.end(),
                         fmt::format("{{ team = {}, type = '{}', position = [{}, {}]{} }}", kind / 3 + 1,
                                     types.at(kind % 3), at + 1, map.size() + 1,
                                     wounds.contains(row[at])
                                         ? fmt::format(", hit_points = {}", wounds.at(row[at]))
                                         : ""));
        }
        map.push_back(tomlText(row));
    }
    const std::string& meadow = builtInFiles().at("stages/meadow.toml");
    return fmt::format("world = 'tactics'\nmap = [\n{}]\nunit = [\n{}]\n{}", joined(map, ",\n"),
                       joined(units, ",\n"), meadow.substr(meadow.find("spell = [")));
}

tactics::Scenario scenarioOf(const std::string& text) {
    return tactics::readScenario(TomlNode::parse(text, "s.toml"));
}

} // namespace tiltlab::test
