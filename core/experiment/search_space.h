// The settings among which a sample or a search chooses, as a map from the unit cube.
#pragma once

#include "core/base/parameter.h"
#include "core/experiment/experiment.h"

#include <span>

namespace tiltlab {

class SearchSpace {
public:
    static constexpr std::size_t mostDimensions = 100;

    SearchSpace() = default;
    /// Its names and bounds have been checked against `parameters`.
    SearchSpace(const SearchSpec& searchSpec, const Parameters& parameters);

    std::size_t dimensions() const {
        return sides_.size() + lists_.size() + std::max<std::size_t>(weights_.size(), 1) - 1;
    }
    /// How many settings it has; infinity, with any number that need not be whole.
    double size() const;
    /// Points that are uniform in the cube give settings that are uniform, on the simplex too. Values are
    /// rounded to about a millionth of their range, so that they can be read and typed.
    void apply(std::span<const double> point, Settings& settings) const;

    /// The point with this index, from 0, of a random or a Sobol sequence.
    std::vector<double> draw(SearchSpec::Method method, std::uint64_t seed, std::int64_t index) const;

private:
    struct Side {
        std::string name;
        ParameterBounds bounds;
        bool whole = false;
    };

    std::vector<Side> sides_;
    std::map<std::string, std::vector<Value>> lists_;
    Names weights_;
};

} // namespace tiltlab
