// tiltlab read-mesh: the process in which Tiltlab reads a mesh. It is no command for users.
#include "app/command.h"
#include "core/rolling/formats/mesh_process.h"

namespace tiltlab::app {

void addReadMesh(Command program) {
    program.hiddenSubcommand("read-mesh").onRun([] {
        rolling::serveMeshReading();
        return Exit::Success;
    });
}

} // namespace tiltlab::app
