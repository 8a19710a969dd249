#include "ui/scene/renderer.h"

#include "ui/scene/annotations.h"
#include "ui/scene/flat_painter.h"

#include <QPainter>

namespace tiltlab::ui {

QImage Renderer::render(Shot shot, QSize pixels, qreal scale) {
    QImage picture = solid_ ? solid_->render(shot, Projection(shot, pixels), pixels, scale) : QImage();
    const bool flat = picture.size() != pixels;
    if (flat) {
        solid_.reset();
        shot.camera.mode = CameraMode::Top;
        picture = QImage(pixels, QImage::Format_RGB32);
    }
    picture.convertTo(QImage::Format_RGB32);

    const Projection projection(shot, pixels);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont font = painter.font();
    font.setPixelSize(std::max(1, qRound(11 * scale)));
    painter.setFont(font);
    if (flat) {
        paintFlat(painter, shot, projection, scale);
    }
    paintAnnotations(painter, shot, projection, scale);
    return picture;
}

} // namespace tiltlab::ui
