#include "core/rolling/navigation/bounded_cache.h"

#include <algorithm>
#include <list>
#include <utility>

namespace tiltlab::rolling {
namespace {

struct KeptThing {
    const void* owner = nullptr;
    std::shared_ptr<const void> thing;
    std::size_t bytes = 0;
};

struct KeptThings {
    std::mutex mutex;
    std::list<KeptThing> newestFirst;
    std::size_t bytes = 0;
};

/// It is never destroyed, since a stage may outlive it otherwise.
KeptThings& keptThings() {
    static auto* const all = new KeptThings;
    return *all;
}

} // namespace

void keepAlive(const void* owner, std::shared_ptr<const void> thing, std::size_t bytes) {
    KeptThings& kept = keptThings();
    std::list<KeptThing>& list = kept.newestFirst;
    std::list<KeptThing> dropped; // these are freed after the lock
    const std::scoped_lock turn(kept.mutex);
    if (const auto known = std::ranges::find(list, thing, &KeptThing::thing); known != list.end()) {
        list.splice(list.begin(), list, known);
        return;
    }
    list.push_front({owner, std::move(thing), bytes});
    for (kept.bytes += bytes; kept.bytes > mostKeptBytes && list.size() > 1;) {
        kept.bytes -= list.back().bytes;
        dropped.splice(dropped.end(), list, std::prev(list.end()));
    }
}

void forgetOwner(const void* owner) {
    KeptThings& kept = keptThings();
    const std::scoped_lock turn(kept.mutex);
    kept.newestFirst.remove_if([&](const KeptThing& own) {
        kept.bytes -= own.owner == owner ? own.bytes : 0;
        return own.owner == owner;
    });
}

} // namespace tiltlab::rolling
