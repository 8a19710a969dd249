// Shares numbered tasks among threads.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

namespace tiltlab {

using NumberedTask = std::function<bool(std::int64_t)>;

/// For many short rounds of tasks, in which new threads would lose what they keep for themselves. The thread
/// that calls `share` counts as one.
class ThreadPool {
public:
    explicit ThreadPool(int threads);
    ~ThreadPool();

    /// Calls `task` with 0 to count - 1, in about that order, until it returns false. The first exception
    /// stops all threads after their present task, and is thrown here.
    void share(std::int64_t count, const NumberedTask& task);

private:
    struct Shared;

    std::unique_ptr<Shared> shared_;
    std::vector<std::jthread> others_;
};

/// One round, on threads of its own.
void inParallel(int threads, std::int64_t count, const NumberedTask& task);

} // namespace tiltlab
