// One agent's settings, checked and numbered: the experiment's sweeps, crossed with its simplex or points,
// its sample and each of its own sweeps.
#pragma once

#include "core/experiment/search_space.h"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace tiltlab {

class Grid {
public:
    enum class Runs : std::uint8_t { Usual, OfTheWinner };

    /// Checks every name and value of the experiment's agent with this index against `parameters`.
    Grid(const Experiment& experiment, std::size_t agent, const Parameters& parameters,
         Runs runs = Runs::Usual);

    Grid withoutSweepsOf(const Names& parameters) const;
    /// With only what varies a stage's variables.
    Grid variants() const;

    std::int64_t size() const { return size_; }
    /// Of its sample or its search. A search's grid has one point of that space, which stands in
    /// for each of its trials.
    const SearchSpace& space() const { return space_; }
    /// The parameters that it varies.
    const Names& names() const { return names_; }
    /// Writes the values of the setting with this index, from 0. The last sweep changes fastest.
    void apply(std::int64_t index, Settings& settings) const;

    /// The settings of one simplex, list of points or sweep.
    struct Factor {
        std::int64_t size = 0;
        std::function<void(std::int64_t, Settings&)> apply;
        Names names;
        bool isAxis = false;
    };

private:
    void cross(Factor factor, const SourceLocation& place);
    Grid keeping(const std::function<bool(const Factor&)>& wanted) const;

    std::vector<Factor> factors_;
    Names names_;
    SearchSpace space_;
    std::int64_t size_ = 1;
};

/// The refusal of an experiment that is too large.
InputError tooManyRuns(const SourceLocation& place);

} // namespace tiltlab
