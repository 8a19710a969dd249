// The first gamepad that is plugged in, through SDL. It may come and go at any time.
#pragma once

#include <QPointF>

namespace tiltlab::ui {

struct GamepadState {
    QPointF stick;   ///< the left one, up to 1 long; up is positive
    double turn = 0; ///< the right one, sideways
    double lift = 0; ///< the lower face button, or the right trigger
    bool starts = false;
};

class Gamepad {
public:
    Gamepad();
    ~Gamepad();
    Gamepad(const Gamepad&) = delete;
    Gamepad& operator=(const Gamepad&) = delete;

    /// At rest if there is none.
    GamepadState read();

private:
    int instance_ = -1; ///< SDL's number for the open one
};

} // namespace tiltlab::ui
