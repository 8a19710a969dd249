// Starts Qt as Tiltlab needs it.
#pragma once

#include <QApplication>
#include <cstdint>

namespace tiltlab::ui {

class Application : public QApplication {
public:
    enum class Display : std::uint8_t {
        Needed,  ///< throws an InputError where there is none
        IfThere, ///< for pictures, which have OpenGL only with a display
        Unused,  ///< for figures, which must not depend on the screen
    };

    explicit Application(Display display);
    ~Application() override;

private:
    /// Sets what Qt reads as it starts, and returns the count of its arguments.
    static int& prepare(Display display);
};

} // namespace tiltlab::ui
