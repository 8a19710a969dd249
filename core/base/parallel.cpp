#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace tiltlab {

struct ThreadPool::Shared {
    /// Takes tasks of the present round while there are any. The lock is released meanwhile.
    void work(std::unique_lock<std::mutex>& lock) {
        ++working;
        lock.unlock();
        std::exception_ptr thrown;
        try {
            for (std::int64_t index = next++; index < count && (*task)(index); index = next++) {
            }
        } catch (...) {
            thrown = std::current_exception();
        }
        next = count;
        lock.lock();
        failure = failure ? failure : thrown;
        if (--working == 0) {
            ended.notify_one();
        }
    }

    std::mutex mutex;
    std::condition_variable_any begun;
    std::condition_variable ended;
    const NumberedTask* task = nullptr;
    std::int64_t count = 0;
    std::atomic<std::int64_t> next = 0;
    int working = 0;
    std::exception_ptr failure;
};

ThreadPool::ThreadPool(int threads) : shared_(std::make_unique<Shared>()) {
    for (int others = 1; others < threads; ++others) {
        others_.emplace_back([&shared = *shared_](const std::stop_token& stop) {
            std::unique_lock lock(shared.mutex);
            while (shared.begun.wait(lock, stop, [&] { return shared.next < shared.count; })) {
                shared.work(lock);
            }
        });
    }
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::share(std::int64_t count, const NumberedTask& task) {
    Shared& shared = *shared_;
    std::unique_lock lock(shared.mutex);
    shared.task = &task;
    shared.count = count;
    shared.next = 0;
    shared.begun.notify_all();
    shared.work(lock);
    shared.ended.wait(lock, [&] { return shared.working == 0; });
    if (shared.failure) {
        std::rethrow_exception(std::exchange(shared.failure, nullptr));
    }
}

void inParallel(int threads, std::int64_t count, const NumberedTask& task) {
    ThreadPool(static_cast<int>(std::clamp<std::int64_t>(count, 1, threads))).share(count, task);
}

} // namespace tiltlab
