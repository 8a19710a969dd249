// Qt 3D, drawing into a picture instead of a window of its own. So the view is an ordinary widget, files get
// the same pixels as the screen, and a still scene costs nothing.
#pragma once

#include "ui/scene/view_state.h"

#include <QImage>
#include <memory>

namespace tiltlab::ui {

class Qt3DRenderer {
public:
    /// Null without OpenGL 3.3.
    static std::unique_ptr<Qt3DRenderer> create();
    ~Qt3DRenderer();

    /// `pixels` has the shape of the projection's size. Gives a null picture if OpenGL fails.
    QImage render(const ViewState& viewState, const Projection& projection, QSize pixels, qreal pen);

private:
    explicit Qt3DRenderer(std::size_t mostDetailed);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace tiltlab::ui
