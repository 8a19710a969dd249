// What an author chooses about the page that `share` writes.
#pragma once

namespace tiltlab {

struct ShareOptions {
    static constexpr double mostReplayMegabytes = 200;

    bool anonymous = false;
    double replayMegabytes = 6; ///< of the page's own bytes
};

} // namespace tiltlab
