// Shares numbered tasks among threads.
#pragma once

#include <cstdint>
#include <functional>

namespace tiltlab {

/// Calls `task` with 0 to count - 1, in about that order, until it returns false. The first exception stops
/// all threads after their present task, and is thrown here.
void inParallel(int threads, std::int64_t count, const std::function<bool(std::int64_t)>& task);

} // namespace tiltlab
