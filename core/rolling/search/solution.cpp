#include "core/rolling/search/solution.h"

#include <fmt/format.h>

#include <sstream>

namespace tiltlab::rolling {
namespace {

constexpr float centimetres = 100;

} // namespace

std::string textOf(const Solution& solution) {
    std::string text = fmt::format("{} {} {} {}\n", solution.framesSimulated, solution.searches,
                                   solution.tooSlow, solution.inputs.size());
    for (const auto [x, y, lift, interaction] : solution.inputs) {
        fmt::format_to(std::back_inserter(text), "{} {} {} {}\n", x, y, lift, interaction);
    }
    for (const auto [x, y, z] : solution.reached) {
        fmt::format_to(std::back_inserter(text), "{:.0f} {:.0f} {:.0f}\n", centimetres * x, centimetres * y,
                       centimetres * z);
    }
    return text;
}

Solution readSolution(const std::string& text, const StageLayout& layout) {
    std::istringstream numbers(text);
    Solution solution;
    std::size_t inputs = 0;
    numbers >> solution.framesSimulated >> solution.searches >> solution.tooSlow >> inputs;
    for (Input input; solution.inputs.size() < inputs &&
                      numbers >> input.x >> input.y >> input.lift >> input.interaction;) {
        solution.inputs.push_back(input);
    }
    const bool hasInputs = !numbers.fail();
    for (Point point; numbers >> point.x >> point.y >> point.z;) {
        solution.reached.push_back({point.x / centimetres, point.y / centimetres, point.z / centimetres});
    }
    const auto fits = [&](Input input) {
        const std::optional<Interaction> act = input.control().interaction;
        return !act || (act->obstacle < layout.obstacles.size() &&
                        act->action < layout.obstacles[act->obstacle].type.actions.size());
    };
    if (!hasInputs || !numbers.eof() || !std::ranges::all_of(solution.inputs, fits)) {
        throw InputError("the solver's stored controls are damaged");
    }
    return solution;
}

} // namespace tiltlab::rolling
