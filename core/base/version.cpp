#include "core/base/version.h"

namespace tiltlab {

std::string programVersion() {
    return TILTLAB_VERSION;
}

} // namespace tiltlab
