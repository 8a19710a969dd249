#include "core/experiment/grid.h"

#include "core/experiment/decimal_range.h"
#include "core/experiment/simplex_grid.h"
#include "core/world/world.h"

#include <fmt/core.h>

#include <ranges>
#include <set>

namespace tiltlab {
namespace {

/// Turns the parts of one agent's setup into factors, and refuses what is wrong with them.
class FactorMaker {
public:
    FactorMaker(const Parameters& parameters, const Origin& origin, const std::string& field)
        : parameters_(parameters), origin_(origin), field_(field) {}

    SourceLocation at(const std::string& key) const { return origin_.at(field_ + "." + key); }
    const Names& claimed() const { return claimed_; }

    /// Each parameter gets its values from one place only.
    const Parameter& claim(const std::string& name, const SourceLocation& place) {
        const Parameter& parameter = parameterNamed(parameters_, name, place);
        if (contains(claimed_, name)) {
            throw InputError(place, fmt::format("{} is given twice for this agent", name));
        }
        claimed_.push_back(name);
        return parameter;
    }

    void claimWeights(const Names& weights, const SourceLocation& place) {
        if (weights.size() < 2) {
            throw InputError(place, "a simplex needs two or more weights");
        }
        for (const std::string& name : weights) {
            const Parameter& weight = claim(name, place);
            if (weight.type != ValueType::Number || weight.min > 0 || weight.max < 1) {
                throw InputError(place, fmt::format("{} cannot be a weight from 0 to 1, since it is {}", name,
                                                    weight.accepted()));
            }
        }
    }

    SearchSpace space(const SearchSpec& searchSpec) {
        const std::string key = searchSpec.key();
        for (const auto& [name, bounds] : searchSpec.between) {
            const SourceLocation place = at(fmt::format("{}.between.{}", key, name));
            const Parameter& parameter = claim(name, place);
            parameter.check(bounds.from, place);
            parameter.check(bounds.to, place);
            if (bounds.to - bounds.from < 1e-12) {
                throw InputError(place, fmt::format("{} must go from a lower number to a higher", name));
            }
            if (bounds.isLogarithmic && bounds.from <= 0) {
                throw InputError(place, fmt::format("a logarithmic range of {} must begin above 0", name));
            }
        }
        for (const auto& [name, values] : searchSpec.among) {
            const SourceLocation place = at(fmt::format("{}.among.{}", key, name));
            listFactor(claim(name, place), values, place);
        }
        if (!searchSpec.simplex.empty()) {
            claimWeights(searchSpec.simplex, at(key + ".simplex"));
        }
        SearchSpace made(searchSpec, parameters_);
        if (made.dimensions() == 0 || made.dimensions() > SearchSpace::mostDimensions) {
            throw InputError(at(key),
                             fmt::format("a {} needs 1 to {} parameters, in between, among or simplex", key,
                                         SearchSpace::mostDimensions));
        }
        if (searchSpec.count < 1 || searchSpec.freshRepeats < 1) {
            throw InputError(at(key),
                             fmt::format("{} must be a whole number from 1 up",
                                         searchSpec.count < 1 ? searchSpec.countKey() : "fresh_repeats"));
        }
        return made;
    }

    Grid::Factor simplex(const Simplex& simplex) {
        claimWeights(simplex.of, at("simplex.of"));
        for (const auto& [key, bounds] : {std::pair("min", simplex.min), std::pair("max", simplex.max)}) {
            for (const auto& [name, bound] : bounds) {
                const SourceLocation place = at(fmt::format("simplex.{}.{}", key, name));
                if (!contains(simplex.of, name)) {
                    throw InputError(place, unknownName("weight", name, simplex.of));
                }
                Parameter{.name = fmt::format("{}.{}", key, name), .max = 1}.check(bound, place);
            }
        }
        const SimplexGrid grid(simplex, at("simplex.step"));
        return {grid.size(),
                [grid, names = simplex.of](std::int64_t index, Settings& settings) {
                    const std::vector<double> weights = grid.at(index);
                    for (std::size_t i = 0; i < names.size(); ++i) {
                        settings[names[i]] = weights[i];
                    }
                },
                simplex.of};
    }

    Grid::Factor points(const std::vector<Settings>& points) {
        std::set<Settings> seen;
        Names names;
        for (const Settings& point : points) {
            const std::string key = fmt::format("points.{}", seen.size());
            for (const auto& [name, value] : point) {
                const SourceLocation place = at(fmt::format("{}.{}", key, name));
                parameterNamed(parameters_, name, place).check(value, place);
                addOnce(claimed_, name);
                addOnce(names, name);
            }
            if (!seen.insert(point).second) {
                throw InputError(at(key), "this point is listed twice; use repeats to run it again");
            }
        }
        return {std::ssize(points),
                [points](std::int64_t index, Settings& settings) {
                    for (const auto& [name, value] : points[index]) {
                        settings[name] = value;
                    }
                },
                names};
    }

    void claimEpisodes(const std::vector<ListedEpisode>& episodes) {
        Names own;
        for (std::size_t index = 0; const ListedEpisode& episode : episodes) {
            const SourceLocation place = at(fmt::format("episodes.{}", index++));
            for (const auto& [name, value] : episode.set) {
                (contains(own, name) ? parameterNamed(parameters_, name, place) : claim(name, place))
                    .check(value, place);
                addOnce(own, name);
            }
        }
    }

