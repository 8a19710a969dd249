// Puts runs on the playback: the selected ones, or a trial that belongs to no study.
#pragma once

#include "core/analysis/table.h"
#include "ui/models/workspace.h"
#include "ui/scene/playback.h"

namespace tiltlab::ui {

/// The run that leads the playback.
struct LeadRun {
    std::optional<RunId> id; ///< none for a trial
    std::string stageName;
    LoadedStage stage;
    RunSpec spec;
    Settings values; ///< its outcome, its metrics and, of a stored run, the rest of its row
    QString notice;  ///< what the user must know of what is shown
    std::shared_ptr<const Stage> variant; ///< of a trial's stage
    Table sideBySide;                     ///< of it and its ghosts
};

class ReplayController : public QObject {
    Q_OBJECT

public:
    explicit ReplayController(Workspace& workspace);

    Playback& playback() { return playback_; }
    /// Its stage is null while nothing is shown.
    const LeadRun& lead() const { return lead_; }

    /// Simulates the run, and shows it at its end, with its whole path.
    void tryOut(const std::string& stageName, const LoadedStage& stage, const RunSpec& spec);

signals:
    void leadChanged();

private:
    using Loaded = std::pair<LeadRun, std::shared_ptr<const ReplaySet>>;

    void loadSelection();
    void present(Loaded loaded);

    Workspace& workspace_;
    Playback playback_;
    LeadRun lead_;
    Job loading_{tr("Simulating the run")};
};

} // namespace tiltlab::ui
