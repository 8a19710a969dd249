// The weight study's memory, size, figures and report.
#include "core/charts/figure_spec.h"
#include "tests/benchmarks/measure.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

#include <sys/resource.h>

#include <QCoreApplication>
#include <iostream>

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
    for (const std::string& kind : gridFigureKinds()) {
        report("a PDF of kind " + kind,
               median({"plot", study, "--kind", kind, "--metric", "frames", "-o", folder / "f.pdf"}), 1, "s");
    }
    report("its report", median({"report", study, "-o", folder / "report.pdf"}), 10, "s");
}

} // namespace

int main(int count, char** arguments) try {
    const QCoreApplication application(count, arguments);
    const Folder folder;
    measureStudy(folder);

} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
