// The window's sweep, of which there is one at a time.
#pragma once

#include "core/api/api.h"
#include "ui/models/workspace.h"

#include <thread>

namespace tiltlab::ui {

class Sweeper : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Idle, Starting, Running, Paused };
    using Planner = std::function<Plan()>;

    explicit Sweeper(Workspace& workspace);
    /// Stops the sweep, and waits until all that is finished is stored.
    ~Sweeper() override;

    /// Where new studies go.
    static Path folder();
    /// "three-heuristics.tiltlab" there, or with the first number that makes it new.
    static Path newStudyPath(const std::string& name);
    /// The studies whose sweeps this window began and did not finish.
    static QStringList unfinished();
    static void forget(const QString& study);

    /// Makes a new study and sweeps it, with the runs that the open ones hold. `planner` runs on another
    /// thread.
    void start(Planner planner);
    void resume(const Path& study);
    void setPaused(bool paused);
    void stop();

    State state() const { return state_; }
    const Progress& progress() const { return progress_; }
    bool isSweeping(const OpenStudy& study) const { return state_ != State::Idle && study_ == &study; }

signals:
    /// The state or the progress.
    void changed();
    void resumed(const tiltlab::Path& study);
    void failed(const QString& message);

private:
    struct Prepared {
        Sweep sweep;
        StudyContents contents;
    };

    void prepare(std::function<Prepared()> work);
    void launch(Prepared prepared);
    void run(const Sweep& sweep, SharedWriter& writer, SweepControl& control);
    void end(const QString& problem);
    void setState(State state);

    Workspace& workspace_;
    State state_ = State::Idle;
    Progress progress_;
    QPointer<OpenStudy> study_;
    Job preparing_{tr("Preparing the sweep")};
    std::shared_ptr<SweepControl> control_ = std::make_shared<SweepControl>();
    std::jthread thread_;
};

} // namespace tiltlab::ui
