// The window in which a person plays a stage of any world, attempt after attempt.
#pragma once

#include "core/sweep/attempts.h"
#include "ui/base/job.h"
#include "ui/play/hands.h"

#include <QElapsedTimer>
#include <QMainWindow>
#include <QTimer>

class QLineEdit;
class QPushButton;

namespace tiltlab::ui {

class Banner;
class TurnHands;

struct PlayRequest {
    Venue venue;
    std::optional<RunReplay> ghost;
    /// For a take-over: the actions with which each attempt begins, and what its player's name ends in.
    std::optional<std::vector<ActionValues>> opening;
    std::string nameSuffix;
};

class PlayWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `newStudy` gives a free path for a study of some name.
    PlayWindow(QWidget& parent, PlayRequest request, const QString& player,
               std::function<Path(const std::string&)> newStudy);
    ~PlayWindow() override;

signals:
    /// It has been closed, and all attempts are in this study.
    void played(const tiltlab::Path& study);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    enum class State : std::uint8_t { Loading, Ready, CountingDown, Playing, Over };

    QWidget* makeSetup(const QString& player);
    /// Starts a run on another thread, and shows it. With `begins`, the attempt then does.
    void prepare(bool begins);
    void present(std::shared_ptr<LiveRun> live);
    void press();
    void tick();
    void finish();
    void setState(State state);
    void paintClock(QPainter& painter) const;

    PlayRequest request_;
    std::function<Path(const std::string&)> newStudy_;
    Playback playback_;
    SceneView* view_ = new SceneView(playback_);
    Hands* hands_ = nullptr;
    TurnHands* turns_ = nullptr; ///< the same, in a game of turns
    QLineEdit* name_ = nullptr;
    QList<QWidget*> setup_; ///< what must be the same in all attempts
    QPushButton* button_ = nullptr;
    Banner* news_;

    State state_ = State::Loading;
    std::shared_ptr<LiveRun> live_;
    double countdown_ = 0; ///< seconds
    int attemptsMade_ = 0;
    std::shared_ptr<Attempts> attempts_;
    Path study_;
    QTimer ticking_;
    QElapsedTimer sinceTick_;
    Job preparing_;
    Job storing_{tr("Storing the attempt")};
};

} // namespace tiltlab::ui
