// Opening and saving: studies, experiments and stages, by dialog, from the recent files or by a drop.
#pragma once

#include "ui/editor/stage/drafts.h"
#include "ui/models/models.h"
#include "ui/panels/play_commands.h"
#include "ui/panels/text_commands.h"

class QMenu;

namespace tiltlab::ui {

class FileCommands : public QObject {
    Q_OBJECT

public:
    /// Dialogs open over `window`.
    FileCommands(Models& models, QWidget& window);

    /// Paths or built-in names. Studies are shown together, with `run` of the first selected.
    void open(const QStringList& files, std::optional<std::int64_t> run = {});
    void askToOpen();
    void askToImport();
    void listRecent(QMenu& menu);
    void listExamples(QMenu& menu);

    /// A built-in stage, a stage file, a mesh or a level. A script opens as text.
    void editStage(const std::string& name);
    void openEditor(StageDraft draft);
    PlayCommands& play() { return play_; }
    void editScript(const std::string& name) { texts_.editScript(name); }

    void editStoredText(const Path& study, const StoredText& text) { texts_.editStored(study, text); }
    void newExperiment();
    void editExperimentOf(const Path& study);
    /// These return false if the user gives up, or the file cannot be written.
    bool saveExperiment();
    bool saveExperimentAs();
    /// Asks what is to become of unsaved edits.
    bool mayDiscardEdits();

    // These need a shown study.
    void saveStudyAs();
    void exportRuns();
    void exportReport();
    void share();
    /// Whether any of those exports is still to be written.
    bool isExporting() const { return exporting_.busy() || reporting_.busy() || sharing_.busy(); }

signals:
    void stagesOpened(const std::vector<tiltlab::StageChoice>& stages);
    void done(const QString& message);

private:
    void importFile(const Path& file);
    void openExperiment(const std::string& name);
    void loadExperimentOf(const Path& study, bool onlyIfUntouched);
    bool saveExperimentTo(const Path& file);

    Models& models_;
    QWidget& window_;
    TextCommands texts_{models_, window_};
    PlayCommands play_{models_, window_};
    Job loading_;
    Job exporting_{tr("Exporting runs")};
    Job reporting_{tr("Making the report")};
    Job sharing_{tr("Making the page")};
};

} // namespace tiltlab::ui
