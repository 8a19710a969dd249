// Which runs fall to which shard.
#pragma once

#include "core/experiment/plan.h"
#include "core/study/run_table.h"
#include "core/study/shard.h"

namespace tiltlab {

/// A permutation of 1 to `count` whose every beginning is spread evenly, so that figures fill in coarse
/// first.
class CoarseFirstOrder {
public:
    explicit CoarseFirstOrder(std::int64_t count);

    std::int64_t operator[](std::int64_t index) const { return index * stride_ % count_ + 1; }

private:
    std::int64_t count_;
    std::int64_t stride_;
};

/// The shard's runs that belong to no search, in the order in which it takes them.
std::vector<std::int64_t> gridRunsOf(const Plan& plan, Shard shard);

/// The number of the shard, among `shards`, that has this run of a search. A generation's runs are
/// neighbours.
inline std::int64_t shardOfSearchedRun(std::int64_t run, std::int64_t shards) {
    return (run - 1) % shards + 1;
}

} // namespace tiltlab
