#include "app/console.h"

#include "core/study/connection.h"
#include "core/study/several_studies.h"

#include <fmt/core.h>

#include <iostream>

namespace tiltlab::app {
namespace {

constexpr const char* wipeLine = "\r\x1b[K";

void drawBar(const Progress& progress) {
    constexpr std::int64_t width = 28;
    const auto filled =
        static_cast<std::size_t>(width * progress.done / std::max<std::int64_t>(progress.total, 1));
    std::cerr << fmt::format("{}[{:<{}}] {} of {}{}", wipeLine, std::string(filled, '#'), width,
                             withThousands(progress.done), counted(progress.total, "run"),
                             progress.secondsLeft ? ", " + durationText(*progress.secondsLeft) + " left"
                                                  : "");
}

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
        if (suffixOf(path) == ".toml" && FileSource("").exists(path)) {
            throw InputError({path}, "a stage or an experiment will not be overwritten; choose another name");
        }
        writeFile(path, write);
    }
}

void refuseToOverwrite(const std::string& study, bool forced, const Names& sources) {
    std::error_code error;
    if (!forced && std::filesystem::exists(study, error)) {
        throw InputError({study}, "this file exists; choose another name, or replace it with --force");
    }
    for (const std::string& source : sources) {
        if (std::filesystem::equivalent(study, source, error)) {
            throw InputError({study}, "this is what the new study is made from; choose another name");
        }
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

SweepOptions withProgressBar(int threads) {
    const bool drawn = errorsGoToTerminal();
    const std::shared_ptr<void> wiper(nullptr,
                                      [drawn](void* /*nothing*/) { std::cerr << (drawn ? wipeLine : ""); });
    return {.threads = threads, .onProgress = [drawn, wiper](const Progress& progress) {
                if (drawn) {
                    drawBar(progress);
                }
            }};
}

std::optional<Names> columnsOrDefault(const Names& given) {
    if (given.empty()) {
        return std::nullopt;
    }
    return given == Names{"none"} ? Names() : given;
}

void declareLevel(Command& command, double& level) {
    command.number("--level", level, 0.5, 0.999, "The intervals' confidence; 0.95 by default");
}

void TableOutput::declareFormat(Command& command) {
    command.choice("--format", format, tableFormatNames(), "How to print the tables");
}

void TableOutput::declare(Command& command) {
    declareFormat(command);
    command.text("-o,--output", file, "F", "The file to write, instead of standard output");
}

void TableOutput::write(const std::vector<Table>& tables) const {
    const Names suffixes{".txt", ".csv", ".json", ".md", ".tex"}; // in the order of TableFormat
    const std::string suffix = suffixOf(file);
    const auto usual = contains(suffixes, suffix) ? chosen<TableFormat>(suffixes, suffix) : TableFormat::Text;
    writeOutput(file, [&](std::ostream& out) {
        writeTables(out, tables, format.empty() ? usual : chosen<TableFormat>(tableFormatNames(), format));
    });
}

void RunChoice::declare(Command& command) {
    command.required("STUDY", studies, "One or more studies; several are told apart by a column 'study'");
    declareFilter(command, filter);
}

void declareFilter(Command& command, Filter& filter) {
    command.repeated("--where", filter.clauses, "CLAUSE",
                     "Only runs for which this holds, as stage=diamond or 'w1<=0.2'");
    command.parsed("--pick", "RUNS",
                   "Only these runs, as 10-20,35, or 2:35 in the second study; a lasso gives them",
                   [&filter](const std::string& text) {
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
