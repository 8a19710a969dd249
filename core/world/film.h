// Which part of a recording a film shows, and what is written on it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tiltlab {

struct Film {
    static constexpr double slowest = 0.05;
    static constexpr double fastest = 32;

    std::optional<std::int64_t> firstFrame;
    std::optional<std::int64_t> lastFrame;
    double speed = 1;
    std::string title; ///< it and the clock go on a still picture too
    bool clock = false;
};

} // namespace tiltlab
