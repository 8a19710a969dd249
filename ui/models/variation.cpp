#include "ui/models/variation.h"

#include "core/base/pattern.h"
#include "core/charts/slots.h"
#include "ui/base/strings.h"

#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace tiltlab::ui {
namespace {

/// The first of the values that the parameter has now.
Value presentValue(const AgentSetup& agent, const Parameter& parameter) {
    const Axis* axis = findNamed(agent.sweep, parameter.name);
    if (axis == nullptr) {
        return parameter.in(agent.set);
    }
    if (const auto* range = std::get_if<Range>(&axis->values)) {
        return range->from;
    }
    const auto& list = std::get<std::vector<Value>>(axis->values);
    return list.empty() ? parameter.byDefault : list.front();
}

/// Five round values around the default.
Range rangeFor(const Parameter& parameter) {
    const double centre = std::get<double>(parameter.byDefault);
    double step = roundStep(std::min((centre > 0 ? centre : 1) / 5, (parameter.max - parameter.min) / 10));
    step = parameter.type == ValueType::Integer ? std::max(step, 1.0) : step;
    const double first =
        std::max(std::ceil(parameter.min / step),
                 std::min(std::round(centre / step) - 2, std::floor(parameter.max / step + 1e-9) - 4));
    return {tidied(first * step), tidied((first + 4) * step), tidied(step)};
}

void clear(AgentSetup& agent, const std::string& name) {
    agent.set.erase(name);
    std::erase_if(agent.sweep, [&](const Axis& axis) { return axis.name == name; });
    if (agent.searchSpec) {
        agent.searchSpec->between.erase(name);
        agent.searchSpec->among.erase(name);
        std::erase(agent.searchSpec->simplex, name);
    }
    if (agent.simplex) {
        std::erase(agent.simplex->of, name);
        agent.simplex->min.erase(name);
        agent.simplex->max.erase(name);
        if (agent.simplex->of.empty()) {
            agent.simplex.reset();
        }
    }
}

} // namespace

Variation variationOf(const AgentSetup& agent, const std::string& parameter) {
    if (agent.simplex && contains(agent.simplex->of, parameter)) {
        return Variation::Simplex;
    }
    if (agent.searchSpec && agent.searchSpec->between.contains(parameter)) {
        return Variation::ParameterBounds;
    }
    if (agent.searchSpec && contains(agent.searchSpec->simplex, parameter)) {
        return Variation::Mixture;
    }
    if (agent.searchSpec && agent.searchSpec->among.contains(parameter)) {
        return Variation::Among;
    }
    if (const Axis* axis = findNamed(agent.sweep, parameter)) {
        return std::holds_alternative<Range>(axis->values) ? Variation::Range : Variation::List;
    }
    return agent.set.contains(parameter) ? Variation::Fixed : Variation::Default;
}

bool allows(const Parameter& parameter, Variation variation) {
    if (variation == Variation::Simplex || variation == Variation::Mixture) {
        return parameter.type == ValueType::Number && parameter.min <= 0 && parameter.max >= 1;
    }
    return (variation != Variation::Range && variation != Variation::ParameterBounds) ||
           parameter.isNumeric();
}

void setVariation(AgentSetup& agent, const Parameter& parameter, Variation variation) {
    if (variation == variationOf(agent, parameter.name)) {
        return;
    }
    const Value value = presentValue(agent, parameter);
    const auto list =
        parameter.type == ValueType::Boolean ? std::vector<Value>{false, true} : std::vector{value};
    clear(agent, parameter.name);
    if (variation == Variation::Fixed) {
        agent.set[parameter.name] = value;
    } else if (variation == Variation::List) {
        agent.sweep.push_back({parameter.name, list});
    } else if (variation == Variation::Range) {
        agent.sweep.push_back({parameter.name, rangeFor(parameter)});
    } else if (variation == Variation::Simplex) {
        agent.simplex = agent.simplex.value_or(Simplex());
        agent.simplex->of.push_back(parameter.name);
        std::ranges::sort(agent.simplex->of);
    } else if (variation == Variation::ParameterBounds) {
        agent.searchSpec = agent.searchSpec.value_or(SearchSpec());
        agent.searchSpec->between[parameter.name] = {rangeFor(parameter).from, rangeFor(parameter).to};
    } else if (variation == Variation::Mixture) {
        agent.searchSpec = agent.searchSpec.value_or(SearchSpec());
        agent.searchSpec->simplex.push_back(parameter.name);
    } else if (variation == Variation::Among) {
        agent.searchSpec = agent.searchSpec.value_or(SearchSpec());
        agent.searchSpec->among[parameter.name] =
            parameter.choices.empty()
                ? list
                : std::vector<Value>(parameter.choices.begin(), parameter.choices.end());
    }
    if (agent.searchSpec && agent.searchSpec->names().empty()) {
        agent.searchSpec.reset();
    }
}

Axis& axisOf(AgentSetup& agent, const std::string& parameter) {
    return *std::ranges::find(agent.sweep, parameter, &Axis::name);
}

std::vector<Value> parseList(const std::string& text, ValueType type) {
    // Beside a semicolon a comma is probably a decimal one. It then stays in its number, which is refused.
    const bool semicolons = text.find(';') != std::string::npos;
    std::vector<Value> values;
    for (const QString& item :
         qs(text).split(QRegularExpression(semicolons ? "[;\\s]+" : "[,\\s]+"), Qt::SkipEmptyParts)) {
        values.push_back(parseValue(item.toStdString(), type));
    }
    return values;
}

Axis parseAxis(const std::string& parameter, const std::string& text) {
    const std::optional<Names> parts = groupsIn(text, R"((\S+)\s+to\s+(\S+)(?:\s+by\s+(\S+))?)");
    if (!parts) {
        return {parameter, parseList(text, ValueType::Number)};
    }
    const auto number = [&](std::size_t part) {
        return parts->at(part).empty() ? 1 : parseNumber(parts->at(part)).value_or(NAN);
    };
    return {parameter, Range{number(0), number(1), number(2)}};
}

std::string valuesText(const Axis& axis) {
    if (const auto* range = std::get_if<Range>(&axis.values)) {
        return toText(range->from) + " to " + toText(range->to) +
               (range->step == 1 ? "" : " by " + toText(range->step));
    }
    Names texts;
    std::ranges::transform(std::get<std::vector<Value>>(axis.values), std::back_inserter(texts), toText);
    return joined(texts);
}

std::string freeLabel(const Experiment& experiment, const std::string& kind) {
    std::string label = kind;
    for (int number = 2; std::ranges::count(experiment.agents, label, &AgentSetup::name) > 0; ++number) {
        label = kind + " " + std::to_string(number);
    }
    return label == kind ? "" : label;
}

void rebalance(std::vector<int>& weights, std::size_t moved, int value, int total) {
    int left = total - value;
    int othersBefore = std::reduce(weights.begin(), weights.end()) - weights[moved];
    auto others = static_cast<int>(weights.size()) - 1;
    weights[moved] = value;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (i != moved) {
            const double fraction =
                othersBefore > 0 ? static_cast<double>(weights[i]) / othersBefore : 1.0 / others;
            othersBefore -= weights[i];
            --others;
            weights[i] = static_cast<int>(std::lround(left * fraction));
            left -= weights[i];
        }
    }
}

} // namespace tiltlab::ui
