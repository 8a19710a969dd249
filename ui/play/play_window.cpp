#include "ui/play/play_window.h"

#include "core/world/controls_file.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/play/stick_hands.h"
#include "ui/play/turn_hands.h"

#include <QApplication>
#include <QCloseEvent>
#include <QEventLoop>
#include <QLineEdit>
#include <QPainter>
#include <QPainterPath>
#include <QScreen>

namespace tiltlab::ui {
namespace {

constexpr double countSeconds = 0.6; // for each of 3, 2 and 1

} // namespace

PlayWindow::PlayWindow(QWidget& parent, PlayRequest request, const QString& player,
                       std::function<Path(const std::string&)> newStudy)
    : QMainWindow(&parent), request_(std::move(request)), newStudy_(std::move(newStudy)), news_(new Banner) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("%1 – Play").arg(qs(request_.venue.label)));
    resize((screen()->availableSize() * 0.9).boundedTo({960, 700}));
    view_->setAccessibleName(tr("Game"));
    view_->setAccessibleDescription({});
    view_->setHint(tr("Loading…"));
    view_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    view_->setContextMenuPolicy(Qt::PreventContextMenu);
    view_->keepCamera();
    QBoxLayout* overView = stack({});
    overView->addStretch();
    overView->addWidget(news_);
    view_->setLayout(overView);
    setCentralWidget(new QWidget);
    centralWidget()->setLayout(stack({makeSetup(player), view_}));
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Escape}) {
        connect(addAction({}, key), &QAction::triggered, this, [this, key] {
            if ((key == Qt::Key_Escape) == (state_ == State::Playing || state_ == State::CountingDown)) {
                button_->click();
            }
        });
    }
    connect(view_, &SceneView::painting, this, &PlayWindow::paintClock);
    for (const Job* job : {&preparing_, &storing_}) {
        connect(job, &Job::failed, this, [this](const QString& message) { showError(this, message); });
    }
    connect(&preparing_, &Job::failed, this, [this] { setState(State::Over); });
    ticking_.setTimerType(Qt::PreciseTimer);
    connect(&ticking_, &QTimer::timeout, this, [this] {
        ticking_.stop(); // after an error it stays so
        if (attempt(this, [this] { tick(); })) {
            ticking_.start();
        }
    });
    ticking_.start(8);
    sinceTick_.start();
    prepare(false);
}

PlayWindow::~PlayWindow() {
    delete centralWidget(); // its widgets refer to the playback
}

QWidget* PlayWindow::makeSetup(const QString& player) {
    name_ = named(new QLineEdit(player), tr("Your name"));
    name_->setPlaceholderText(tr("Player"));
    name_->setMaximumWidth(12 * fontMetrics().height());
    setup_ << name_;
    QWidget* strip = bar({plainLabel(tr("Name")), name_});
    auto* line = qobject_cast<QBoxLayout*>(strip->layout());
    Venue& venue = request_.venue;
    for (const Parameter& parameter : venue.stage.stage->parameters(recordedAgentInfo().name)) {
        if (request_.opening || !contains(venue.stage.world->info().chosenForPlay, parameter.name)) {
            continue;
        }
        const QString title = qs(parameter.title.empty() ? parameter.help : parameter.title);
        QComboBox* box = comboBox(title);
        box->addItems(qs(parameter.choices));
        box->setCurrentText(qs(parameter.text(venue.settings)));
        connect(box, &QComboBox::textActivated, this, [this, name = parameter.name](const QString& choice) {
            request_.venue.settings[name] = choice.toStdString();
            prepare(false);
        });
        line->addSpacing(8);
        line->addWidget(plainLabel(title));
        line->addWidget(box);
        setup_ << box;
    }
    button_ = new QPushButton;
    button_->setFocusPolicy(Qt::TabFocus);
    connect(button_, &QPushButton::clicked, this, &PlayWindow::press);
    line->addStretch();
    line->addWidget(button_);
    return strip;
}

void PlayWindow::setState(State state) {
    state_ = state;
    const bool isUnderWay = state == State::CountingDown || state == State::Playing;
    const QString idle = state == State::Over ? tr("Play Again") : tr("Start");
    button_->setText(isUnderWay ? tr("Give Up") : idle);
    button_->setToolTip(isUnderWay ? tr("Esc") : tr("Enter"));
    button_->setEnabled(state != State::Loading);
    if (hands_ != nullptr) {
        hands_->hold(state == State::Playing ? live_.get() : nullptr);
    }
    view_->setFocus();
    view_->update();
}

void PlayWindow::prepare(bool begins) {
    setState(State::Loading);
    const auto start = [venue = request_.venue, opening = request_.opening,
                        made = attemptsMade_](const std::stop_token& /*stop*/) {
        const RunSpec spec =
            venue.specOf(venue.firstRepeat + (opening ? 0 : made), venue.stage.world->info().helper);
        return std::make_shared<LiveRun>(*venue.stage.stage, spec,
                                         opening.value_or(std::vector<ActionValues>()));
    };
    preparing_.start(start, [this, begins](std::shared_ptr<LiveRun> live) {
        present(std::move(live));
        if (begins) {
            press();
        }
    });
}

