#include "ui/scene/renderer.h"

#include "ui/scene/annotations.h"
#include "ui/scene/flat_painter.h"

#include <QPainter>

namespace tiltlab::ui {

void Renderer::warmUp() {
    const Shape floor{.form = Form::Mesh,
                      .mesh = std::make_shared<Mesh>(1, Triangle{Point{0, 0, 0}, {9, 0, 0}, {0, 9, 0}})};
    const Shape ball{.purpose = Purpose::Actor, .radius = 1};
    std::vector<RunReplay> runs(1);
    runs.front().recording = {.scene = {floor, {.purpose = Purpose::Goal, .radius = 1}},
                              .lastFrame = 1,
                              .motions = {{ball, 0, {{{1, 1, 1}}, {{5, 1, 1}}}}}};
    render({.replays = std::make_shared<ReplaySet>(std::move(runs)), .frame = 1}, {64, 64}, 1);
}

QImage Renderer::render(ViewState viewState, QSize pixels, qreal scale) {
    QImage picture =
        solid_ ? solid_->render(viewState, Projection(viewState, pixels), pixels, scale) : QImage();
    const bool flat = picture.size() != pixels;
    if (flat) {
        solid_.reset();
        viewState.camera.mode = CameraMode::Top;
        picture = QImage(pixels, QImage::Format_RGB32);
    }
    picture.convertTo(QImage::Format_RGB32);

    const Projection projection(viewState, pixels);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont font = painter.font();
    font.setPixelSize(std::max(1, qRound(11 * scale)));
    painter.setFont(font);
    if (flat) {
        paintFlat(painter, viewState, projection, scale);
    }
    constexpr std::size_t mostHiding = 500'000; // triangles; with more, overlays are never faint
    const auto view = std::tuple(viewState.replays, projection.matrix, pixels,
                                 viewState.replays->hasMovingGround() ? viewState.frame : 0);
    if (view != depthsOf_) {
        depths_ =
            viewState.replays->triangles() <= mostHiding ? DepthBuffer(viewState, projection) : DepthBuffer();
        depthsOf_ = view;
    }
    paintAnnotations(painter, viewState, projection, depths_, scale);
    return picture;
}

} // namespace tiltlab::ui
