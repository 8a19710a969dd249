#include "ui/panels/main_window.h"

#include "core/study/several_studies.h"
#include "ui/base/manual_window.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/panels/dock.h"
#include "ui/panels/experiment/experiment_panel.h"
#include "ui/panels/experiment/try_panel.h"
#include "ui/panels/figures/figure_tabs.h"
#include "ui/panels/replay/replay_panel.h"
#include "ui/panels/replay/run_panel.h"
#include "ui/panels/resume_banner.h"
#include "ui/panels/runs/filter_panel.h"
#include "ui/panels/runs/runs_panel.h"
#include "ui/panels/runs/studies_panel.h"
#include "ui/panels/runs/summary_panel.h"
#include "ui/panels/welcome_page.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QProgressBar>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTimer>

namespace tiltlab::ui {

MainWindow::MainWindow(Models& models)
    : models_(models),
      experiment_(new ExperimentPanel(models)),
      figures_(new FigureTabs(models.workspace)),
      filters_(new FilterPanel(models.workspace)),
      replay_(new ReplayPanel(models.replay)),
      run_(new RunPanel(models)),
      summary_(new SummaryPanel(models)) {
    setAcceptDrops(true);
    addDocks();
    addFileMenu();
    addEditMenu();
    menuBar()
        ->addMenu(tr("&Sweep"))
        ->addActions(experiment_->sweepBar().sweepActions() << summary_->retestAction());
    addFigureMenu();
    menuBar()->addMenu(replay_->menu());
    replay_->menu()->addActions(run_->runActions());
    addViewMenu();
    addHelpMenu();
    addCentre();
    addStatusBar();

    const auto report = [this](const QString& message) { showError(this, message); };
    connect(&models.workspace, &Workspace::failed, this, report);
    connect(&models.sweeper, &Sweeper::failed, this, report);
    connect(experiment_, &ExperimentPanel::editorWanted, &files_, &FileCommands::editStage);
    connect(experiment_, &ExperimentPanel::playWanted, &files_.play(), &PlayCommands::playStage);
    connect(experiment_, &ExperimentPanel::solveWanted, &files_.play(), &PlayCommands::solveStage);
    connect(run_, &RunPanel::raceWanted, &files_.play(), &PlayCommands::race);
    connect(run_, &RunPanel::takeOverWanted, &files_.play(), &PlayCommands::takeOver);
    connect(experiment_, &ExperimentPanel::scriptEditorWanted, &files_, &FileCommands::editScript);
    connect(&figures_->overview(), &OverviewPage::textWanted, &files_, &FileCommands::editStoredText);
    connect(&files_, &FileCommands::stagesOpened, experiment_, &ExperimentPanel::addStages);
    connect(&models.workspace, &Workspace::snapshotChanged, this, &MainWindow::followStudies);
    connect(&models.document, &ExperimentDocument::fileChanged, this, &MainWindow::followStudies);
    connect(&models.document.undoStack(), &QUndoStack::cleanChanged, this,
            [this](bool clean) { setWindowModified(!clean); });

    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
        constexpr QSize roomy(1680, 980);
        resize(screen()->availableSize().boundedTo(roomy));
        setWindowState(size() == roomy ? Qt::WindowNoState : Qt::WindowMaximized);
    }
    resetLayout();
    restoreState(QSettings().value("layout").toByteArray());
    followStudies();
}

void MainWindow::start(const QStringList& files, std::optional<std::int64_t> run) {
    models_.document.reset(loadExperiment(firstExperiment));
    const Experiment usual = models_.document.experiment();
    files_.open(files, run);
    // Someone who names a stage wants that one, and not three more. A named experiment keeps all of its own.
    Experiment opened = models_.document.experiment();
    if (models_.document.file().empty() && opened.name == usual.name &&
        opened.stages.size() > usual.stages.size()) {
        opened.stages.erase(opened.stages.begin(), opened.stages.begin() + std::ssize(usual.stages));
        opened.description.clear(); // it is of the stages that have gone
        models_.document.reset(opened);
    }
}

