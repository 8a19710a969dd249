#include "tests/support/runs.h"

#include "tests/support/samples.h"

#include <fmt/format.h>

#include <algorithm>

namespace tiltlab::test {
namespace {

Played playOne(const LoadedStage& loaded, const RunSpec& spec, bool recorded) {
    Played played;
    played.result = simulate(*loaded.stage, spec, recorded ? &played.recording : nullptr);
    for (const Column& metric : loaded.stage->resultColumns(spec.agent).metrics) {
        played.metrics[metric.name] = played.result.metrics[metric.name];
    }
    return played;
}

} // namespace

LoadedStage stageOf(const std::string& text, FileMap beside) {
    beside["s.toml"] = text;
    return loadStage(StageFiles{"s.toml", beside}, worlds(), "");
}

std::string boxAt(std::array<double, 3> position, std::array<double, 3> size, const std::string& more) {
    return fmt::format("[[body]]\nshape = 'box'\nposition = [{}]\nsize = [{}]\n{}\n",
                       fmt::join(position, ", "), fmt::join(size, ", "), more);
}

Point Played::at(int frame, const std::string& name) const {
    const auto found = std::ranges::find_if(
        recording.motions, [&](const Motion& motion) { return name.empty() || motion.shape.name == name; });
    return recording.motions.at(found - recording.motions.begin()).at(frame).position;
}

int Played::frameOf(const std::string& event) const {
    const auto found =
        std::ranges::find_if(recording.events, [&](const Event& one) { return one.text.starts_with(event); });
    return found == recording.events.end() ? -1 : found->frame;
}

Names Played::states() const {
    Names states;
    for (const StateLine& line : recording.states) {
        std::ranges::for_each(line.changes,
                              [&](const StateLine::Change& change) { addOnce(states, change.state); });
    }
    return states;
}

Played play(const LoadedStage& loaded, const RunSpec& spec) {
    return playOne(loaded, spec, true);
}

std::vector<Played> playSeeds(const LoadedStage& loaded, RunSpec spec, int seeds) {
    std::vector<Played> runs;
    for (spec.seed = 1; std::ssize(runs) < seeds; ++spec.seed) {
        runs.push_back(playOne(loaded, spec, false));
    }
    return runs;
}

int successesOf(const std::vector<Played>& runs, const std::string& outcome) {
    return static_cast<int>(
        std::ranges::count(runs, outcome, [](const Played& run) { return run.result.outcome; }));
}

} // namespace tiltlab::test
