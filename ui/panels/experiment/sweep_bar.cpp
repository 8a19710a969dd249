#include "ui/panels/experiment/sweep_bar.h"

#include "ui/base/strings.h"
#include "ui/base/theme.h"

#include <QEvent>
#include <QProgressBar>
#include <QVBoxLayout>

namespace tiltlab::ui {

SweepBar::SweepBar(Models& models)
    : models_(models),
      run_(icon("play"), tr("&Run")),
      stop_(icon("stop"), tr("&Stop")),
      progress_(named(new QProgressBar, tr("Progress"))),
      runButton_(pushButton(run_)),
      pauseButton_(pushButton(pause_)),
      stopButton_(pushButton(stop_)) {
    run_.setShortcuts({Qt::CTRL | Qt::Key_R, Qt::Key_F5});
    run_.setStatusTip(tr("Sweep the experiment into a new study"));
    pause_.setShortcut(Qt::Key_F6);
    pause_.setStatusTip(tr("Pause or resume the sweep"));
    stop_.setShortcut(Qt::SHIFT | Qt::Key_F5);
    stop_.setStatusTip(tr("Stop the sweep; its study can be resumed later"));
    Sweeper& sweeper = models.sweeper;
    connect(&run_, &QAction::triggered, this, [&] { sweeper.start(models.document.planner()); });
    connect(&pause_, &QAction::triggered, this,
            [&] { sweeper.setPaused(sweeper.state() == Sweeper::State::Running); });
    connect(&stop_, &QAction::triggered, &sweeper, &Sweeper::stop);

    pauseButton_->installEventFilter(this);
    stopButton_->installEventFilter(this);

    count_->setWordWrap(true);
    progress_->setTextVisible(false);
    progress_->setFixedHeight(8);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 8);
    layout->setSpacing(4);
    addNoise_ = noNoise_->addButton(tr("Add Noise"), [this] {
        ExperimentDocument& document = models_.document;
        document.edit(tr("Add Noise"), [&](Experiment& experiment) {
            for (const auto& [name, value] : document.world().info().perturbation) {
                experiment.fix(name, value, {});
            }
        });
    });
    layout->addWidget(noNoise_);
    layout->addWidget(count_);
    layout->addWidget(detail_);
    layout->addWidget(remarks_);
    layout->addWidget(progress_);
    layout->addLayout(row({runButton_, pauseButton_, stopButton_}));

    connect(&sweeper, &Sweeper::changed, this, &SweepBar::refresh);
    connect(&models.document, &ExperimentDocument::validationChanged, this, &SweepBar::refresh);
    refresh();
}

/// Pause and Stop appear in Run's place, where the second click of a double click would hit them.
bool SweepBar::eventFilter(QObject* /*button*/, QEvent* event) {
    return event->type() == QEvent::MouseButtonDblClick;
}

void SweepBar::refresh() {
    const Validation& validation = models_.document.validation();
    const Progress& progress = models_.sweeper.progress();
    const bool idle = models_.sweeper.state() == Sweeper::State::Idle;
    const bool paused = models_.sweeper.state() == Sweeper::State::Paused;
    run_.setEnabled(idle && validation.runs > 0);
    pause_.setEnabled(!idle);
    pause_.setText(paused ? tr("R&esume") : tr("&Pause"));
    pause_.setIcon(icon(paused ? "play" : "pause"));
    stop_.setEnabled(!idle);
    for (QWidget* widget : std::initializer_list<QWidget*>{progress_, pauseButton_, stopButton_}) {
        widget->setVisible(!idle);
    }
    runButton_->setVisible(idle);
    noNoise_->setMessage(idle && validation.estimate && validation.estimate->repeatsAreCopies
                             ? tr("Nothing is random, so all repeats are the same.")
                             : QString());
    remarks_->setVisible(!progress.remarks.empty());
    remarks_->setText(progress.remarks.empty() ? QString() : sentence(qs(progress.remarks.front())));
    remarks_->setToolTip(plainTip(qs(progress.remarks).join('\n')));

    if (!idle) {
        progress_->setRange(0, static_cast<int>(progress.total));
        progress_->setValue(static_cast<int>(progress.done));
        count_->setText(
            tr("%1 of %2").arg(qs(withThousands(progress.done)), qs(counted(progress.total, "run"))));
        const QString left = progress.secondsLeft
                                 ? tr("About %1 left").arg(qs(durationText(*progress.secondsLeft)))
                                 : tr("Starting…");
        detail_->setText(paused ? tr("Paused") : left);
    } else if (!validation.error.empty()) {
        count_->setText(tr("Not ready to run"));
        detail_->setText(sentence(qs(validation.error)));
    } else {
        describeExperiment();
    }
}

void SweepBar::describeExperiment() {
    const Validation& validation = models_.document.validation();
    const QString runs = qs(counted(validation.runs, "run"));
    count_->setText(validation.known > 0
                        ? tr("%1, of which %2 are known").arg(runs, qs(withThousands(validation.known)))
                        : runs);
    count_->setToolTip(plainTip((QStringList{tr("Runs that the open studies hold are not simulated again.")} +
                                 qs(validation.whyUnknown))
                                    .join('\n')));
    if (!validation.estimate) {
        detail_->setText(tr("Estimating…"));
        return;
    }
    const double fresh = 1 - static_cast<double>(validation.known) / static_cast<double>(validation.runs);
    detail_->setText(tr("About %1, and %2 on disk")
                         .arg(qs(durationText(validation.estimate->seconds * fresh)),
                              qs(sizeText(validation.estimate->bytes))));
    Names remedies;
    for (const auto& [name, value] : models_.document.world().info().perturbation) {
        remedies.push_back(name + " = " + toText(value));
    }
    addNoise_->setVisible(!remedies.empty());
    addNoise_->setToolTip(plainTip(tr("Sets %1 for every agent").arg(qs(listed(remedies)))));
}

} // namespace tiltlab::ui
