#include "ui/models/sweeper.h"

#include "ui/base/strings.h"

#include <QSettings>
#include <QStandardPaths>

namespace tiltlab::ui {
namespace {

const QString unfinishedKey = "unfinishedStudies";

} // namespace

Path Sweeper::newStudyPath(const std::string& name) {
    const std::string stem = fileStem(name);
    std::filesystem::create_directories(Sweeper::folder());
    Path path = Sweeper::folder() / (stem + ".tiltlab");
    for (int number = 2; std::filesystem::exists(path); ++number) {
        path.replace_filename(stem + "-" + std::to_string(number) + ".tiltlab");
    }
    return path;
}

Sweeper::Sweeper(Workspace& workspace) : workspace_(workspace) {
    connect(&preparing_, &Job::failed, this, &Sweeper::end);
}

Sweeper::~Sweeper() {
    control_->cancel();
}

Path Sweeper::folder() {
    return toPath(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)) / "Tiltlab";
}

QStringList Sweeper::unfinished() {
    return QSettings().value(unfinishedKey).toStringList();
}

void Sweeper::forget(const QString& study) {
    QStringList studies = unfinished();
    studies.removeAll(study);
    QSettings().setValue(unfinishedKey, studies);
}

void Sweeper::start(Planner planner) {
    for (const std::unique_ptr<OpenStudy>& study : workspace_.studies()) {
        study->storeNotes(); // so that they come along
    }
    prepare([planner = std::move(planner), earlier = workspace_.simulatedStudies()] {
        Plan plan = planner();
        const Path path = newStudyPath(plan.experiment().name);
        Sweep sweep(std::move(plan), {.study = path, .reuse = earlier});
        sweep.open();
        return Prepared{std::move(sweep), StudyContents::read(path)};
    });
}

void Sweeper::resume(const Path& study) {
    emit resumed(study);
    prepare([study] { return Prepared{Sweep(study), StudyContents::read(study)}; });
}

void Sweeper::prepare(std::function<Prepared()> work) {
    if (state_ == State::Idle) {
        progress_ = {};
        study_.clear();
        control_ = std::make_shared<SweepControl>();
        setState(State::Starting);
        preparing_.start([work = std::move(work)](const std::stop_token& /*stop*/) { return work(); },
                         [this](Prepared prepared) { launch(std::move(prepared)); });
    }
}

void Sweeper::launch(Prepared prepared) {
    progress_ = {prepared.contents.table->size(), prepared.sweep.plan().runCount()};
    study_ = &workspace_.add(std::move(prepared.contents));
    study_->beginWriting();
    const QString path = qs(study_->path().string());
    forget(path);
    QSettings().setValue(unfinishedKey, unfinished() << path);
    thread_ = std::jthread([this, sweep = std::move(prepared.sweep), writer = study_->writer(),
                            control = control_] { run(sweep, *writer, *control); });
    setState(State::Running);
}

void Sweeper::run(const Sweep& sweep, SharedWriter& writer, SweepControl& control) {
    const auto report = [this](const Progress& progress) {
        QMetaObject::invokeMethod(this, [this, progress] {
            progress_ = progress;
            emit changed();
        });
    };
    QString problem;
    try {
        problem = qs(sweep
                         .run(writer.hold(), control,
                              {.threads = availableProcessors(), .background = true, .onProgress = report})
                         .warning);
    } catch (const std::exception& error) {
        problem = qs(error.what());
    }
    writer.release();
    QMetaObject::invokeMethod(this, [this, problem] { end(problem); });
}

void Sweeper::end(const QString& problem) {
    if (!study_.isNull()) {
        study_->endWriting();
        study_->refresh();
        if (progress_.complete()) {
            forget(qs(study_->path().string()));
        }
    }
    setState(State::Idle);
    if (!problem.isEmpty()) {
        emit failed(problem);
    }
}

void Sweeper::setPaused(bool paused) {
    if (state_ == State::Running || state_ == State::Paused) {
        control_->setPaused(paused);
        setState(paused ? State::Paused : State::Running);
    }
}

void Sweeper::stop() {
    control_->cancel();
}

void Sweeper::setState(State state) {
    state_ = state;
    emit changed();
}

} // namespace tiltlab::ui
