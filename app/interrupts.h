// Ctrl-C. Only the program takes over signals, never the core.
#pragma once

#include "core/sweep/sweep.h"

#include <thread>

namespace tiltlab::app {

/// From its making on, Ctrl-C or a polite kill cancels the work instead of ending the program. A second one
/// ends it.
class CancelOnInterrupt {
public:
    /// `control` must outlive this.
    explicit CancelOnInterrupt(SweepControl& control);

private:
    std::jthread watcher_;
};

} // namespace tiltlab::app
