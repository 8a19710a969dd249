// One agent's settings, checked and numbered: its simplex or points, crossed with its sample and each of its
// sweeps.
#pragma once

#include "core/experiment/search_space.h"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace tiltlab {

class Grid {
public:
    /// Checks every name and value of the agent against `parameters`. `field` is the agent's, "agent.0".
    Grid(const AgentSetup& agent, const Parameters& parameters, const Origin& origin,
         const std::string& field, std::uint64_t seed);

    std::int64_t size() const { return size_; }
    /// Of its sample or its search. A search's grid has one setting, from the search space, which stands in
    /// for its trials.
    const SearchSpace& space() const { return space_; }
    /// The parameters that it varies.
    const Names& names() const { return names_; }
    /// Writes the values of the setting with this index, from 0. The last sweep changes fastest.
    void apply(std::int64_t index, Settings& settings) const;

    /// The settings of one simplex, list of points or sweep.
    struct Factor {
        std::int64_t size = 0;
        std::function<void(std::int64_t, Settings&)> apply;
    };

private:
    std::vector<Factor> factors_;
    Names names_;
    SearchSpace space_;
    std::int64_t size_ = 1;
};

/// The refusal of an experiment that is too large.
InputError tooManyRuns(const SourceLocation& place);

} // namespace tiltlab
