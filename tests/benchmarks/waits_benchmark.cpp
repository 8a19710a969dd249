// Usage: waits_benchmark [OLDER_TILTLAB]
// A search on two threads, and the navigator over many tilts and large stages. With an argument, for that
// program too; and against it, the sweeps and the commands on a million runs that users wait for.
#include "tests/benchmarks/measure.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

#include <QCoreApplication>
#include <algorithm>
#include <iostream>

namespace {

using namespace tiltlab;
using namespace tiltlab::test;

struct Cost {
    double seconds = 0;
    double megabytes = 0; ///< by GNU time
};

Cost costOf(const std::string& program, const std::string& experiment, int threads) {
    const Folder folder;
    for (const int side : {50, 100}) {
        folder.write(fmt::format("floor{}.toml", side),
                     fmt::format("start = [0, 0, 0.4]\ngoal = [{{ position = [22, 22, 0.4] }}]\nbody = [{{ "
                                 "shape = 'box', size = [{0}, {0}, 1], position = [0, 0, -0.5] }}]",
                                 side));
    }
    const Names command{"--format=%M",
                        program,
                        "sweep",
                        folder.write("e.toml", experiment),
                        "--quiet",
                        "--threads",
                        std::to_string(threads),
                        "-o",
                        folder / "s.tiltlab"};
    Cost cost;
    cost.seconds = secondsFor([&] { cost.megabytes = std::stod(execute("time", command).err) / 1000; });
    return cost;
}

std::string overTilts(const std::string& stages, int tilts, int repeats) {
    return fmt::format("stages = [{}]\nrepeats = {}\nset.max_frames = 2\n[[agent]]\nkind = "
                       "'navigator'\nsweep.tilt = {{ from = 0.3, to = {:.3f}, step = 0.005 }}",
                       stages, repeats, 0.3 + 0.005 * (tilts - 1));
}

void measure(const std::string& program, const std::vector<int>& tilts) {
    const std::string search = "stages = ['maze']\n[[agent]]\nkind = 'navigator'\nsearch = { between.effort "
                               "= [0.3, 1], between.margin = [1, 3], between.top_speed = [5, 15], "
                               "between.edge_speed = [5, 15], minimize = 'frames', failure = 3000, budget = "
                               "400, fresh_repeats = 1 }";
    std::vector<double> gains(5);
    std::ranges::generate(
        gains, [&] { return costOf(program, search, 1).seconds / costOf(program, search, 2).seconds; });
    fmt::print("{}\n  a search on two threads, against one: {:.2f} times ({:.2f} to {:.2f})\n", program,
               medianOf(gains), std::ranges::min(gains), std::ranges::max(gains));

    const double usual = costOf(program, overTilts("'floor50.toml'", 12, 20), 1).seconds / 12;
    for (const int count : tilts) {
        fmt::print("  a run among {} tilts, against 12: {:.2f} times\n", count,
                   costOf(program, overTilts("'floor50.toml'", count, 20), 1).seconds / count / usual);
    }
    Names stages;
    while (stages.size() < 10) {
        stages.push_back(fmt::format("{{ file = 'floor100.toml', label = 'floor {}' }}", stages.size()));
    }
    fmt::print("  six tilts on ten floors of 100 m: {:.0f} MB\n",
               costOf(program, overTilts(joined(stages), 6, 1), 1).megabytes);
}

/// The median of three interleaved rounds.
void printGain(const std::string& what, const std::string& older, const Names& arguments) {
    const auto secondsOf = [&](const std::string& program) {
        return secondsFor([&] {
            if (const Ran ran = execute(program, arguments); ran.status != 0) {
                throw std::runtime_error(ran.err);
            }
        });
    };
    std::vector<double> gains(3);
    std::ranges::generate(gains, [&] { return secondsOf(older) / secondsOf(programPath()); });
    fmt::print("  {}: {:.2f} times quicker ({:.2f} to {:.2f})\n", what, medianOf(gains),
               std::ranges::min(gains), std::ranges::max(gains));
    std::fflush(stdout);
}

void compareWith(const std::string& older) {
    const Folder folder;
    const std::string study = folder / "s.tiltlab";
    const auto sweep = [&](const std::string& what, const std::string& experiment,
                           const std::string& repeats) {
        printGain(
            what, older,
            {"sweep", experiment, "--repeats", repeats, "--threads", "1", "--quiet", "--force", "-o", study});
    };
    fmt::print("Against {}\n", older);
    sweep("the patrol example", "patrol", "1");
    sweep("battles in which both teams heed danger",
          folder.write("e.toml", "stages = ['meadow']\nagent = [{ kind = 'state_machine', set = { "
                                 "danger_weight = 1, team2.danger_weight = 1 } }]"),
          "1000");

    execute(older, {"sweep", "three-heuristics", "--repeats", "65", "--set", "max_frames=3", "--set",
                    "start_jitter=0.1", "--quiet", "--force", "-o", study});
    for (Names command : {Names{"info"},
                          {"summary"},
                          {"plot", "-o", folder / "f.png"},
                          {"compare", "--metric", "closest", "--by", "stage"}}) {
        command.insert(command.begin() + 1, study);
        printGain(command.front() + " on a million runs", older, command);
    }
}

} // namespace

int main(int count, char** arguments) try {
    const QCoreApplication application(count, arguments);
    measure(programPath(), {13, 33, 120});
    if (count > 1) {
        measure(arguments[1], {13});
        compareWith(arguments[1]);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
