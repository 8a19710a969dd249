#include "ui/play/gamepad.h"

#include <SDL2/SDL.h>

#include <algorithm>
#include <cmath>

namespace tiltlab::ui {
namespace {

/// A stick at rest is not quite at zero.
QPointF pastDeadZone(QPointF stick) {
    constexpr double deadZone = 0.15;
    const double length = std::hypot(stick.x(), stick.y());
    return length <= deadZone ? QPointF()
                              : stick / length * std::min((length - deadZone) / (1 - deadZone), 1.0);
}

} // namespace

Gamepad::Gamepad() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // if it fails, SDL counts no gamepads
}

Gamepad::~Gamepad() {
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(instance_));
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

GamepadState Gamepad::read() {
    SDL_GameControllerUpdate();
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    SDL_GameController* pad = SDL_GameControllerFromInstanceID(instance_);
    if (pad != nullptr && SDL_GameControllerGetAttached(pad) == SDL_FALSE) {
        SDL_GameControllerClose(std::exchange(pad, nullptr));
    }
    for (int device = 0; pad == nullptr && device < SDL_NumJoysticks(); ++device) {
        pad = SDL_GameControllerOpen(device);
        instance_ = SDL_JoystickGetDeviceInstanceID(device);
    }
    if (pad == nullptr) {
        return {};
    }
    const auto axis = [pad](SDL_GameControllerAxis which) {
        return SDL_GameControllerGetAxis(pad, which) / double{SDL_JOYSTICK_AXIS_MAX};
    };
    const auto button = [pad](SDL_GameControllerButton which) {
        return SDL_GameControllerGetButton(pad, which) != 0;
    };
    return {pastDeadZone({axis(SDL_CONTROLLER_AXIS_LEFTX), -axis(SDL_CONTROLLER_AXIS_LEFTY)}),
            pastDeadZone({axis(SDL_CONTROLLER_AXIS_RIGHTX), 0}).x(),
            button(SDL_CONTROLLER_BUTTON_A) ? 1
                                            : pastDeadZone({axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT), 0}).x(),
            button(SDL_CONTROLLER_BUTTON_START)};
}

} // namespace tiltlab::ui
