// Turns a view's state into pictures: in 3D where there is OpenGL, and otherwise flat, from above.
#pragma once

#include "ui/scene/depth_buffer.h"
#include "ui/scene/qt3d_renderer.h"

namespace tiltlab::ui {

class Renderer {
public:
    bool isSolid() const { return solid_ != nullptr; }

    /// Has the shaders compiled, which takes some tenths of a second that a first click should not wait for.
    void warmUp();

    /// `scale` is the count of pixels across a thin line.
    QImage render(ViewState viewState, QSize pixels, qreal scale);

private:
    std::unique_ptr<Qt3DRenderer> solid_ = Qt3DRenderer::create();
    DepthBuffer depths_;
    std::tuple<std::shared_ptr<const ReplaySet>, QMatrix4x4, QSize, int> depthsOf_; ///< all that decides them
};

} // namespace tiltlab::ui
