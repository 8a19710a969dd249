#include "core/environment/environment.h"

#include "core/base/random.h"
#include "core/experiment/schema.h"
#include "core/experiment/variable_stage.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace tiltlab {

Environment::Environment(LoadedStage stage, EnvironmentRequest request)
    : stage_(std::move(stage)), request_(std::move(request)), parameters_(stage_.stage->parameters({})) {
    const WorldInfo& world = stage_.world->info();
    if (world.name != request_.world) {
        throw InputError({stage_.source->entry},
                         fmt::format("this stage is of the {} world, and the environment of the {} world",
                                     world.name, request_.world));
    }
    const LearnerOptions& options = world.learning;
    learner_ = {request_.observations.value_or(options.usual.observations),
                request_.action.value_or(options.usual.action),
                request_.actionRepeat,
                {},
                request_.rewards.value_or(options.usual.rewards)};
    Parameters all = parameters_;
    addNew(all, options.parameters);
    for (const auto& entry : parseAssignments(request_.assignments, all)) {
        (findNamed(options.parameters, entry.first) != nullptr ? learner_.settings : settings_).insert(entry);
    }
    options.check(learner_, {});
    readDraws();
    spaces_ = variant(settings_)->spaces(learner_);

    const auto addIfWhole = [this](const auto& declared) {
        if (declared.type == ValueType::Integer) {
            wholeNumbers_.push_back(declared.name);
        }
    };
    std::ranges::for_each(parameters_, addIfWhole);
    std::ranges::for_each(stage_.stage->metrics(), addIfWhole);
    wholeNumbers_.emplace_back(column::seed);
    for (const Outcome& outcome : stage_.stage->resultColumns({}).outcomes) {
        if (outcome.success) {
            successes_.push_back(outcome.name);
        }
    }
}

double Environment::stepSeconds() const {
    Recording recording;
    const std::unique_ptr<Run> run = stage_.stage->start({.settings = settings_}, &recording);
    return run->actors().empty() ? recording.frameSeconds * learner_.actionRepeat : 0;
}

void Environment::readDraws() {
    Names given;
    std::ranges::copy(std::views::keys(settings_), std::back_inserter(given));
    const auto claim = [&](const std::string& name, const SourceLocation& place) -> const Parameter& {
        if (contains(given, name)) {
            throw InputError(place, name + " is given twice, of set, between and among");
        }
        given.push_back(name);
        return parameterNamed(parameters_, name, place);
    };
    for (const auto& [name, range] : request_.between) {
        const Parameter& parameter = claim(name, {"between"});
        parameter.check(range.first, {"between"});
        parameter.check(range.second, {"between"});
        if (range.first > range.second) {
            throw InputError({"between"}, name + " must go from a lower number to a higher");
        }
    }
    for (const auto& [name, texts] : request_.among) {
        const Parameter& parameter = claim(name, {"among"});
        if (texts.empty()) {
            throw InputError({"among"}, fmt::format("the list of {} is empty", name));
        }
        for (const std::string& text : texts) {
            parameter.check(choices_[name].emplace_back(parseValue(text, parameter.type)), {"among"});
        }
    }
}

Settings Environment::draw(std::uint32_t seed, const Names& assignments) const {
    Settings own = parseAssignments(assignments, parameters_);
    for (const auto& [name, range] : request_.between) {
        const auto [low, high] = range;
        RandomStream random(seed, name);
        own.try_emplace(name, contains(wholeNumbers_, name)
                                  ? std::min(std::floor(random.uniform(low, high + 1)), high)
                                  : random.uniform(low, high));
    }
    for (const auto& [name, values] : choices_) {
        own.try_emplace(name, values[RandomStream(seed, name).below(values.size())]);
    }
    return own;
}

std::shared_ptr<const Stage> Environment::variant(const Settings& settings) const {
    return *variants_.get(variablesIn(settings), [&] { return stage_.stage->variant(settings); });
}

void Environment::check(std::span<const double> action) const {
    for (const double value : action) {
        if (spaces_.isChoice &&
            (value < 0 || value >= static_cast<double>(spaces_.actions) || value != std::floor(value))) {
            throw InputError(
                fmt::format("an action is a whole number from 0 to {}, not {}", spaces_.actions - 1, value));
        }
        if (std::isnan(value) || std::abs(value) > largestAction) {
            throw InputError(fmt::format("an action's numbers go from -1 to 1, and one is {}", value));
        }
    }
}

} // namespace tiltlab
