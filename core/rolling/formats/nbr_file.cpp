#include "core/rolling/formats/nbr_file.h"

#include "core/base/error.h"
#include "core/rolling/formats/byte_reader.h"

#include <fmt/core.h>

#include <array>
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

double takeNumber(ByteReader& in) {
    const auto number = in.plain<float>();
    if (!(std::abs(number) <= 90)) {
        throw InputError(fmt::format("it is damaged: it has a tilt or an axis of {}", number));
    }
    return number;
}

/// From the camera's right axis, in the game's coordinates, where Y is up.
double takeCamera(ByteReader& in) {
    const std::array right{takeNumber(in), takeNumber(in), takeNumber(in)};
    return std::atan2(-right[2], right[0]) * 180 / std::numbers::pi;
}

/// Returns the coins that the goal asks for.
int skipHeader(ByteReader& in) {
    if (!in.rest().starts_with("\xAFNBR")) {
        throw InputError("this is not a Neverball replay");
    }
    if (const int version = in.plain<std::array<std::int32_t, 6>>()[1]; version != 9) {
        throw InputError(fmt::format("it is a replay of format {}, and Tiltlab reads format 9", version));
    }
    for (int texts = 4; texts > 0;) { // the player, the date, a picture and the level
        texts -= in.plain<char>() == '\0' ? 1 : 0;
    }
    return in.plain<std::array<std::int32_t, 6>>()[1];
}

} // namespace

NbrFile parseNbr(std::string_view bytes) {
    ByteReader in(bytes);
    NbrFile file{.isGoalOpen = skipHeader(in) == 0};
    NbrFile::Step step;
    std::optional<double> axes; // older files lack them, and the view of the update before stands in
    double view = 0;
    bool isSetUp = false;
    while (in.rest().size() >= 3) {
        const auto command = in.plain<Command>();
        const std::size_t size = in.plain<std::uint16_t>();
        if (size > in.rest().size()) {
            break;
        }
        ByteReader payload(in.take(size));
        if (command == Command::TiltAngles) {
            step.forward = takeNumber(payload);
            step.rightward = takeNumber(payload);
        } else if (command == Command::TiltAxes) {
            axes = takeCamera(payload);
        } else if (command == Command::ViewBasis) {
            view = takeCamera(payload);
        } else if (command == Command::UpdatesPerSecond) {
            file.stepsPerSecond = payload.plain<std::int32_t>();
        } else if (command == Command::GoalOpen) {
            file.isGoalOpen = file.isGoalOpen || !isSetUp;
        } else if (command == Command::EndOfUpdate) {
            step.camera = axes.value_or(step.camera);
            if (std::exchange(isSetUp, true)) {
                file.steps.push_back(step);
            }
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