    Grid::Factor axis(const Axis& axis, const SourceLocation& place) {
        const Parameter& parameter = claim(axis.name, place);
        if (const auto* range = std::get_if<Range>(&axis.values)) {
            return rangeFactor(parameter, *range, place);
        }
        return listFactor(parameter, std::get<std::vector<Value>>(axis.values), place);
    }

private:
    static Grid::Factor rangeFactor(const Parameter& parameter, const Range& range,
                                    const SourceLocation& place) {
        parameter.check(range.from, place);
        parameter.check(range.to, place);
        const DecimalRange values(range, parameter.name, place);
        if (values.size() > 1) {
            parameter.check(values.at(1), place); // a whole number's step must be whole too
        }
        return {values.size(), [values, name = parameter.name](std::int64_t index, Settings& settings) {
                    settings[name] = values.at(index);
                }};
    }

    static Grid::Factor listFactor(const Parameter& parameter, const std::vector<Value>& values,
                                   const SourceLocation& place) {
        if (values.empty()) {
            throw InputError(place, fmt::format("the list of {} is empty", parameter.name));
        }
        std::set<Value> seen;
        for (const Value& value : values) {
            parameter.check(value, place);
            if (!seen.insert(value).second) {
                throw InputError(place,
                                 fmt::format("the list of {} has {} twice", parameter.name, toText(value)));
            }
        }
        return {std::ssize(values), [values, name = parameter.name](std::int64_t index, Settings& settings) {
                    settings[name] = values[index];
                }};
    }

    const Parameters& parameters_;
    const Origin& origin_;
    const std::string& field_;
    Names claimed_;
};

void refuseClashes(const AgentSetup& agent, const FactorMaker& maker) {
    if (agent.simplex && !agent.points.empty()) {
        throw InputError(maker.at("points"), "an agent has either a simplex or points, not both");
    }
    if (agent.searches() && !agent.episodes.empty()) {
        throw InputError(maker.at("episodes"), "an agent has either a search or episodes, not both");
    }
    if (agent.searches() && (agent.simplex || !agent.points.empty() ||
                             !std::ranges::all_of(agent.sweep, isStageVariable, &Axis::name))) {
        throw InputError(maker.at("search"), "an agent with a search has no grid beside it: no simplex, "
                                             "points or sweep, but of a stage's variables");
    }
}

} // namespace

InputError tooManyRuns(const SourceLocation& place) {
    return {place, fmt::format("the experiment has more than the limit of {}; use larger steps, or fewer "
                               "values or repeats",
                               counted(maxRuns, "run"))};
}

Grid::Grid(const Experiment& experiment, std::size_t agent, const Parameters& parameters, Runs runs) {
    const AgentSetup& setup = experiment.agents[agent];
    const std::string field = fmt::format("agent.{}", agent);
    FactorMaker maker(parameters, experiment.origin, field);
    const std::vector<Axis> fresh =
        runs == Runs::OfTheWinner ? setup.searchSpec->freshSweep : std::vector<Axis>();
    const auto sweep = [&](const Axis& axis, const SourceLocation& place) {
        Factor factor = maker.axis(axis, place);
        factor.names = {axis.name};
        factor.isAxis = true;
        cross(std::move(factor), place);
    };
    refuseClashes(setup, maker);

    for (const Axis& axis : experiment.sweep) {
        if (findNamed(parameters, axis.name) != nullptr && !setup.mentions(axis.name) &&
            findNamed(fresh, axis.name) == nullptr) {
            sweep(axis, experiment.origin.at("sweep." + axis.name));
        }
    }
    if (setup.simplex) {
        cross(maker.simplex(*setup.simplex), maker.at("simplex"));
    }
    if (!setup.points.empty()) {
        cross(maker.points(setup.points), maker.at("points"));
    }
    if (const std::optional<SearchSpec>& drawn = setup.searchSpec) {
        space_ = maker.space(*drawn);
        const auto draw = [space = space_, method = drawn->method,
                           seed = experiment.seed](std::int64_t index, Settings& settings) {
            space.apply(space.draw(method, seed, index), settings);
        };

        cross({setup.searches() ? 1 : drawn->count, draw, drawn->names()}, maker.at(drawn->key()));
    }
    for (const Axis& axis : setup.sweep) {
        if (findNamed(fresh, axis.name) == nullptr) {
            sweep(axis, maker.at("sweep." + axis.name));
        }
    }
    for (const Axis& axis : fresh) {
        sweep(axis, maker.at("search.fresh_sweep." + axis.name));
    }
    maker.claimEpisodes(setup.episodes);
    names_ = maker.claimed();
    for (const auto& [name, value] : setup.set) {
        if (const SourceLocation place = maker.at("set." + name); findNamed(fresh, name) == nullptr) {
            maker.claim(name, place).check(value, place);
        }
    }
}

void Grid::cross(Factor factor, const SourceLocation& place) {
    if (factor.size > maxRuns / size_) {
        throw tooManyRuns(place);
    }
    size_ *= factor.size;
    factors_.push_back(std::move(factor));
}

Grid Grid::keeping(const std::function<bool(const Factor&)>& wanted) const {
    Grid kept = *this;
    std::erase_if(kept.factors_, std::not_fn(wanted));
    kept.size_ = 1;
    for (const Factor& factor : kept.factors_) {
        kept.size_ *= factor.size;
    }
    return kept;
}

Grid Grid::withoutSweepsOf(const Names& parameters) const {
    return keeping(
        [&](const Factor& factor) { return !factor.isAxis || !contains(parameters, factor.names.front()); });
}

Grid Grid::variants() const {
    return keeping([](const Factor& factor) { return std::ranges::any_of(factor.names, isStageVariable); });
}

void Grid::apply(std::int64_t index, Settings& settings) const {
    std::int64_t block = size_;
    for (const Factor& factor : factors_) {
        block /= factor.size;
        factor.apply(index / block % factor.size, settings);
    }
}

} // namespace tiltlab
