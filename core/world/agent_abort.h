// How an agent of any world gives up.
#pragma once

#include <stdexcept>
#include <string>

namespace tiltlab {

/// Thrown by an agent that cannot go on. It ends the run with one of the outcomes that its kind declares.
struct AgentAbort : std::runtime_error {
    /// The outcome of a script that fails, or of a file of controls with a row that cannot be played.
    static constexpr const char* error = "error";
    /// The outcome of a file of controls that has no more rows.
    static constexpr const char* outOfControls = "out_of_controls";

    AgentAbort(const char* how, const std::string& why) : std::runtime_error(why), outcome(how) {}

    const char* outcome; ///< a literal
};

} // namespace tiltlab
