// Usage: speed_benchmark [PYTHON study_panda3d.py]
// The weight study's speed beside other ways to run it, in interleaved rounds; and how it scales.
#include "core/base/hash.h"
#include "tests/benchmarks/measure.h"
#include "tests/benchmarks/plain_loop.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

#include <QCoreApplication>
#include <iostream>
#include <sstream>

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const Names stageNames{"plains", "diamond", "slopes"};
constexpr int rounds = 5;

/// The frames a second of each round.
class Contender {
public:
    void add(double frames, double seconds) { speeds_.push_back(frames / seconds); }

    void print(const std::string& name) const {
        fmt::print("{:46}{:9.0f} frames a second\n", name, medianOf(speeds_));
    }

    void printAgainst(const Contender& other, const std::string& what) const {
        std::vector<double> ratios;
        std::ranges::transform(speeds_, other.speeds_, std::back_inserter(ratios), std::divides());
        fmt::print("{:46}{:9.2f} ×   rounds: {:.2f}\n", what, medianOf(ratios), fmt::join(ratios, ", "));
        std::fflush(stdout);
    }

private:
    std::vector<double> speeds_;
};

/// Times the whole command, with its file written. Returns a hash of all its runs' hashes.
std::string sweep(Contender& contender, const Folder& folder, const Names& options) {
    const std::string study = folder / "s.tiltlab";
    Names arguments{"sweep", folder / "e.toml", "-o", study, "--force"};
    std::ranges::copy(options, std::back_inserter(arguments));
    const double seconds = secondsFor([&] { outputOf(arguments); });
    double frames = 0;
    std::uint64_t hash = 0;
    for (const Record& run : recordsOf(outputOf({"export", study}))) {
        frames += std::stod(run.at("frames")) - (run.at("outcome") == "timeout" ? 1 : 0);
        hash = hashText(run.at("hash"), hash);
    }
    contender.add(frames, seconds);
    return hexText(hash);
}

void loop(Contender& contender, int steps, Steering steering) {
    double frames = 0;
    double seconds = 0;
    for (const std::string& name : stageNames) {
        const Geometry stage = loadStage(name, worlds()).stage->geometry();
        seconds += secondsFor([&] { frames += runPlainLoop(stage, steps, steering); });
    }
    contender.add(frames, seconds);
}

/// Its time is its loop's alone, as it prints it.
void runPanda(Contender& contender, const std::string& python, const std::string& script) {
    double frames = 0;
    double seconds = 0;
    for (const std::string& name : stageNames) {
        const Ran ran = execute(python, {script, sourceFile("stages/" + name + ".toml"), "--step", "0.2"}, {},
                                std::filesystem::current_path());
        std::istringstream last(ran.err.substr(ran.err.rfind('\n', ran.err.size() - 2) + 1));
        double ownFrames = 0;
        double ownSeconds = 0;
        if (std::string word; !(last >> ownFrames >> word >> word >> ownSeconds)) { // "N frames in X s"
            throw std::runtime_error("the Panda3D program did not run: " + ran.err);
        }
        frames += ownFrames;
        seconds += ownSeconds;
    }
    contender.add(frames, seconds);
}

void compareSpeeds(const Folder& folder, const Names& pandaCommand) {
    Contender tiltlab;
    Contender smooth;

    Contender plain;
    Contender bare;
    Contender panda;
    std::string hash;
    for (int round = 0; round < rounds; ++round) {
        loop(bare, 5, Steering::None);
        loop(plain, 10, Steering::ByRays);
        if (!pandaCommand.empty()) {
            runPanda(panda, pandaCommand.at(0), pandaCommand.at(1));
        }
        hash = sweep(tiltlab, folder, {"--threads", "1"});
        sweep(smooth, folder, {"--threads", "1", "--set", "smooth_seams=true"});
    }
    tiltlab.print("Tiltlab, with the hash " + hash);
    plain.print("a plain loop, with rayTest probes");
    bare.print("a bare Bullet step");
    if (!pandaCommand.empty()) {
        panda.print("Panda3D");
        tiltlab.printAgainst(panda, "against Panda3D; at least 65");
    }
    tiltlab.printAgainst(plain, "against the plain loop; at least 9");
    tiltlab.printAgainst(smooth, "the cost of smooth_seams; at most 1.25");
}

/// On the whole study, since the command's start and its summary take no second thread.
void compareThreadsAndSizes(const Folder& folder) {
    const std::string study = folder / "s.tiltlab";
    const auto secondsAndPeak = [&](Names arguments) { // GNU time gives the peak of the command alone, in kB
        arguments.insert(arguments.begin(), {"-f", "%M", programPath(), "sweep"});
        Ran ran;
        const double seconds = secondsFor([&] { ran = execute("time", arguments); });
        return std::pair(seconds, std::stod(ran.err));
    };
    std::array<Contender, 2> byThreads;
    std::vector<double> seconds;
    double memory = 0;
    for (int round = 0; round < 3; ++round) {
        byThreads[0].add(
            1, secondsAndPeak({"three-heuristics", "-o", study, "--force", "--threads", "1"}).first);
        std::tie(seconds.emplace_back(), memory) =
            secondsAndPeak({"three-heuristics", "-o", study, "--force", "--threads", "2"});
        byThreads[1].add(1, seconds.back());
    }
    fmt::print("The weight study takes {:.1f} s and {:.0f} MB on two threads.\n", medianOf(seconds),
               memory / 1000);
    byThreads[1].printAgainst(byThreads[0], "two threads against one; at least 1.7");

    const auto [sweeping, sweepsPeak] = secondsAndPeak(
        {"three-heuristics", "-o", study, "--force", "--threads", "2", "--repeats", "10", "--quiet"});
    const auto [summing, summarysPeak] = secondsAndPeak({study});
    report("ten times the runs: the time of one", (sweeping + summing) / 10 / medianOf(seconds), 1.1, "×");
    report("the memory of that sweep", sweepsPeak / memory, 1.2, "×");
    report("and of the summary at its end", summarysPeak / memory, 1.2, "×");
}

} // namespace

int main(int count, char** arguments) try {
    const QCoreApplication application(count, arguments);
    const Folder folder;
    folder.write("e.toml", weightStudy(0.025));
    compareSpeeds(folder, {arguments + 1, arguments + count});
    compareThreadsAndSizes(folder);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
