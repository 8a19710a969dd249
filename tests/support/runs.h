// Single runs, on built-in stages and on made-up ones.
#pragma once

#include "core/experiment/library.h"

namespace tiltlab::test {

/// Messages call the file s.toml.
LoadedStage stageOf(const std::string& text, FileMap beside = {});

/// A [[body]] of a stage file.
std::string boxAt(std::array<double, 3> position, std::array<double, 3> size, const std::string& more = "");

struct Played {
    RunResult result;
    Recording recording;
    Settings metrics;

    double number(const std::string& metric) const { return std::get<double>(metrics.at(metric)); }
    /// Of the first motion, or of the first with this name.
    Point at(int frame, const std::string& name = "") const;
    Point end() const { return at(recording.lastFrame); }
    /// That of the first event that begins so, or -1.
    int frameOf(const std::string& event) const;
    /// All that it has been in, each once.
    Names states() const;
};

Played play(const LoadedStage& loaded, const RunSpec& spec);

/// The results of the seeds from 1 on, without recordings.
std::vector<Played> playSeeds(const LoadedStage& loaded, RunSpec spec, int seeds);
int successesOf(const std::vector<Played>& runs, const std::string& outcome = "goal");

} // namespace tiltlab::test