void MainWindow::addDocks() {
    docks_ = {new Dock("experiment", tr("Experiment")), new Dock("results", tr("Results")),
              new Dock("replay", tr("Replay")), new Dock("run", tr("This run"))};
    auto* trial = new TryPanel(models_);
    auto* runs = new RunsPanel(models_.workspace);
    auto* studies = new StudiesPanel(models_);
    pageActions_ = {docks_[0]->addPage(tr("Experiment"), experiment_),
                    docks_[0]->addPage(tr("Try it"), trial),
                    docks_[1]->addPage(tr("Runs"), runs),
                    docks_[1]->addPage(tr("Summary"), summary_),
                    docks_[1]->addPage(tr("Filters"), filters_),
                    docks_[1]->addPage(tr("Studies"), studies),
                    docks_[2]->addPage(tr("Replay"), replay_),
                    docks_[3]->addPage(tr("This run"), run_)};
    for (const auto& [panel, link] : std::initializer_list<std::pair<QWidget*, const char*>>{
             {experiment_, "tour.md#a-student-sweeps-tilt-against-damping"},
             {trial, "own-question.md#build-it-in-the-window"},
             {figures_, "figures.md"},
             {&figures_->overview(), "sharing.md"},
             {runs, "formats.md#csv"},
             {summary_, "statistics.md"},
             {filters_, "commands.md#choosing-runs"},
             {studies, "own-question.md#let-the-study-grow"},
             {replay_, "tour.md#a-supervisor-compares-two-runs"},
             {run_, "tour.md#a-supervisor-compares-two-runs"}}) {
        setManualPage(*panel, link);
    }
    for (Dock* dock : std::as_const(docks_)) {
        connect(dock, &Dock::fillingWanted, this, [this, dock] { filler_.toggle(dock); });
    }
    connect(run_, &RunPanel::wanted, this, [this] { docks_[3]->bringUp(run_); });
    connect(studies, &StudiesPanel::experimentWanted, &files_, &FileCommands::editExperimentOf);
    connect(&models_.workspace, &Workspace::listedChanged, this, [this, runs] {
        if (models_.workspace.listed() && docks_[1]->isVisible()) {
            docks_[1]->bringUp(runs);
        }
    });
    connect(summary_, &SummaryPanel::wanted, this, [this] { docks_[1]->bringUp(summary_); });
    connect(run_, &RunPanel::trialWanted, this, [this, trial] {
        docks_[0]->bringUp(trial);
        trial->startFromLead();
    });
}

void MainWindow::resetLayout() {
    filler_.restore();
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    const QList areas{Qt::LeftDockWidgetArea, Qt::BottomDockWidgetArea, Qt::RightDockWidgetArea,
                      Qt::RightDockWidgetArea};
    for (qsizetype i = 0; i < docks_.size(); ++i) {
        docks_[i]->setFloating(false);
        addDockWidget(areas[i], docks_[i]);
        docks_[i]->show();
    }
    resizeDocks({docks_[0], docks_[2]},
                {std::max(19 * fontMetrics().height(), width() / 6), width() * 27 / 100}, Qt::Horizontal);
    resizeDocks({docks_[1], docks_[2], docks_[3]}, {height() * 27 / 100, height() / 2, height() / 2},
                Qt::Vertical);
}

void MainWindow::addCentre() {
    auto* pages = new QStackedWidget;
    pages->addWidget(
        new WelcomePage(models_.document, *experiment_->sweepBar().sweepActions().first(), *open_));
    pages->addWidget(figures_);
    connect(&models_.workspace, &Workspace::snapshotChanged, pages,
            [this, pages] { pages->setCurrentIndex(models_.workspace.snapshot().empty() ? 0 : 1); });
    setCentralWidget(new QWidget);
    centralWidget()->setLayout(stack({new ResumeBanner(models_.sweeper), pages}));
}

