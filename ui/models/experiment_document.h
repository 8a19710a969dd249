// The experiment that is being edited, with its undo stack, and what is known of it after each edit.
#pragma once

#include "core/sweep/estimate.h"
#include "ui/base/job.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <QUndoStack>
#include <map>
#include <optional>

namespace tiltlab::ui {

/// Loaded stages by their files, as the experiment spells them.
using StageCache = std::map<std::string, LoadedStage>;

struct Validation {
    StageCache stages; ///< those that could be loaded
    std::int64_t runs = 0;
    Names warnings;
    std::string error; ///< empty if the experiment can run
    std::string field; ///< where the error is, as in Place
    std::optional<Estimate> estimate;
    std::int64_t known = 0; ///< of the runs, those that the earlier studies hold
    Names whyUnknown;       ///< of earlier studies that give none
    /// With the measures, by their names in the experiment. Of one that has a fault now, the last version
    /// that had none.
    std::map<std::string, std::shared_ptr<const AgentFile>> agentFiles;
};

class ExperimentDocument : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(Experiment&)>;

    explicit ExperimentDocument(Worlds worlds);

    const Experiment& experiment() const { return experiment_; }
    /// Empty until it is saved.
    const Path& file() const { return file_; }
    QUndoStack& undoStack() { return undoStack_; }
    const Validation& validation() const { return validation_; }
    bool checking() const { return checking_.busy(); }

    /// Starts over. `embedded` are stages that came out of a study, and whose files may be gone.
    void reset(Experiment experiment, const Path& file = {}, StageCache embedded = {});
    /// Throws when the file cannot be written.
    void save(const Path& file);

    /// For when a stage's file has changed.
    void reloadStages();
    /// Puts a file that has just been saved in the place of a stage, if the experiment has that.
    void replaceStage(const std::string& stage, const Path& file);
    /// The files of a stage that is built in or came out of a study; null for one on the disk.
    std::shared_ptr<const StageFiles> copyOfStage(const std::string& stage) const;
    /// The studies from which a sweep would take the runs that they hold.
    void setEarlierStudies(std::vector<Path> studies);

    /// A change of shape, after which editors rebuild their widgets.
    void edit(const QString& description, const Change& change);
    /// A change that its widget shows already. Those of one field in a row are undone together.
    void type(const QString& field, const Change& change);

    const Worlds& worlds() const { return worlds_; }
    const World& world() const;
    /// All that this kind of agent takes, each in a group; without a kind, what every agent takes.
    Parameters parameters(const std::string& agent, const std::string& file = {}) const;
    /// All that an agent of the experiment reports, as far as is known.
    std::vector<Column> metrics(const AgentSetup& agent) const;
    /// Plans the experiment as it is now, from the stages' files as they are when it is called, on any
    /// thread.
    std::function<Plan()> planner() const;

signals:
    void reshaped();
    void validationChanged();
    void fileChanged();
    /// A script or a stage was read for the first time, or has been saved with a change.
    void inputsChanged();

private:
    void push(const QString& description, Experiment after, bool typed);
    void watchFiles();

    void apply(const Experiment& experiment, bool shownAlready);
    void check();
    void countKnown();

    Worlds worlds_;
    Experiment experiment_;
    Path file_;
    StageCache embedded_;
    Validation validation_;
    Job checking_;
    Job estimating_;
    std::shared_ptr<const Plan> plan_; ///< null unless the experiment can run
    std::vector<Path> earlier_;
    Job counting_;
    QFileSystemWatcher watcher_;
    QTimer settling_; ///< editors save in several steps
    QUndoStack undoStack_;
};

} // namespace tiltlab::ui
