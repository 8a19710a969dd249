#include "core/study/replay.h"

#include "core/base/hash.h"
#include "core/experiment/experiment_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {
namespace {

RunSpec specOf(const StudyReader& study, const Block& block, const Settings& row, const LoadedStage& loaded) {
    const SourceLocation place{study.path().string()};
    const Parameter seed{.name = column::seed, .type = ValueType::Integer, .max = UINT32_MAX};
    seed.check(seed.in(row), place);
    RunSpec spec{.agent = block.kind, .seed = static_cast<std::uint32_t>(seed.number(row))};
    agentNamed(*loaded.world, block.kind, place).checkFileName(block.file, place);
    if (!block.file.empty()) {
        spec.file = loaded.world->loadAgentFile(block.kind, block.file, study.agentFiles()[block.file]);
    }
    for (const std::string& name : study.schema().measures) {
        if (auto measure = loaded.world->loadMeasure(name, study.agentFiles()[name])) {
            spec.measures.push_back(std::move(measure));
        }
    }
    const Names variable = loaded.stage->variableDefaults();
    for (const Parameter& parameter : parametersOf(*loaded.stage, spec)) {
        if (contains(variable, parameter.name) && !row.contains(parameter.name) &&
            !block.values.contains(parameter.name)) {
            continue;
        }
        const Value& value = parameter.in(row.contains(parameter.name) ? row : block.values);
        parameter.check(value, place);
        spec.settings[parameter.name] = value;
    }
    return spec;
}

/// Keeps the still scene of `simulated`, and the shapes of its actors, but nothing that happened in it.
Recording fromTracks(const Recording& simulated, const std::vector<Track>& tracks) {
    Recording recording{
        .scene = simulated.scene, .frameSeconds = simulated.frameSeconds, .hasTrail = simulated.hasTrail};
    for (const Track& track : tracks) {
        Motion motion{.shape = {.name = track.name, .purpose = Purpose::Actor, .radius = 0.5F}};
        for (const Motion& known : simulated.motions) {
            if (known.shape.name == track.name) {
                motion.shape = known.shape;
            }
        }
        for (int frame = 0; frame <= track.lastFrame; ++frame) {
            motion.poses.push_back({track.at(frame)});
        }
        recording.motions.push_back(std::move(motion));
        recording.lastFrame = std::max(recording.lastFrame, track.lastFrame);
    }
    return recording;
}

/// Stored numbers keep every bit, but not whether they were booleans.
std::string differenceInRow(const Schema& schema, const Settings& row, const RunResult& result) {
    const Names objectives = schema.objectives();
    for (const Column& declared : schema.columns) {
        if ((declared.role != Role::Outcome && declared.role != Role::Metric) ||
            contains(objectives, declared.name)) {
            continue;
        }
        const auto metric = result.metrics.find(declared.name);
        Value simulated = metric == result.metrics.end() ? Value() : metric->second;
        if (declared.role == Role::Outcome) {
            simulated = result.outcome;
        }
        ColumnData cells(declared);
        const double stored = cells.encode(row.at(declared.name));
        if (const double now = cells.encode(simulated);
            stored != now && !(std::isnan(stored) && std::isnan(now))) {
            const auto shown = [](const Value& value) { return isMissing(value) ? "empty" : toText(value); };
            return fmt::format("its {} is stored as {}, and comes out as {}", declared.name,
                               shown(row.at(declared.name)), shown(simulated));
        }
    }
    return "";
}

bool isSameTrack(const PackedTrack& stored, const Track& simulated) {
    const PackedTrack packed = pack(simulated);
    if (stored.name != packed.name || stored.lastFrame != packed.lastFrame) {
        return false;
    }
    try { // another version of zstd may pack the same points otherwise
        return stored.bytes == packed.bytes || pack(unpack(stored)).bytes == pack(unpack(packed)).bytes;
    } catch (const std::runtime_error&) {
        return false;
    }
}

} // namespace

std::string likelyCauseOfMismatch(const Provenance& study, const LoadedStage& stage) {
    const WorldInfo& world = stage.world->info();
    if (study.simulationVersion != stage.simulationVersion) {
        return fmt::format("the study has simulation version {}, and this Tiltlab has {}",
                           study.simulationVersion, world.simulationVersion);
    }
    if (study.engine != world.engine) {
        return fmt::format("the study was made with {}, and this Tiltlab has {}", study.engine, world.engine);
    }
    return "the study may come from a machine that rounds differently";
}