void MainWindow::addStatusBar() {
    QLabel* count = plainLabel();
    QToolButton* clear = actionButton(filters_->filterActions().last());
    clear->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    count->setContentsMargins(0, 0, 6, 0);
    statusBar()->setSizeGripEnabled(false);
    auto* progress = named(new QProgressBar, tr("Progress of the sweep"));
    progress->setFixedSize(10 * fontMetrics().height(), fontMetrics().height());
    connect(&models_.sweeper, &Sweeper::changed, this, [this, progress] {
        progress->setRange(0, static_cast<int>(models_.sweeper.progress().total));
        progress->setValue(static_cast<int>(models_.sweeper.progress().done));
        progress->setVisible(models_.sweeper.state() != Sweeper::State::Idle);
    });
    // Work that is over in a moment would only flicker.
    QLabel* busy = named(plainLabel(), tr("Work in progress"));
    auto* settling = new QTimer(this);
    settling->setSingleShot(true);
    settling->setInterval(300);
    connect(&Job::any(), &Job::busyChanged, settling, [settling] {
        if (!settling->isActive()) {
            settling->start();
        }
    });
    connect(settling, &QTimer::timeout, busy, [this, busy] {
        const QStringList activities = Job::activities();
        busy->setText(activities.isEmpty() ? QString() : activities.join("; ") + "…");
        if (closesAfterExports_ && !files_.isExporting()) {
            closesAfterExports_ = false;
            close();
        }
    });
    statusBar()->addPermanentWidget(busy);
    statusBar()->addPermanentWidget(progress);
    progress->hide();
    statusBar()->addPermanentWidget(count);
    statusBar()->addPermanentWidget(clear);
    statusBar()->setMinimumHeight(statusBar()->sizeHint().height());
    clear->hide();
    connect(&models_.workspace, &Workspace::snapshotChanged, this, [this, count, clear] {
        const Snapshot& snapshot = models_.workspace.snapshot();
        const QString all = snapshot.empty() ? QString() : qs(counted(snapshot.table->size(), "run"));
        const bool filtered = !snapshot.empty() && !snapshot.filter.empty();
        count->setText(filtered ? tr("%1 of %2").arg(qs(withThousands(std::ssize(*snapshot.rows))), all)
                                : all);
        clear->setVisible(filtered);
    });
    connect(&files_, &FileCommands::done, this,
            [this](const QString& message) { statusBar()->showMessage(message, 8000); });
}

void MainWindow::followStudies() {
    const std::vector<Path>& studies = models_.workspace.snapshot().paths;
    for (QAction* action : std::as_const(needingStudy_)) {
        action->setEnabled(!studies.empty());
    }
    Names names = studyNames(studies);
    names.push_back(models_.document.file().filename().string());
    std::erase(names, "");
    setWindowTitle(names.empty() ? tr("Tiltlab[*]") : tr("%1[*] – Tiltlab").arg(qs(joined(names))));
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(icon("new"), tr("&New Experiment"), QKeySequence::New, &files_,
                    &FileCommands::newExperiment);
    menu->addAction(icon("edit"), tr("New Sta&ge"), &files_,
                    [this] { files_.openEditor(newRollingStage()); });
    menu->addAction(tr("New &Board"), &files_, [this] { files_.openEditor(newBoard()); });
    open_ =
        menu->addAction(icon("open"), tr("&Open…"), QKeySequence::Open, &files_, &FileCommands::askToOpen);
    open_->setStatusTip(tr("Open a study, an experiment or a stage"));
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { files_.listRecent(*recent); });
    files_.listExamples(*menu->addMenu(tr("Open E&xample")));
    menu->addSeparator();
    menu->addAction(icon("save"), tr("&Save Experiment"), QKeySequence::Save, &files_,
                    &FileCommands::saveExperiment);
    menu->addAction(tr("Save Experiment &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &files_,
                    &FileCommands::saveExperimentAs);
    needingStudy_ << menu->addAction(tr("Save S&tudy As…"), &files_, &FileCommands::saveStudyAs);
    menu->addSeparator();
    menu->addAction(tr("&Import…"), &files_, &FileCommands::askToImport);
    needingStudy_ << menu->addAction(icon("export"), tr("&Export Runs…"), &files_, &FileCommands::exportRuns)
                  << menu->addAction(tr("Export Re&port…"), &files_, &FileCommands::exportReport)
                  << menu->addAction(tr("S&hare…"), &files_, &FileCommands::share);
    menu->addSeparator();
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = models_.document.undoStack().createUndoAction(this, tr("&Undo"));
    QAction* redo = models_.document.undoStack().createRedoAction(this, tr("&Redo"));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    undo->setIcon(icon("undo"));
    redo->setIcon(icon("redo"));
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addAction(icon("add"), tr("&Add Stages…"), experiment_, &ExperimentPanel::openGallery);
    menu->addSeparator();
    needingStudy_ << menu->addAction(icon("filter"), tr("&Filter…"), QKeySequence::Find, pageActions_[4],
                                     &QAction::trigger);
    menu->addActions(filters_->filterActions());
    menu->addSeparator();
    menu->addAction(tr("Your &Name…"), this, [this] { askForSigningName(this); });
}

