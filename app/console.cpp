#include "app/console.h"

#include <fmt/core.h>

#include <iostream>

namespace tiltlab::app {
namespace {

constexpr const char* wipeLine = "\r\x1b[K";

} // namespace

void warn(const std::string& text) {
    if (!text.empty()) {
        std::cerr << "tiltlab: warning: " << text << '\n';
    }
}

void writeOutput(const std::string& path, const std::function<void(std::ostream&)>& write) {
    if (path.empty() || path == "-") {
        write(std::cout);
    } else {
        refuseToReplaceStudy(path);
        writeFile(path, write);
    }
}

void printFacts(const std::vector<std::pair<std::string, std::string>>& facts) {
    std::size_t width = 0;
    for (const auto& [name, value] : facts) {
        width = std::max(width, name.size());
    }
    for (const auto& [name, value] : facts) {
        std::cout << (value.empty() ? name : fmt::format("{:{}}  {}", name, width, value)) << '\n';
    }
}

ProgressBar::~ProgressBar() {
    if (shown_) {
        std::cerr << wipeLine;
    }
}

void ProgressBar::show(const Progress& progress) {
    constexpr std::int64_t width = 28;
    if (!errorsGoToTerminal()) {
        return;
    }
    const auto filled = static_cast<std::size_t>(width * progress.done / progress.total);
    std::cerr << fmt::format("{}[{:<{}}] {} of {}{}", wipeLine, std::string(filled, '#'), width,
                             withThousands(progress.done), counted(progress.total, "run"),
                             progress.secondsLeft ? ", " + durationText(*progress.secondsLeft) + " left"
                                                  : "");
    shown_ = true;
}

void RunChoice::declare(Command& command) {
    command.required("STUDY", studies, "One or more studies; several are told apart by a column 'study'");
    command.repeated("--where", filter.clauses, "CLAUSE",
                     "Only runs for which this holds, as stage=diamond or 'w1<=0.2'");
    command.parsed("--pick", "RUNS",
                   "Only these runs, as 10-20,35, or 2:35 in the second study; a lasso gives them",
                   [this](const std::string& text) {
                       filter.picked = std::make_shared<const std::vector<RunId>>(readPick(text));
                   });
}

RunTable RunChoice::read(Hashes hashes) const {
    for (const Path& path : paths()) {
        warn(StudyReader(path).caveat());
    }
    return readStudies(paths(), hashes);
}

} // namespace tiltlab::app
