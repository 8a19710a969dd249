// A cache of large things, whose memory is bounded together with that of all other such caches in the
// program.
#pragma once

#include "core/base/lru_cache.h"

#include <memory>
#include <mutex>

namespace tiltlab::rolling {

/// What is kept for later runs, over all stages. Beyond it, the least recently used goes, but never the
/// newest.
inline constexpr std::size_t mostKeptBytes = 300'000'000;

/// Keeps a thing alive while there is room, or until its owner is forgotten.
void keepAlive(const void* owner, std::shared_ptr<const void> thing, std::size_t bytes);
void forgetOwner(const void* owner);

/// What is made must depend on its key alone. Anything that is still in use is found again, whatever the
/// bound.
template <class Key, class Made>
class BoundedCache {
public:
    BoundedCache() = default;
    ~BoundedCache() { forgetOwner(this); }
    BoundedCache(const BoundedCache&) = delete;
    BoundedCache& operator=(const BoundedCache&) = delete;

    /// Of the threads that ask for one key, one calls `make` while the others wait. `bytesOf` measures the
    /// result.
    template <class Make, class Measure>
    std::shared_ptr<const Made> get(const Key& key, const Make& make, const Measure& bytesOf) const {
        const std::shared_ptr<const Entry> entry = entries_.get(key, [] { return Entry(); });
        const std::scoped_lock turn(entry->mutex);
        std::shared_ptr<const Made> made = entry->made.lock();
        if (!made) {
            entry->made = made = std::shared_ptr<const Made>(new Made(make())); // it need not be movable
        }
        keepAlive(this, made, bytesOf(*made));
        return made;
    }

private:
    struct Entry {
        mutable CancellableMutex mutex;
        mutable std::weak_ptr<const Made> made;
    };

    LruCache<Key, Entry> entries_{unlimitedEntries};
};

} // namespace tiltlab::rolling
