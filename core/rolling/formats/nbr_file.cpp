#include "core/rolling/formats/nbr_file.h"

#include "core/base/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <utility>

namespace tiltlab::rolling {
namespace {

enum class Command : std::uint8_t {
    EndOfUpdate = 1,
    TiltAngles = 5,
    GoalOpen = 14,
    UpdatesPerSecond = 18,
    ViewBasis = 27,
    TiltAxes = 32,
};

template <class Plain>
Plain take(std::string_view& rest) {
    std::array<char, sizeof(Plain)> bytes{};
    if (rest.size() < bytes.size()) {
        throw InputError("it is cut short");
    }
    rest.remove_prefix(rest.copy(bytes.data(), bytes.size()));
    return std::bit_cast<Plain>(bytes);
}

double takeNumber(std::string_view& rest) {
    const auto number = take<float>(rest);
    if (!(std::abs(number) <= 90)) {
        throw InputError(fmt::format("it is damaged: it has a tilt or an axis of {}", number));
    }
    return number;
}

/// From the camera's right axis, in the game's coordinates, where Y is up.
double takeCamera(std::string_view& rest) {
    const std::array right{takeNumber(rest), takeNumber(rest), takeNumber(rest)};
    return std::atan2(-right[2], right[0]) * 180 / std::numbers::pi;
}

/// Returns the coins that the goal asks for.
int skipHeader(std::string_view& rest) {
    if (!rest.starts_with("\xAFNBR")) {
        throw InputError("this is not a Neverball replay");
    }
    if (const int version = take<std::array<std::int32_t, 6>>(rest)[1]; version != 9) {
        throw InputError(fmt::format("it is a replay of format {}, and Tiltlab reads format 9", version));
    }
    for (int texts = 4; texts > 0;) { // the player, the date, a picture and the level
        texts -= take<char>(rest) == '\0' ? 1 : 0;
    }
    return take<std::array<std::int32_t, 6>>(rest)[1];
}

} // namespace

NbrFile parseNbr(std::string_view bytes) {
    NbrFile file{.isGoalOpen = skipHeader(bytes) == 0};
    NbrFile::Step step;
    std::optional<double> axes; // older files lack them, and the view of the update before stands in
    double view = 0;
    bool isSetUp = false;
    while (bytes.size() >= 3) {
        const auto command = take<Command>(bytes);
        const std::size_t size = take<std::uint16_t>(bytes);
        if (size > bytes.size()) {
            break;
        }
        std::string_view payload = std::exchange(bytes, bytes.substr(size)).substr(0, size);
        if (command == Command::TiltAngles) {
            step.forward = takeNumber(payload);
            step.rightward = takeNumber(payload);
        } else if (command == Command::TiltAxes) {
            axes = takeCamera(payload);
        } else if (command == Command::ViewBasis) {
            view = takeCamera(payload);
        } else if (command == Command::UpdatesPerSecond) {
            file.stepsPerSecond = take<std::int32_t>(payload);
        } else if (command == Command::GoalOpen) {
            file.isGoalOpen = file.isGoalOpen || !isSetUp;
        } else if (command == Command::EndOfUpdate) {
            step.camera = axes.value_or(step.camera);
            file.steps.insert(file.steps.end(), std::exchange(isSetUp, true) ? 1 : 0, step);
            step.camera = view;
        }
    }
    if (file.steps.empty() || file.stepsPerSecond < 10 || file.stepsPerSecond > 10'000) {
        throw InputError(file.steps.empty()
                             ? "it has no step"
                             : "it is damaged: it has no rate of steps from 10 to 10,000 a second");
    }
    return file;
}

} // namespace tiltlab::rolling
