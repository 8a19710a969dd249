#include "core/sweep/known_runs.h"

#include "core/base/cancellation.h"
#include "core/base/hash.h"
#include "core/study/fit.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {
namespace {

/// The stage's own file may have been renamed.
std::uint64_t hashOfStage(const StageFiles& source) {
    std::uint64_t sum = 0;
    for (const auto& [path, bytes] : source.files) {
        sum += hashText(bytes, hashText(path == source.entry ? suffixOf(path) : path));
    }
    return sum;
}

std::uint64_t hashOfValue(const Value& value, std::uint64_t seed) {
    if (const auto* number = std::get_if<double>(&value)) {
        const double plain = *number + 0.0; // -0 is 0
        return hashBytes(std::as_bytes(std::span(&plain, 1)), seed);
    }
    return hashText(toText(value), seed + value.index());
}

/// Why none of the study's runs can stand for the plan's; empty if some may.
std::string misfitOf(const StudyReader& study, const Plan& plan) {
    const Provenance& old = study.provenance();
    const Provenance now = provenanceOf(plan);
    if (study.schema().imported() || old.world != now.world) {
        return study.schema().imported() ? "its runs were imported" : "it is of another world";
    }
    if (old.simulationVersion != now.simulationVersion || old.engine != now.engine) {
        return fmt::format("it has simulation version {} on {}, and this sweep has {} on {}",
                           old.simulationVersion, old.engine, now.simulationVersion, now.engine);
    }
    if (plan.experiment().tracks && !study.experiment().tracks) {
        return "it keeps no tracks, and this sweep does";
    }
    FileMap files = study.agentFiles();
    for (const std::string& measure : plan.schema().measures) {
        const auto isSame = [&](const std::string& name) {
            return files[name] == plan.agentFiles().at(measure);
        };
        if (std::ranges::none_of(study.schema().measures, isSame)) {
            return fmt::format("its runs were not watched by the measure '{}' as that is now", measure);
        }
    }
    return "";
}

/// Puts a stored run's own values in place of those of its block.
void takeValues(Settings& settings, const RunTable& table, Row row) {
    for (const ColumnData& cells : table.columns()) {
        if (cells.role == Role::Parameter && !std::isnan(cells[row])) {
            settings[cells.name] = cells.value(row);
        }
    }
}

} // namespace

KnownRuns::KnownRuns(const Plan& plan, const std::vector<Path>& studies) {
    if (studies.empty()) {
        return;
    }
    std::map<const Stage*, std::uint64_t> stageHashes;
    for (const LoadedStage& loaded : plan.stages()) {
        stageHashes[loaded.stage.get()] = hashOfStage(*loaded.source);
    }
    for (const Block& block : plan.schema().blocks) {
        const PlannedRun run = plan.run(block.firstRun);
        Inputs& inputs = inputs_.emplace_back(Inputs{
            hashText(run.spec.file ? run.spec.file->text : "",
                     hashText(block.kind, stageHashes.at(run.stage))),
            parametersOf(*run.stage, run.spec), namesOf(resultColumnsOf(*run.stage, run.spec).metrics), run});
        const Names variable = run.stage->variableDefaults();
        for (Parameter& parameter : inputs.parameters) {
            parameter.byDefault = contains(variable, parameter.name) ? Value() : parameter.byDefault;
        }
    }
    for (const Path& path : studies) {
        if (const std::string why = add(plan, std::make_unique<StudyReader>(path)); !why.empty()) {
            warnings_.push_back(located({path.string()}, "no run is reused, since " + why));
        }
    }
}

std::uint64_t KnownRuns::keyOf(const Inputs& inputs, const Settings& settings, std::uint32_t seed) {
    std::uint64_t key = hashOfValue(static_cast<double>(seed), inputs.hash);
    for (const Parameter& parameter : inputs.parameters) {
        key = hashOfValue(parameter.in(settings), key);
    }
    return key;
}

std::uint64_t KnownRuns::keyOf(const Plan& plan, const PlannedRun& run) const {
    return keyOf(inputs_[run.block - plan.schema().blocks.data()], run.spec.settings, run.spec.seed);
}

