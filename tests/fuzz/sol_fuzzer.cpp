// Any bytes as a Neverball level must give an InputError, or a stage whose parts can move.
#include "core/rolling/machinery.h"
#include "core/rolling/stage/neverball.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace tiltlab;
    try {
        const rolling::StageLayout layout = rolling::readLevel({bytes, size}, "level.sol");
        rolling::sceneOf(layout, true);
        Recording recording;
        rolling::Machinery machinery(layout, &recording);
        machinery.advance(0.1);
        machinery.record();
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
