// Turns shots into pictures: in 3D where there is OpenGL, and otherwise flat, from above.
#pragma once

#include "ui/scene/solid_renderer.h"

namespace tiltlab::ui {

class Renderer {
public:
    bool isSolid() const { return solid_ != nullptr; }

    /// Has the shaders compiled, which takes some tenths of a second that a first click should not wait for.
    void warmUp();

    /// `scale` is the count of pixels across a thin line.
    QImage render(Shot shot, QSize pixels, qreal scale);

private:
    std::unique_ptr<SolidRenderer> solid_ = SolidRenderer::create();
};

} // namespace tiltlab::ui
