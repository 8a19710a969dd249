#include "core/base/cancellation.h"

#include <utility>

namespace tiltlab {
namespace {

thread_local const std::stop_token* currentToken = nullptr;

} // namespace

CancellationScope::CancellationScope(std::stop_token token)
    : token_(std::move(token)), outer_(std::exchange(currentToken, &token_)) {}

CancellationScope::~CancellationScope() {
    currentToken = outer_;
}

bool isCancelled() {
    return currentToken != nullptr && currentToken->stop_requested();
}

void cancellationPoint() {
    if (isCancelled()) {
        throw Cancelled();
    }
}

void CancellableMutex::lock() {
    std::unique_lock turn(mutex_);
    if (!freed_.wait(turn, currentToken != nullptr ? *currentToken : std::stop_token(),
                     [this] { return !held_; })) {
        throw Cancelled();
    }
    held_ = true;
}

void CancellableMutex::unlock() {
    const std::scoped_lock turn(mutex_);
    held_ = false;
    freed_.notify_all();
}

} // namespace tiltlab
