// The memory of many variants of a stage, and the cost of reusing runs.
#include "tests/benchmarks/measure.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

#include <QCoreApplication>
#include <iostream>

namespace {

using namespace tiltlab;
using namespace tiltlab::test;

/// In kB, by GNU time.
double memoryOfLayouts(const Folder& folder, const std::string& agent, int layouts) {
    const std::string experiment =
        folder.write("layouts.toml", fmt::format("stages = ['generated']\nsweep.stage.layout = {{ from = 1, "
                                                 "to = {}, step = 1 }}\n[[agent]]\nkind = '{}'",
                                                 layouts, agent));
    return std::stod(execute("time", {"--format=%M", programPath(), "sweep", experiment, "--force", "--quiet",
                                      "-o", folder / "layouts.tiltlab"})
                         .err);
}

void measureReuse(const Folder& folder) {
    const std::string experiment = folder.write(
        "many.toml", "stages = ['plains', 'diamond']\nrepeats = 10\nset.start_jitter = 0.2\n[[agent]]\nkind "
                     "= 'blend'\nsimplex = { of = ['w1', 'w2', 'w3'], step = 0.01 }");
    const std::string old = folder / "old.tiltlab";
    const double simulating = secondsFor([&] { outputOf({"sweep", experiment, "--quiet", "-o", old}); });
    const double reusing = secondsFor(
        [&] { outputOf({"sweep", experiment, "--quiet", "-o", folder / "new.tiltlab", "--reuse", old}); });
    fmt::print("103,020 runs take {:.1f} s to simulate, and {:.1f} s to reuse.\n", simulating, reusing);
    report("reusing, against simulating", reusing / simulating, 0.2, "x");
}

} // namespace

int main(int count, char** arguments) try {
    const QCoreApplication application(count, arguments);
    const Folder folder;
    for (const std::string agent : {"straight", "navigator"}) {
        const double few = memoryOfLayouts(folder, agent, 100);
        report("memory of 1,000 layouts to 100, " + agent, memoryOfLayouts(folder, agent, 1000) / few, 1.3,
               "x");
    }
    measureReuse(folder);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