LoadedStage Replayer::stage(const StudyReader& study, const std::string& name) {
    const std::scoped_lock turn(mutex_);
    if (!stages_.contains(name)) {
        stages_.emplace(name, study.stage(name, worlds_));
    }
    return stages_.at(name);
}

bool Replayer::keepsTracks(const StudyReader& study) {
    const std::scoped_lock turn(mutex_);
    if (!keepsTracks_) {
        keepsTracks_ = study.experiment().tracks;
    }
    return *keepsTracks_;
}

Discrepancy Replayer::compare(const StudyReader& study, std::int64_t run, const Settings& row,
                              const RunResult& result) {
    if (hexText(result.hash) != toText(row.at(column::hash))) {
        return {.inHash = true};
    }
    if (std::string difference = differenceInRow(study.schema(), row, result); !difference.empty()) {
        return {.inResults = std::move(difference)};
    }
    const std::vector<PackedTrack> tracks = study.packedTracks(run);
    const bool same =
        (tracks.empty() && !keepsTracks(study)) || std::ranges::equal(tracks, result.tracks, isSameTrack);
    return {.inResults = same ? "" : "its stored tracks are not those that come out"};
}

Discrepancy Replayer::check(const StudyReader& study, std::int64_t run, bool searchAgain) {
    const Settings row = study.row(run);
    const Block& block = study.schema().blockOf(run);
    const LoadedStage loaded = stage(study, block.stage);
    RunSpec spec = specOf(study, block, row, loaded);
    spec.solution = searchAgain ? "" : study.solution(run);
    return compare(study, run, row, simulate(*loaded.stage, spec));
}

std::optional<Recording> Replayer::fromStore(const StudyReader& study, std::int64_t run) {
    const Block& block = study.schema().blockOf(run);
    const LoadedStage loaded = stage(study, block.stage);
    Recording start;
    loaded.stage->start(specOf(study, block, study.row(run), loaded), &start);
    const std::vector<Track> tracks = study.tracks(run);
    const bool holdsAll =
        start.hasTrail && std::ranges::count(start.scene, Purpose::Pickup, &Shape::purpose) == 0 &&
        std::ranges::equal(start.motions, tracks, [](const Motion& motion, const Track& track) {
            return motion.shape.name == track.name && motion.shape.purpose == Purpose::Actor &&
                   motion.firstFrame == 0;
        });
    const auto endsEarly = [&](const Track& track) { return track.lastFrame != tracks.front().lastFrame; };
    return holdsAll && std::ranges::none_of(tracks, endsEarly) ? std::optional(fromTracks(start, tracks))
                                                               : std::nullopt;
}

Replay Replayer::replay(const StudyReader& study, std::int64_t run) {
    study.requireSimulated();
    Replay replay{.row = study.row(run)};
    const Block& block = study.schema().blockOf(run);
    const LoadedStage loaded = stage(study, block.stage);
    replay.spec = specOf(study, block, replay.row, loaded);
    RunSpec solved = replay.spec;
    solved.solution = study.solution(run);
    const RunResult result = simulate(*loaded.stage, solved, &replay.recording);
    if (const Discrepancy found = compare(study, run, replay.row, result); !found.inHash) {
        replay.mismatch = found.inResults.empty()
                              ? ""
                              : fmt::format("Run {} has the stored hash, but {}. This is the new simulation.",
                                            run, found.inResults);
        replay.remark = result.remark;
        return replay;
    }

    const std::string differs = fmt::format("Run {} comes out differently here: {}.", run,
                                            likelyCauseOfMismatch(study.provenance(), loaded));
    const std::vector<Track> tracks = study.tracks(run);
    if (tracks.empty()) {
        throw std::runtime_error(differs + " The study has no tracks to show instead.");
    }
    const bool hasMovingParts = std::ranges::any_of(replay.recording.motions, [](const Motion& motion) {
        return motion.shape.purpose == Purpose::Ground;
    });
    replay.recording = fromTracks(replay.recording, tracks);
    replay.mismatch =
        differs + (hasMovingParts
                       ? " This is its stored track, without the moving parts, whose places are not stored."
                       : " This is its stored track.");
    return replay;
}

} // namespace tiltlab
