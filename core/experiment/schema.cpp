#include "core/experiment/schema.h"

#include "core/base/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {

std::int64_t Schema::plannedRuns() const {
    return blocks.empty() ? importedRuns : blocks.back().firstRun + blocks.back().runs - 1;
}

const Block& Schema::blockOf(std::int64_t run) const {
    const auto after = std::ranges::upper_bound(blocks, run, {}, &Block::firstRun);
    if (after == blocks.begin() || run > plannedRuns()) {
        throw InputError(
            fmt::format("there is no run {}; the runs are numbered from 1 to {}", run, plannedRuns()));
    }
    return *std::prev(after);
}

Names Schema::namesWith(Role role) const {
    Names names;
    for (const Column& declared : columns) {
        if (declared.role == role) {
            names.push_back(declared.name);
        }
    }
    return names;
}

Names Schema::objectives() const {
    if (const Column* trial = findNamed(columns, column::trial);
        trial == nullptr || trial->role != Role::Identity) {
        return {};
    }
    if (findNamed(columns, column::objective) != nullptr) {
        return {column::objective};
    }
    Names names = namesWith(Role::Metric);
    std::erase_if(names, [](const std::string& name) { return !name.starts_with(column::objectivePrefix); });
    return names;
}

} // namespace tiltlab
