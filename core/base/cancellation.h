// Cooperative cancellation. Long work calls `cancellationPoint` often, and need not be handed a token.
#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <stop_token>

namespace tiltlab {

/// Thrown at a cancellation point. It unwinds the work, and leaves no half-made entry in any cache.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "the work was cancelled"; }
};

/// While it lives, the cancellation points of this thread obey its token in place of any earlier one.
class CancellationScope {
public:
    explicit CancellationScope(std::stop_token token);
    ~CancellationScope();
    CancellationScope(const CancellationScope&) = delete;
    CancellationScope& operator=(const CancellationScope&) = delete;

private:
    std::stop_token token_;
    const std::stop_token* outer_;
};

/// Whether this thread's work has been asked to stop.
bool isCancelled();

/// Throws Cancelled if this thread's work has been asked to stop. It costs a few nanoseconds.
void cancellationPoint();

/// A mutex for long work. Waiting for it is a cancellation point.
class CancellableMutex {
public:
    void lock();
    void unlock();

private:
    std::mutex mutex_;
    std::condition_variable_any freed_;
    bool held_ = false;
};

} // namespace tiltlab
