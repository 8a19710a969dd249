// tiltlab verify: simulate stored runs again and compare them with what is stored.
#include "core/sweep/verify.h"

#include "app/console.h"
#include "app/interrupts.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace tiltlab::app {
namespace {

struct VerifyArguments {
    std::string study;
    std::optional<std::int64_t> sample;
    std::optional<std::int64_t> threads;
    bool search = false;
};

std::string firstFew(std::span<const std::int64_t> runs) {
    constexpr std::size_t mostNamed = 10;
    return fmt::format("{}{}", fmt::join(runs.first(std::min(mostNamed, runs.size())), ", "),
                       runs.size() > mostNamed ? " and more" : "");
}

Exit run(const VerifyArguments& options) {
    const std::string caveat = StudyReader(options.study).caveat();
    warn(caveat);
    const bool altered = !caveat.empty() && !StudyReader(options.study).alteration().empty();
    SweepControl control;
    const CancelOnInterrupt interrupts(control);
    const Verification result = verifyStudy(
        options.study, worlds(), options.sample.value_or(maxRuns), control,
        withProgressBar(static_cast<int>(options.threads.value_or(availableProcessors()))), options.search);
    if (result.cancelled) {
        return Exit::Interrupted;
    }
    std::vector<std::int64_t> differing = result.differing;
    for (const auto& [number, difference] : result.altered) {
        differing.push_back(number);
    }
    std::ranges::sort(differing);
    if (differing.empty()) {
        std::cout << fmt::format("{} simulated again, and every hash is the same\n",
                                 counted(result.checked, "run"));
        return altered ? Exit::Failure : Exit::Success;
    }
    std::cout << fmt::format("{} of {} came out differently: {}\n", withThousands(std::ssize(differing)),
                             counted(result.checked, "run"), firstFew(differing));
    if (!result.altered.empty()) {
        const auto& [number, difference] = *result.altered.begin();
        warn(located({options.study},
                     fmt::format("the study is damaged or was altered: run {} has the stored hash, but {}",
                                 number, difference)));
    }
    warn(result.likelyCause);
    return Exit::Failure;
}

} // namespace

void addVerify(Command program) {
    const auto options = std::make_shared<VerifyArguments>();
    Command command =
        program.subcommand("verify", "Simulate a study's runs again and compare hashes, results and tracks",
                           "tiltlab verify study.tiltlab --sample 500");
    command.required("STUDY", options->study, "", "The study");
    command.integer("--sample", options->sample, 1, maxRuns, "Only this many runs, spread over the study");
    command.integer("--threads", options->threads, 1, 1024,
                    "Worker threads; by default one for each processor");
    command.flag("--search", options->search,
                 "Let the solver search again, and not play its stored controls");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