void PlayWindow::present(std::shared_ptr<LiveRun> live) {
    live_ = std::move(live);
    if (hands_ == nullptr) {
        const Names actors = live_->run().actors();
        turns_ = actors.empty() ? nullptr : new TurnHands(*view_, actors);
        hands_ = turns_ != nullptr ? static_cast<Hands*>(turns_) : new StickHands(*view_);
        centralWidget()->layout()->addWidget(hands_);
    }
    std::vector<RunReplay> runs{{tr("You"), *live_->recording()}};
    if (request_.ghost && turns_ == nullptr) { // a battle that goes otherwise has nothing to race
        runs.push_back(*request_.ghost);
    }
    playback_.setReplays(std::make_shared<ReplaySet>(std::move(runs)));
    view_->showLive(live_->recording(), request_.opening ? live_->recording()->lastFrame : 0);
    hands_->aim(*live_);
    setState(State::Ready);
}

void PlayWindow::press() {
    if (state_ == State::Ready) {
        news_->setMessage({});
        std::ranges::for_each(setup_, [](QWidget* widget) { widget->setEnabled(false); });
        if (turns_ != nullptr) {
            turns_->lockActors();
        }
        countdown_ = 3 * countSeconds;
        setState(turns_ != nullptr ? State::Playing : State::CountingDown);
    } else if (state_ == State::CountingDown) {
        setState(State::Ready);
    } else if (state_ == State::Playing) {
        finish();
    } else if (state_ == State::Over) {
        prepare(true);
    }
}

void PlayWindow::tick() {
    constexpr double longestTick = 0.07; // s; on a slower machine the game slows down
    const double seconds = std::min(static_cast<double>(sinceTick_.nsecsElapsed()) / 1e9, longestTick);
    sinceTick_.restart();
    if (state_ == State::CountingDown) {
        countdown_ -= seconds;
        view_->update();
        if (countdown_ <= 0) {
            setState(State::Playing);
        }
    } else if (state_ == State::Playing &&
               (turns_ != nullptr || isActiveWindow())) { // behind another window it waits
        const int frame = hands_->advance(seconds);
        if (frame != view_->viewState().frame) {
            view_->showLive(live_->recording(), frame);
        }
        if (live_->run().hasEnded() && frame == live_->recording()->lastFrame) {
            finish();
        }
    } else if ((state_ == State::Ready || state_ == State::Over) && hands_ != nullptr &&
               hands_->wantsToStart()) {
        press();
    }
}

/// An attempt that is given up is stored too, or a person's rate would be of the good ones alone.
void PlayWindow::finish() {
    if (!attempts_) {
        const QString typed = name_->text().simplified();
        const Names delegated = turns_ != nullptr ? turns_->delegated() : Names();
        const std::string player =
            (typed.isEmpty() ? name_->placeholderText() : typed).toStdString() + request_.nameSuffix +
            (delegated.empty() ? "" : " with " + request_.venue.stage.world->info().helper);
        study_ = newStudy_(player + " on " + request_.venue.label);
        attempts_ = std::make_shared<Attempts>(request_.venue, player, study_, request_.opening.has_value());
    }
    const auto store = [attempts = attempts_, declared = live_->run().actions(), actions = live_->actions()](
                           const std::stop_token& /*stop*/) { return attempts->add(declared, actions); };
    const Recording& recording = *live_->recording();
    const QString ending = live_->run().hasEnded() ? qs(recording.events.back().text) : tr("Given up");
    const QString time = turns_ != nullptr
                             ? QString()
                             : tr(" after %1 s").arg(recording.lastFrame * recording.frameSeconds, 0, 'f', 2);
    const auto tell = [=, this, number = ++attemptsMade_](const Settings& /*row*/) {
        if (state_ == State::Over) {
            news_->setMessage(
                tr("%1%2. Attempt %3 is stored in %4, which opens when you close this window.")
                    .arg(ending, time, QString::number(number), qs(study_.filename().string())));
        }
    };
    storing_.start(store, tell, Job::Earlier::AllFinish);
    setState(State::Over);
}

void PlayWindow::paintClock(QPainter& painter) const {
    const auto write = [&](const QString& text, int pixels, qreal height) {
        QFont font = this->font();
        font.setBold(true);
        font.setPixelSize(pixels);
        QPainterPath letters;
        letters.addText((view_->width() - QFontMetrics(font).horizontalAdvance(text)) / 2.0, height, font,
                        text);
        painter.strokePath(letters, QPen(view_->viewState().sky(), 2 + pixels / 12.0, Qt::SolidLine,
                                         Qt::RoundCap, Qt::RoundJoin));
        painter.fillPath(letters, view_->viewState().ink());
    };
    if (live_ && turns_ == nullptr) {
        write(tr("%1 s").arg(view_->viewState().frame * live_->recording()->frameSeconds, 0, 'f', 2), 24, 34);
    }
    if (state_ == State::CountingDown) {
        write(QString::number(std::ceil(countdown_ / countSeconds)), 96, view_->height() / 3.0);
    } else if (state_ == State::Ready) {
        write(tr("Press Enter to start"), 26, view_->height() / 3.0);
    }
}

void PlayWindow::closeEvent(QCloseEvent* event) {
    if (state_ == State::Playing) {
        finish();
    }
    while (storing_.busy()) {
        QApplication::processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
    }
    if (std::error_code absent; std::filesystem::exists(study_, absent)) {
        emit played(study_);
    }
    event->accept();
}

} // namespace tiltlab::ui
