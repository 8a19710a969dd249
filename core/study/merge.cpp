#include "core/study/merge.h"

#include "core/base/hash.h"
#include "core/study/fit.h"
#include "core/study/study_writer.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {
namespace {

void refuseOther(const StudyReader& study, const StudyReader& first, std::uint64_t firstInputs,
                 const Worlds& worlds) {
    // Written differently, the two may still be one experiment.
    const std::optional<std::string> difference = study.inputsHash() == firstInputs
                                                      ? std::nullopt
                                                      : study.plan(worlds).differenceFrom(first.plan(worlds));
    if (difference) {
        throw InputError({study.path().string()},
                         fmt::format("this is of another experiment than {}: in it, {}",
                                     first.path().string(), *difference));
    }
    requireFit(study, first.provenance(), first.schema(), first.path().string());
}

/// `held` is the number of runs in the fullest file of each shard.
std::string describeMissing(const std::map<std::int64_t, std::int64_t>& held, std::int64_t shards,
                            std::int64_t planned, std::int64_t lacking) {
    std::vector<std::int64_t> absent;
    std::vector<std::int64_t> unfinished;
    for (Shard shard{1, shards}; shard.number <= shards; ++shard.number) {
        const bool given = held.contains(shard.number);
        if ((given ? held.at(shard.number) : 0) < shard.size(planned)) {
            (given ? unfinished : absent).push_back(shard.number);
        }
    }
    Names parts{fmt::format("{} of {} are lacking", withThousands(lacking), counted(planned, "run"))};
    for (const auto& [what, numbers] : {std::pair("missing", absent), std::pair("unfinished", unfinished)}) {
        if (!numbers.empty()) {
            parts.push_back(fmt::format("{}: shard {} of {}", what, rangesText(numbers), shards));
        }
    }
    return joined(parts, "; ");
}

void addExtras(StudyExtras& extras, const StudyReader& study) {
    extras.notebook.add(study.notebook());
    extras.titles.add(study.titles());
    std::ranges::for_each(study.figures(),
                          [&](const std::string& figure) { addOnce(extras.figures, figure); });
}

} // namespace

std::string rangesText(const std::vector<std::int64_t>& numbers) {
    Names parts;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) {
            ++last;
        }
        parts.push_back(last == first ? std::to_string(numbers[first])
                                      : fmt::format("{}-{}", numbers[first], numbers[last]));
    }
    return joined(parts, ",");
}

Merged mergeStudies(const std::vector<Path>& inputs, const Path& output, const Worlds& worlds, bool partial) {
    const StudyReader first(inputs.at(0));
    const std::int64_t planned = first.schema().plannedRuns();
    const std::uint64_t firstInputs = first.inputsHash();
    std::int64_t shards = 0;
    std::map<std::int64_t, std::int64_t> held;
    for (const Path& input : inputs) {
        const StudyReader study(input);
        study.requireSimulated();

        refuseOther(study, first, firstInputs, worlds);
        if (const std::optional<Shard> shard = study.provenance().shard;
            shard && (shards == 0 || shards == shard->of)) {
            shards = shard->of;
            held[shard->number] = std::max(held[shard->number], study.runCount());
        }
    }

    Merged merged;
    std::vector<std::optional<std::uint64_t>> hashes(planned + 1);
    writeStudyLike(first, output, [&](const AddRun& add, StudyExtras& extras) {
        for (const Path& input : inputs) {
            const StudyReader study(input);
            study.forEachRecord([&](std::int64_t run, const RunRecord& record) {
                const std::uint64_t hash = hashText(toText(record.row.at(column::hash)));
                if (!hashes[run]) {
                    hashes[run] = hash;
                    add(record);
                    ++merged.runs;
                } else if (hashes[run] == hash) {
                    ++merged.duplicates;
                } else {
                    throw InputError({input.string()},
                                     fmt::format("run {} has another hash here than in an earlier file; the "
                                                 "two come from machines that round differently",
                                                 run));
                }
            });
            addExtras(extras, study);
        }
        // A shard's part of a search is not known in advance.

        merged.missing = merged.runs < planned
                             ? describeMissing(held, first.schema().hasSearch() ? 0 : shards, planned,
                                               planned - merged.runs)
                             : "";
        if (!merged.missing.empty() && !partial) {
            throw InputError(merged.missing + "; sweep those, or merge what there is with --partial");
        }
    });
    return merged;
}

} // namespace tiltlab
