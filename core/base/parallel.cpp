#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace tiltlab {

void inParallel(int threads, std::int64_t count, const std::function<bool(std::int64_t)>& task) {
    std::atomic<std::int64_t> next = 0;
    const auto work = [&] {
        try {
            for (std::int64_t index = next++; index < count && task(index); index = next++) {
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> others(std::clamp<std::int64_t>(count, 1, threads) - 1);
    std::ranges::generate(others, [&] { return std::async(std::launch::async, work); });
    work();
    std::ranges::for_each(others, &std::future<void>::get);
}

} // namespace tiltlab
