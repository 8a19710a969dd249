#include "core/policy/network.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>

namespace tiltlab {
namespace {

double activate(Activation activation, double sum) {
    constexpr double leak = 0.01;
    switch (activation) {
    case Activation::Tanh:
        return std::tanh(sum);
    case Activation::Relu:
        return std::max(sum, 0.0);
    case Activation::LeakyRelu:
        return std::max(sum, leak * sum);
    case Activation::Elu:
        return sum > 0 ? sum : std::expm1(sum);
    case Activation::Silu:
        return sum / (1 + std::exp(-sum));
    case Activation::Sigmoid:
        return 1 / (1 + std::exp(-sum));
    case Activation::Identity:
        break;
    }
    return sum;
}

} // namespace

const Names& activationNames() {
    static const Names names{"identity", "tanh", "relu", "leaky_relu", "elu", "silu", "sigmoid"};
    return names;
}

std::vector<double> Network::evaluate(std::span<const float> input) const {
    using Weights = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    Eigen::VectorXd values = Eigen::VectorXf::Map(input.data(), std::ssize(input)).cast<double>();
    const auto& [mean, deviation, clip] = normalisation;
    for (Eigen::Index i = 0; i < std::ssize(mean); ++i) {
        values[i] = static_cast<float>(std::clamp((values[i] - mean[i]) / deviation[i], -clip, clip));
    }
    for (const Layer& layer : layers) {
        const Eigen::Map<const Weights> weights(layer.weights.data(), std::ssize(layer.biases),
                                                values.size());
        const Eigen::VectorXd sums = weights.cast<double>().lazyProduct(values) +
                                     Eigen::VectorXf::Map(layer.biases.data(), weights.rows()).cast<double>();
        values = sums.unaryExpr(
            [&](double sum) -> double { return static_cast<float>(activate(layer.activation, sum)); });
    }
    return {values.begin(), values.end()};
}

} // namespace tiltlab
