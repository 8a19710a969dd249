#include "core/study/replay.h"

#include "core/base/hash.h"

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
    for (const Parameter& parameter : parametersOf(*loaded.stage, spec)) {
        const Value& value = parameter.in(row.contains(parameter.name) ? row : block.values);
        parameter.check(value, place);
        spec.settings[parameter.name] = value;
    }
    return spec;
}

/// Keeps the scene of `simulated` with its moving ground, and the shapes of its actors but nothing that they
/// did.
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
    std::ranges::copy_if(simulated.motions, std::back_inserter(recording.motions),
                         [](const Motion& motion) { return motion.shape.purpose == Purpose::Ground; });
    return recording;
}

} // namespace

std::string likelyCauseOfMismatch(const Provenance& study, const WorldInfo& world) {
    if (study.simulationVersion != world.simulationVersion) {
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

VerifyResult Replayer::check(const StudyReader& study, std::int64_t run) {
    const Settings row = study.row(run);
    const Block& block = study.schema().blockOf(run);
    const LoadedStage loaded = stage(study, block.stage);
    const RunResult result = simulate(*loaded.stage, specOf(study, block, row, loaded));
    if (hexText(result.hash) != toText(row.at(column::hash))) {
        return VerifyResult::OtherHash;
    }
    const auto alike = [](const PackedTrack& stored, const Track& simulated) {
        return stored.name == simulated.name && stored.lastFrame == simulated.lastFrame;
    };
    const std::vector<PackedTrack> tracks = study.packedTracks(run);
    return tracks.empty() || std::ranges::equal(tracks, result.tracks, alike) ? VerifyResult::Same
                                                                              : VerifyResult::OtherTracks;
}

Replay Replayer::replay(const StudyReader& study, std::int64_t run) {
    study.requireSimulated();
    Replay replay{.row = study.row(run)};
    const Block& block = study.schema().blockOf(run);
    const LoadedStage loaded = stage(study, block.stage);
    replay.spec = specOf(study, block, replay.row, loaded);
    if (const RunResult result = simulate(*loaded.stage, replay.spec, &replay.recording);
        hexText(result.hash) == toText(replay.row.at(column::hash))) {
        replay.remark = result.remark;
        return replay;
    }

    const std::string differs = fmt::format("Run {} comes out differently here: {}.", run,
                                            likelyCauseOfMismatch(study.provenance(), loaded.world->info()));
    const std::vector<Track> tracks = study.tracks(run);
    if (tracks.empty()) {
        throw std::runtime_error(differs + " The study has no tracks to show instead.");
    }
    replay.recording = fromTracks(replay.recording, tracks);
    replay.mismatch = differs + " This is its stored track.";
    return replay;
}

} // namespace tiltlab
