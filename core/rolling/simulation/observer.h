// What a simulation tells of itself as it goes. The recording for replay is made by one such observer.
#pragma once

#include "core/rolling/geometry/vectors.h"

#include <string_view>

namespace tiltlab::rolling {

class Simulation;
struct Control;

/// Is told of all that happens, just after it has. It cannot change the run.
class Observer {
public:
    virtual ~Observer() = default;

    /// An observer that ignores everything, for any number of simulations on any threads.
    static Observer& none() {
        static Observer nobody;
        return nobody;
    }

    /// The controls are set, and the player's `control` has its noise. What follows belongs to the next
    /// frame.
    virtual void steered(const Simulation& /*simulation*/, const Control& /*control*/) {}
    /// A frame is complete. The first call is for frame 0, before any step.
    virtual void frameEnded(const Simulation& /*simulation*/) {}

    /// An event, in words for the user, such as "Takes a jump pad".
    virtual void happened(std::string_view /*event*/) {}
    virtual void coinCollected(std::size_t /*coin*/) {}
    virtual void sizeItemTaken(std::size_t /*item*/) {}
    virtual void ballEntered(std::size_t /*ball*/) {}
    virtual void ballLeft(std::size_t /*ball*/, const Pose& /*pose*/) {}
};

} // namespace tiltlab::rolling
