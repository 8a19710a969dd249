// The error for bad input. Any other exception is a failure of the machine or of Tiltlab itself.
#pragma once

#include <stdexcept>
#include <string>

namespace tiltlab {

/// Where a piece of input came from.
struct SourceLocation {
    std::string file;  ///< or an option, such as "--set"
    int line = 0;      ///< from 1; 0 when there is none
    std::string field; ///< the key's path, such as "agent.0.sweep.tilt", by which an editor finds the widget
};

/// "file:line: message", without the parts that the place lacks.
std::string located(const SourceLocation& place, const std::string& message);

/// Something that the user can mend. Commands exit with status 2 on it.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& cause) : InputError({}, cause) {}
    InputError(SourceLocation place, std::string cause);

    const SourceLocation& place() const { return place_; }
    const std::string& cause() const { return cause_; }

private:
    SourceLocation place_;
    std::string cause_;
};

} // namespace tiltlab
