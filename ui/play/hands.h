// How a person's input becomes a run's actions.
#pragma once

#include "ui/play/live_run.h"
#include "ui/scene/scene_view.h"

namespace tiltlab::ui {

/// It is the strip of controls under the view, and takes the view's events while it has a run.
class Hands : public QWidget {
public:
    /// Sets the camera for a run that is about to begin.
    virtual void aim(const LiveRun& live) = 0;
    /// Null between attempts.
    virtual void hold(LiveRun* live) = 0;
    /// Plays so many seconds on, and returns the frame to show.
    virtual int advance(double seconds) = 0;
    /// Whether the person asks to begin, other than by the window's own button.
    virtual bool wantsToStart() { return false; }
};

} // namespace tiltlab::ui
