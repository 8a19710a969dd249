// Any bytes as a Neverball level must give an InputError, or a stage whose parts can move.
#include "core/rolling/stage/neverball.h"
#include "core/rolling/world/recorder.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace tiltlab;
    try {
        const rolling::StageLayout layout = rolling::readLevel({bytes, size}, "level.sol");
        rolling::sceneOf(layout, true);
        Recording recording;
        rolling::StageState stageState(layout);
        stageState.advance(0.1);
        rolling::MotionIndex(layout, 1, recording).recordMovers(stageState, recording);
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