void MainWindow::addFigureMenu() {
    QMenu* menu = menuBar()->addMenu(tr("Fi&gure"));
    const auto onPage = [this](const std::function<void(FigurePage&)>& act) {
        return [this, act] {
            if (figures_->page() == nullptr) {
                figures_->showFigure(0);
            }
            if (figures_->page() != nullptr) {
                act(*figures_->page());
            }
        };
    };
    needingStudy_ << menu->addMenu(figures_->newFigureMenu())
                  << menu->addAction(icon("copy"), tr("&Duplicate Figure"), this,
                                     onPage([this](FigurePage& page) { figures_->addFigure(page.spec()); }))
                  << menu->addAction(icon("export"), tr("&Export Figure…"), Qt::CTRL | Qt::Key_E, this,
                                     onPage(&FigurePage::openExportDialog))
                  << menu->addAction(icon("remove"), tr("&Close Figure"), Qt::CTRL | Qt::Key_W, this,
                                     [this] { figures_->closeFigure(figures_->currentIndex()); })
                  << menu->addAction(tr("&Go to Figure"), Qt::CTRL | Qt::Key_0, this,
                                     onPage([](FigurePage& page) { page.view().setFocus(); }));
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    for (int number = 1; QAction * action : std::as_const(pageActions_)) {
        action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(number++)));
        menu->addAction(action);
    }
    menu->addSeparator();
    menu->addAction(icon("fill"), tr("&Fill the Window"), Qt::Key_F11, this,
                    [this] {
                        QWidget* focused = focusWidget();
                        filler_.toggle(focused);
                        if (focused != nullptr) {
                            focused->setFocus();
                        }
                    })
        ->setStatusTip(tr("The panel that was last clicked fills the window, or all return"));
    QMenu* themes = menu->addMenu(tr("&Theme"));
    auto* group = new QActionGroup(this);
    for (int index = 0;
         const QString& name : {tr("&System"), tr("&Light"), tr("&Dark")}) { // in the order of Theme
        QAction* action = group->addAction(themes->addAction(name, this, [index] {
            QSettings().setValue("theme", index);
            applyTheme(static_cast<Theme>(index));
        }));
        action->setCheckable(true);
        if (index++ == QSettings().value("theme").toInt()) {
            action->trigger();
        }
    }
    menu->addAction(tr("&Reset Layout"), this, &MainWindow::resetLayout);
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("Help on This &Panel"), QKeySequence::HelpContents, this,
                    [this] { openManual(manualPageOf(focusWidget())); });
    menu->addAction(tr("&Manual"), this, [this] { openManual("tour.md"); });
    menu->addAction(tr("Mouse and &Keys"), this, [this] { openManual("tour.md#mouse-and-keys"); });
    menu->addAction(tr("&About Tiltlab"), this, [this] {
        QMessageBox::about(
            this, tr("About Tiltlab"),
            tr("<p><b>Tiltlab %1</b></p><p>A workbench for experiments on game agents.</p>"
               "<p>Free software under the GNU GPL, version 3 or later, with no warranty.</p>"
               "<p>New studies are kept in %2.</p>")
                .arg(QApplication::applicationVersion(), qs(Sweeper::folder().string()).toHtmlEscaped()));
    });
}

void MainWindow::openManual(const QString& link) {
    manual_ = manual_ != nullptr ? manual_ : new ManualWindow(this);
    manual_->open(link);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (files_.isExporting()) {
        closesAfterExports_ = true;
        statusBar()->showMessage(tr("Tiltlab quits as soon as its exports are written"));
        event->ignore();
        return;
    }
    std::ranges::for_each(findChildren<NoteList*>(), &NoteList::finishNote);
    const bool mayStop = models_.sweeper.state() == Sweeper::State::Idle ||
                         confirms(this, tr("Stop the sweep and quit? Its finished runs are kept, and it can "
                                           "be resumed at the next start."));
    const auto mayGo = [this](const std::unique_ptr<OpenStudy>& study) { return mayClose(*study, this); };
    const auto closed = [](QMainWindow* editor) { return editor->close(); };
    event->setAccepted(mayStop && std::ranges::all_of(models_.workspace.studies(), mayGo) &&
                       std::ranges::all_of(findChildren<QMainWindow*>(), closed) && files_.mayDiscardEdits());
    if (event->isAccepted()) {
        filler_.restore();
        QSettings().setValue("geometry", saveGeometry());
        QSettings().setValue("layout", saveState());
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    QStringList files;
    for (const QUrl& url : event->mimeData()->urls()) {
        files.append(url.toLocalFile());
    }
    files.removeAll({});
    // Opening may ask a question, for which the program that the files came from should not wait.
    QMetaObject::invokeMethod(this, [this, files] { files_.open(files); }, Qt::QueuedConnection);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    // As a shortcut, Space would be taken from buttons and check boxes.
    if (event->key() == Qt::Key_Space) {
        replay_->togglePlaying();
    } else {
        QMainWindow::keyPressEvent(event);
    }
}

} // namespace tiltlab::ui
