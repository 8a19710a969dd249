// A shared object that holds the library, as a module of another language would.
#include "core/api/api.h"

/// Sweeps an experiment into a study, and returns the number of its runs.
extern "C" [[gnu::visibility("default")]] std::int64_t
sweepInModule(const char* program, const char* experiment, const char* study) {
    using namespace tiltlab;
    setTiltlabProgram(program);
    const Sweep sweep(SweepSource{experiment}.plan(), {study});
    SweepControl control;
    return sweep.run(*sweep.open(), control, {.threads = 2}).done;
}
