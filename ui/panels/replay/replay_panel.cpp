#include "ui/panels/replay/replay_panel.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/panels/replay/replay_export.h"
#include "ui/scene/time_views.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPainter>

namespace tiltlab::ui {

namespace {

/// An entry with an icon shows no tick of its own.
QIcon tickBox(const QColor& colour, bool ticked) {
    QPixmap box(32, 32);
    box.fill(Qt::transparent);
    QPainter painter(&box);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 4));
    painter.setBrush(ticked ? QBrush(colour) : QBrush());
    painter.drawRoundedRect(4, 4, 24, 24, 3, 3);
    if (ticked) {
        painter.setPen(QPen(Qt::white, 4));
        painter.drawPolyline(QPolygon({{8, 16}, {14, 22}, {24, 9}}));
    }
    return box;
}

} // namespace

ReplayPanel::ReplayPanel(ReplayController& replay)
    : controller_(replay),
      playback_(replay.playback()),
      view_(new SceneView(playback_)),
      menu_(new QMenu(tr("&Replay"), this)),
      layers_(new QMenu(tr("La&yers"))) {
    auto* timeline = new Timeline(playback_);
    QWidget* clock = bar({timeline, frame_}, timeline);
    clock->layout()->setContentsMargins(2, 2, 8, 0);
    QBoxLayout* layout = stack({notice_, view_, clock, makeTransport()});
    layout->setStretchFactor(view_, 1);
    setLayout(layout);
    setFocusProxy(view_);

    menu_->addMenu(layers_);
    menu_->addSeparator();
    needingShow_ << layers_->menuAction()
                 << menu_->addAction(icon("export"), tr("&Export Picture or Film…"), this,
                                     [this] { exportReplay(*view_); });

    connect(layers_, &QMenu::aboutToShow, this, &ReplayPanel::listLayers);
    connect(&replay, &ReplayController::leadChanged, this, &ReplayPanel::followLead);
    connect(&playback_, &Playback::frameChanged, this, &ReplayPanel::showFrame);
    connect(&playback_, &Playback::playingChanged, this, [this] {
        play_->setIcon(icon(playback_.playing() ? "pause" : "play"));
        play_->setText(playback_.playing() ? tr("&Pause") : tr("&Play"));
    });
    followLead();
}

QWidget* ReplayPanel::makeTransport() {
    play_ = menu_->addAction(icon("play"), tr("&Play"), Qt::CTRL | Qt::Key_Space, this,
                             [this] { playback_.setPlaying(!playback_.playing()); });
    QAction* back = menu_->addAction(icon("step-back"), tr("Step &Back"), Qt::Key_Comma, this,
                                     [this] { playback_.step(-1); });
    QAction* forward = menu_->addAction(icon("step-forward"), tr("Step &Forward"), Qt::Key_Period, this,
                                        [this] { playback_.step(1); });
    QAction* loop = menu_->addAction(icon("loop"), tr("&Loop"), Qt::CTRL | Qt::Key_L);
    loop->setCheckable(true);
    connect(loop, &QAction::toggled, &playback_, &Playback::setLooping);
    needingShow_ << play_ << back << forward;
    menu_->addSeparator();

    QToolButton* layers = menuButton("layers", tr("Layers"), layers_);
    layers->setToolButtonStyle(Qt::ToolButtonIconOnly);
    connect(&controller_, &ReplayController::leadChanged, layers,
            [this, layers] { layers->setEnabled(playback_.replays() != nullptr); });
    layers->setEnabled(false);
    return bar({actionButton(back), actionButton(play_), actionButton(forward), actionButton(loop),
                makeSpeeds(), nullptr, makeCameras(), layers});
}

QComboBox* ReplayPanel::makeSpeeds() {
    QComboBox* speeds = comboBox(tr("Speed"));
    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0}) {
        speeds->addItem(tr("%1×").arg(speed), speed);
    }
    speeds->setCurrentIndex(speeds->findData(1.0));
    connect(speeds, &QComboBox::currentIndexChanged, this,
            [this, speeds] { playback_.setSpeed(speeds->currentData().toDouble()); });
    const auto shift = [speeds](int by) {
        speeds->setCurrentIndex(std::clamp(speeds->currentIndex() + by, 0, speeds->count() - 1));
    };
    menu_->addAction(tr("&Slower"), Qt::Key_BracketLeft, this, [shift] { shift(-1); });
    menu_->addAction(tr("F&aster"), Qt::Key_BracketRight, this, [shift] { shift(1); });
    menu_->addSeparator();
    return speeds;
}

QComboBox* ReplayPanel::makeCameras() {
    QComboBox* cameras = comboBox(tr("Camera"));
    cameras->addItems({tr("Orbit"), tr("Follow"), tr("Top")}); // in the order of CameraMode
    connect(cameras, &QComboBox::currentIndexChanged, this,
            [this](int index) { view_->setCameraMode(static_cast<CameraMode>(index)); });
    QAction* next = menu_->addAction(tr("Next &Camera"), Qt::CTRL | Qt::Key_K, this, [cameras] {
        cameras->setCurrentIndex((cameras->currentIndex() + 1) % cameras->count());
    });
    if (!view_->renderer().isSolid()) {
        cameras->setCurrentIndex(static_cast<int>(CameraMode::Top));
        cameras->setEnabled(false);
        next->setEnabled(false);
    }
    return cameras;
}

void ReplayPanel::listLayers() {
    layers_->clear();
    for (const Overlay& layer :
         playback_.replays() ? std::span(playback_.replays()->lead().overlays) : std::span<const Overlay>()) {
        const QIcon swatch = tickBox(seriesColour(layer.colour), view_->viewState().shows(layer));
        QAction* action =
            layers_->addAction(swatch, withoutMnemonic(qs(layer.name)), this,
                               [this, name = layer.name](bool shown) { view_->setLayerShown(name, shown); });
        action->setToolTip(plainTip(qs(layer.help)));
        action->setCheckable(true);
        action->setChecked(view_->viewState().shows(layer));
    }
    if (layers_->isEmpty()) {
        layers_->addAction(tr("This run has no layers"))->setEnabled(false);
    }
}

void ReplayPanel::followLead() {
    const bool flat = playback_.replays() && !view_->renderer().isSolid();
    notice_->setMessage((controller_.lead().notice + " " +
                         (flat ? tr("Without OpenGL 3.3, runs are drawn from above.") : QString()))
                            .trimmed());
    for (QAction* action : std::as_const(needingShow_)) {
        action->setEnabled(playback_.replays() != nullptr);
    }
    frame_->setFixedWidth(fontMetrics().horizontalAdvance(tr("%1 / %1").arg(playback_.lastFrame())) + 4);
    frame_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    showFrame();
}

void ReplayPanel::showFrame() {
    frame_->setText(playback_.replays() ? tr("%1 / %2").arg(playback_.frame()).arg(playback_.lastFrame())
                                        : QString());
}

} // namespace tiltlab::ui
