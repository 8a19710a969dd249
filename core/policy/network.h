// A trained feed-forward network, with the normalisation of its input.
#pragma once

#include "core/base/text.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tiltlab {

/// As PyTorch has them by default.
enum class Activation : std::uint8_t { Identity, Tanh, Relu, LeakyRelu, Elu, Silu, Sigmoid };

/// In the order of Activation.
const Names& activationNames();

struct Network {
    struct Layer {
        std::vector<float> weights; ///< a row for each output
        std::vector<float> biases;
        Activation activation = Activation::Identity;

        std::size_t inputs() const { return weights.size() / biases.size(); }
    };

    /// An input has its mean taken off, is divided by its deviation, and is kept within `clip` of zero.
    struct Normalisation {
        std::vector<double> mean; ///< empty for none
        std::vector<double> deviation;
        double clip = 0;
    };

    Normalisation normalisation;
    std::vector<Layer> layers;

    std::size_t inputs() const { return layers.front().inputs(); }
    std::size_t outputs() const { return layers.back().biases.size(); }
    /// It sums in double precision and rounds each layer to single, which hides the last bit of another
    /// machine's tanh.
    std::vector<double> evaluate(std::span<const float> input) const;
};

} // namespace tiltlab
