// Neverball's replays, of format 9. They hold states, among them the tilt and the camera of every step.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tiltlab::rolling {

struct NbrFile {
    struct Step {
        double rightward = 0; ///< degrees of lean, which have had their lag
        double forward = 0;
        double camera = 0; ///< degrees counter-clockwise from looking along +y
    };

    int stepsPerSecond = 0;
    bool isGoalOpen = false; ///< from the start
    std::vector<Step> steps;
};

/// A last command that is cut short is left out, as the game does.
NbrFile parseNbr(std::string_view bytes);

} // namespace tiltlab::rolling
