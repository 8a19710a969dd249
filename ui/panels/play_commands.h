// Opens the window in which a person plays, on a stage or on the run that is being replayed.
#pragma once

#include "ui/models/models.h"
#include "ui/play/play_window.h"

namespace tiltlab::ui {

class PlayCommands : public QObject {
    Q_OBJECT

public:
    PlayCommands(Models& models, QWidget& window);

    /// One of the experiment's meets its seeds, its values and its measures.
    void playStage(const StageChoice& stage);
    /// Lets the solver search in a person's place, and shows its run in replay.
    void solveStage(const StageChoice& stage);
    /// `load` runs on another thread.
    void playUnsaved(const std::string& label, const std::function<LoadedStage()>& load);
    /// With the lead as a ghost, and on its seed first.
    void race() { playLead(std::nullopt); }
    /// From the frame that is shown.
    void takeOver() { playLead(models_.replay.playback().frame()); }

private:
    std::function<Venue()> venueOf(const StageChoice& stage) const;
    void playLead(std::optional<int> frame);
    void open(const std::function<PlayRequest()>& prepare);

    Models& models_;
    QWidget& window_;
    Job preparing_{tr("Preparing to play")};
    Job solving_{tr("Searching for a way")};
};

} // namespace tiltlab::ui
