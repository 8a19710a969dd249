// A least-recently-used cache of what is costly to make, for all threads. What is made must depend on its key
// alone.
#pragma once

#include "core/base/cancellation.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

namespace tiltlab {

/// The capacity of a cache that forgets nothing.
inline constexpr std::size_t unlimitedEntries = SIZE_MAX;

template <class Key, class Made>
class LruCache {
public:
    /// Beyond `capacity` keys, the one that was asked for longest ago is forgotten.
    explicit LruCache(std::size_t capacity) : capacity_(capacity) {}

    /// Of the threads that ask for one key, one calls `make` while the others wait. If that is cancelled, the
    /// next takes over.
    template <class Make>
    std::shared_ptr<const Made> get(const Key& key, const Make& make) const {
        const std::shared_ptr<Entry> entry = entryFor(key);
        const std::scoped_lock turn(entry->mutex);
        if (!entry->made) {
            entry->made = std::shared_ptr<const Made>(new Made(make())); // it need not be movable
        }
        return entry->made;
    }

private:
    struct Entry {
        CancellableMutex mutex;
        std::shared_ptr<const Made> made;
        std::uint64_t lastAsked = 0;
    };

    std::shared_ptr<Entry> entryFor(const Key& key) const {
        const std::scoped_lock turn(mutex_);
        if (entries_.size() >= capacity_ && !entries_.contains(key)) {
            entries_.erase(std::ranges::min_element(entries_, {},
                                                    [](const auto& kept) { return kept.second->lastAsked; }));
        }
        std::shared_ptr<Entry>& entry = entries_[key];
        if (!entry) {
            entry = std::make_shared<Entry>();
        }
        entry->lastAsked = ++asked_;
        return entry;
    }

    std::size_t capacity_;
    mutable std::mutex mutex_;
    mutable std::map<Key, std::shared_ptr<Entry>> entries_;
    mutable std::uint64_t asked_ = 0;
};

} // namespace tiltlab
