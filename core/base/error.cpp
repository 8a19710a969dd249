#include "core/base/error.h"

#include <utility>

namespace tiltlab {

std::string located(const SourceLocation& place, const std::string& message) {
    if (place.file.empty()) {
        return message;
    }
    const std::string line = place.line > 0 ? ":" + std::to_string(place.line) : "";
    return place.file + line + ": " + message;
}

InputError::InputError(SourceLocation place, std::string cause)
    : std::runtime_error(located(place, cause)), place_(std::move(place)), cause_(std::move(cause)) {}

} // namespace tiltlab