std::vector<std::pair<const Block*, const KnownRuns::Inputs*>>
KnownRuns::matchingBlocks(const StudyReader& study) const {
    std::map<std::string, std::uint64_t> stageHashes;
    for (const auto& [stage, source] : study.inputs()) {
        stageHashes[stage] = hashOfStage(source);
    }
    FileMap files = study.agentFiles();
    const Names stored = study.schema().namesWith(Role::Metric);
    std::vector<std::pair<const Block*, const Inputs*>> matches;
    for (const Block& block : study.schema().blocks) {
        const auto same = std::ranges::find(
            inputs_, hashText(files[block.file], hashText(block.kind, stageHashes[block.stage])),
            &Inputs::hash);
        if (same != inputs_.end() && std::ranges::all_of(same->metrics, [&](const std::string& name) {
                return contains(stored, name);
            })) {
            matches.emplace_back(&block, &*same);
        }
    }
    return matches;
}

std::string KnownRuns::add(const Plan& plan, std::unique_ptr<StudyReader> study) {
    if (std::string misfit = misfitOf(*study, plan); !misfit.empty()) {
        return misfit;
    }
    const auto matches = matchingBlocks(*study);
    if (matches.empty()) {
        return "it has none of these agents, with their files as they are now, on any of these stages as "
               "they are now";
    }
    if (!study->alteration().empty()) {
        return "it is damaged or was altered";
    }
    const Notebook notebook = study->notebook();
    const std::set<std::int64_t> noted = notebook.runs();
    RunTable table = study->emptyTable();
    bool isTried = false;
    for (const auto& [block, inputs] : matches) {
        study->readBlock(*block, table);
        const ColumnData& seeds = table[column::seed];
        Settings settings = block->values;
        for (Row row = 0; row < table.size(); ++row) {
            cancellationPoint();
            takeValues(settings, table, row);
            const auto seed = static_cast<std::uint32_t>(seeds[row]);
            const std::int64_t run = table.id(row).run;
            // One run tells whether the study comes from a machine that rounds differently.
            if (!std::exchange(isTried, true) &&
                hexText(
                    simulate(*inputs->first.stage,
                             {block->kind, settings, seed, inputs->first.spec.file, {}, study->solution(run)})
                        .hash) != toText(study->row(run).at(column::hash))) {
                return fmt::format("its run {} comes out differently on this machine", run);
            }
            const std::uint64_t key = keyOf(*inputs, settings, seed);
            places_.try_emplace(
                key, Place{static_cast<std::uint32_t>(studies_.size()), static_cast<std::uint32_t>(run)});
            if (noted.contains(run)) {
                notes_[key].add(notebook.ofRun(run, 1));
            }
        }
    }
    std::function<RunRecord(std::int64_t)> read = study->recordReader();
    studies_.push_back({std::move(study), std::move(read)});
    return "";
}

StudyExtras KnownRuns::extras() const {
    const std::scoped_lock turn(reading_);
    StudyExtras all;
    for (const Earlier& earlier : studies_) {
        all.titles.add(earlier.study->titles());
    }
    if (!studies_.empty()) { // figures of different studies may have the same number
        all.figures = studies_.front().study->figures();
        all.notebook.notes = studies_.front().study->notebook().notes;
        std::erase_if(all.notebook.notes, [](const Note& note) { return note.run != 0; });
    }
    return all;
}

std::int64_t KnownRuns::count(const Plan& plan) const {
    std::int64_t known = 0;
    for (std::int64_t number = 1; !empty() && number <= plan.runCount(); ++number) {
        cancellationPoint();
        known += !plan.isSearched(number) && places_.contains(keyOf(plan, plan.run(number))) ? 1 : 0;
    }
    return known;
}

std::optional<RunRecord> KnownRuns::find(const Plan& plan, const PlannedRun& run) const {
    const std::uint64_t key = empty() ? 0 : keyOf(plan, run);
    const auto place = places_.find(key);
    if (place == places_.end()) {
        return std::nullopt;
    }
    std::unique_lock turn(reading_);
    RunRecord record = studies_[place->second.study].read(place->second.run);
    turn.unlock();
    RunResult result{.outcome = toText(record.row.at(column::outcome))};
    const std::string hash = toText(record.row.at(column::hash));
    for (const std::string& metric : inputs_[run.block - plan.schema().blocks.data()].metrics) {
        result.metrics.insert(record.row.extract(metric));
    }
    record.row = plan.row(run, result);
    record.row[column::hash] = hash;
    record.tracks.resize(plan.experiment().tracks ? record.tracks.size() : 0);
    if (const auto note = notes_.find(key); note != notes_.end()) {
        record.notes = note->second.ofRun(1, run.number);
    }
    return record;
}

} // namespace tiltlab
