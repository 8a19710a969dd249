#include "core/rolling/world/observations.h"

#include <fmt/core.h>

#include <numeric>

namespace tiltlab::rolling {
namespace {

/// A number, or a vector with a number for each of its axes.
struct Reading {
    const char* name;
    const char* unit;
    const char* help;
    Eigen::Matrix<double, Eigen::Dynamic, 1, Eigen::ColMajor, 3> values;
    double min = -HUGE_VAL;
    double max = HUGE_VAL;
    ValueType type = ValueType::Number;
};

auto readingsOf(const Simulation& simulation) {
    using Scalar = Eigen::Vector<double, 1>;
    const Observation obs = simulation.observe(player);
    const std::vector<Coin>& coins = simulation.assets().layout.coins;
    const double allCoins =
        std::accumulate(coins.begin(), coins.end(), 0.0,
                        [](double sum, const Coin& coin) { return sum + static_cast<double>(coin.value); });
    return std::to_array<Reading>({
        {"position", "m", "The ball's centre", obs.position},
        {"velocity", "m/s", "The ball's velocity", obs.velocity},
        {"spin", "rad/s", "The ball's angular velocity", toVector(simulation.scene().physics().spin())},
        {"tilt", "", "The stick that would hold the present tilt", obs.tilt, -1, 1},
        {"on_ground", "", "1 if something is under the ball", Scalar(obs.onGround ? 1 : 0), 0, 1,
         ValueType::Integer},
        {"ground_normal", "", "The normal of what is under the ball; in the air, straight up",
         obs.groundNormal, -1, 1},
        {"goal", "m", "From the ball to the nearest goal, or to the post that is due; zero without one",
         obs.goal - obs.position},
        {"fuel", "s", "The full thrust that a flyer has left", Scalar(obs.fuel), 0,
         simulation.scene().params().thrustSeconds},
        {"coins", "", "The value of the coins that the ball has collected",
         Scalar(static_cast<double>(obs.ground.stageState.coins())), 0, allCoins, ValueType::Integer},
        {"frame", "", "The frames that have been simulated", Scalar(obs.frame), 0,
         static_cast<double>(simulation.maxFrames()), ValueType::Integer},
    });
}

} // namespace

Parameters declareObservations(const Simulation& simulation) {
    Parameters all;
    for (const Reading& reading : readingsOf(simulation)) {
        for (const char axis : std::string_view("xyz").substr(0, reading.values.size())) {
            all.push_back(
                {.name = reading.values.size() == 1 ? reading.name : fmt::format("{}_{}", reading.name, axis),
                 .type = reading.type,
                 .min = reading.min,
                 .max = reading.max,
                 .unit = reading.unit,
                 .help = reading.help});
        }
    }
    return all;
}

std::vector<double> observationsOf(const Simulation& simulation) {
    std::vector<double> all;
    for (const Reading& reading : readingsOf(simulation)) {
        for (const double value : reading.values) {
            all.push_back(
                std::clamp(value, reading.min, reading.max)); // single precision may round past a bound
        }
    }
    return all;
}

} // namespace tiltlab::rolling
