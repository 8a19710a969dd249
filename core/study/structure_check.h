// Checks a study's pages, and the indexes through which a single run and its tracks are found. The checksum
// covers neither. Both checks take about as long, so this one has a thread and a connection of its own.
#pragma once

#include "core/base/files.h"

#include <future>
#include <stop_token>
#include <thread>

namespace tiltlab {

class StructureCheck {
public:
    /// Begins at once, and gives up when it is destroyed.
    explicit StructureCheck(const Path& study);

    /// Waits for the answer. Throws what SQLite has thrown, as it does once `stop` is requested.
    bool passes(const std::stop_token& stop);

private:
    std::future<bool> answer_;
    std::jthread thread_;
};

} // namespace tiltlab
