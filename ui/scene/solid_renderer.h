// Qt 3D, drawing into a picture instead of a window of its own. So the view is an ordinary widget, files get
// the same pixels as the screen, and a still scene costs nothing.
#pragma once

#include "ui/scene/shot.h"

#include <QImage>
#include <memory>

namespace tiltlab::ui {

class SolidRenderer {
public:
    /// Null without OpenGL 3.3.
    static std::unique_ptr<SolidRenderer> create();
    ~SolidRenderer();

    /// `pixels` has the shape of the projection's size. Gives a null picture if OpenGL fails.
    QImage render(const Shot& shot, const Projection& projection, QSize pixels, qreal pen);

private:
    SolidRenderer();

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace tiltlab::ui
