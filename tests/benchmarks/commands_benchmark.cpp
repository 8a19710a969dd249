// Usage: commands_benchmark [PYTHON study_panda3d.py]
// The weight study's memory, size, figures and report; and, given the Panda3D program, the speed of both.
#include "core/charts/figure_spec.h"
#include "tests/benchmarks/measure.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

#include <sys/resource.h>

#include <QCoreApplication>
#include <iostream>
#include <sstream>

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

void measureStudy(const Folder& folder) {
    const std::string study = folder / "whole.tiltlab";
    fmt::print("The weight study takes {:.1f} s.\n",
               secondsFor([&] { outputOf({"sweep", "three-heuristics", "-o", study}); }));
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    report("its memory", static_cast<double>(usage.ru_maxrss) * 1024 / 1e6, 200, "MB");
    report("its file", static_cast<double>(std::filesystem::file_size(study)) / 1e6, 8, "MB");

    const auto median = [](const Names& arguments) {
        std::vector<double> rounds(3);
        std::ranges::generate(rounds, [&] { return secondsFor([&] { outputOf(arguments); }); });
        return medianOf(rounds);
    };
    for (const std::string& kind : figureKindNames()) {
        report("a PDF of kind " + kind,
               median({"plot", study, "--kind", kind, "--metric", "frames", "-o", folder / "f.pdf"}), 1, "s");
    }
    report("its report", median({"report", study, "-o", folder / "report.pdf"}), 10, "s");
}

/// Diamond at step 0.1 on one thread, in turns. Tiltlab's time is the whole command's, with its file written;
/// Panda3D's is its loop's alone, as it prints it.
void comparePanda(const Folder& folder, const std::string& python, const std::string& script) {
    const std::string experiment =
        folder.write("e.toml", "stages = ['diamond']\n[set]\nsmooth_seams = false\n[[agent]]\nkind = "
                               "'blend'\nsimplex = { of = ['w1', 'w2', 'w3'], step = 0.1 }");
    std::vector<double> ours;
    std::vector<double> theirs;
    std::vector<double> ratios;
    for (int round = 0; round < 5; ++round) {
        const double seconds = secondsFor([&] {
            outputOf({"sweep", experiment, "-o", folder / "d.tiltlab", "--force", "--threads", "1"});
        });
        double frames = 0;
        for (const Record& run : recordsOf(outputOf({"export", folder / "d.tiltlab"}))) {
            frames += std::min(std::stod(run.at("frames")), 1800.0);
        }
        ours.push_back(frames / seconds);

        const Ran panda = execute(python, {script, sourceFile("stages/diamond.toml"), "--step", "0.1"}, {},
                                  std::filesystem::current_path());
        std::string word;
        double pandaSeconds = 0;
        if (!(std::istringstream(panda.err.substr(panda.err.rfind('\n', panda.err.size() - 2) + 1)) >>
              frames >> word >> word >> pandaSeconds)) { // "N frames in X s"
            throw std::runtime_error("the Panda3D program did not run: " + panda.err);
        }
        theirs.push_back(frames / pandaSeconds);
        ratios.push_back(ours.back() / theirs.back());
    }
    fmt::print("Frames a second: Tiltlab {:.0f}, Panda3D {:.0f}; {:.1f} times as many (rounds: {:.1f})\n",
               medianOf(ours), medianOf(theirs), medianOf(ratios), fmt::join(ratios, ", "));
}

} // namespace

int main(int count, char** arguments) try {
    const QCoreApplication application(count, arguments);
    const Folder folder;
    measureStudy(folder);
    if (count == 3) {
        comparePanda(folder, arguments[1], arguments[2]);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
