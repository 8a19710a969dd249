// The window: it puts the panels in their docks and their actions in its menus.
#pragma once

#include "ui/models/models.h"
#include "ui/panels/file_commands.h"
#include "ui/panels/panel_filler.h"

#include <QMainWindow>

namespace tiltlab::ui {

class Dock;
class ExperimentPanel;
class FigureTabs;
class FilterPanel;
class ManualWindow;
class ReplayPanel;
class RunPanel;
class SummaryPanel;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The models must outlive it.
    explicit MainWindow(Models& models);

    /// As the program's arguments: the first built-in experiment, with these opened over it.
    void start(const QStringList& files = {}, std::optional<std::int64_t> run = {});

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addDocks();
    void addCentre();
    void addStatusBar();
    void addFileMenu();
    void addEditMenu();
    void addFigureMenu();
    void addViewMenu();
    void addHelpMenu();
    void openManual(const QString& link);
    void resetLayout();
    void followStudies();

    Models& models_;
    bool closesAfterExports_ = false;
    FileCommands files_{models_, *this};
    PanelFiller filler_{*this};
    ManualWindow* manual_ = nullptr; ///< until it is first asked for
    ExperimentPanel* experiment_;
    FigureTabs* figures_;
    FilterPanel* filters_;
    ReplayPanel* replay_;
    RunPanel* run_;
    SummaryPanel* summary_;
    QList<Dock*> docks_; ///< experiment, results, replay, run
    QList<QAction*> pageActions_;
    QList<QAction*> needingStudy_;
    QAction* open_ = nullptr;
};

} // namespace tiltlab::ui
