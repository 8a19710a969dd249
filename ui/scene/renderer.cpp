#include "ui/scene/renderer.h"

#include "ui/scene/annotations.h"
#include "ui/scene/flat_painter.h"

#include <QPainter>

namespace tiltlab::ui {

void Renderer::warmUp() {
    const Shape floor{.form = Form::Mesh,
                      .mesh = std::make_shared<Mesh>(1, Triangle{Point{0, 0, 0}, {9, 0, 0}, {0, 9, 0}})};
    const Shape ball{.purpose = Purpose::Actor, .radius = 1};
    std::vector<Take> takes(1);
    takes.front().recording = {.scene = {floor, {.purpose = Purpose::Goal, .radius = 1}},
                               .lastFrame = 1,
                               .motions = {{ball, 0, {{{1, 1, 1}}, {{5, 1, 1}}}}}};
    render({.show = std::make_shared<Show>(std::move(takes)), .frame = 1}, {64, 64}, 1);
}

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
