#include "app/console.h"

#include "core/analysis/booktabs.h"
#include "core/analysis/group.h"
#include "core/analysis/paper_table.h"
#include "core/api/api.h"
#include "core/base/pattern.h"
#include "core/study/connection.h"
#include "core/study/several_studies.h"

#include <fmt/core.h>

#include <iostream>
#include <utility>

namespace tiltlab::app {
namespace {

constexpr const char* wipeLine = "\r\x1b[K";

/// Those that are named; or if only columns are, those that have them all.
std::vector<Table> chosenTables(std::vector<Table> all, const Names& names, const Names& columns) {
    std::vector<Table> chosen;
    for (const std::string& name : names) {
        if (findNamed(all, name) == nullptr) {
            throw InputError({"--table"}, unknownName("table", name, namesOf(all)));
        }
        chosen.push_back(*findNamed(all, name));
    }
    std::ranges::copy_if(all, std::back_inserter(chosen), [&](const Table& table) {
        return names.empty() && std::ranges::all_of(columns, [&](const std::string& column) {
                   return contains(table.columns, column);
               });
    });
    return chosen.empty() ? all : chosen;
}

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
    refuseToReplaceSources(study, {sources.begin(), sources.end()});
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
    command.flag("--paper", forPaper,
                 "Titles, intervals in one cell and few digits; booktabs always has them");
    command.list("--table", tables, "NAME", "Only these tables, by their names in JSON");
    command.list("--columns", columns, "COLUMN", "Only these columns, in this order");
    command.repeated("--rename", renames, "NAME=TITLE",
                     "For a paper, a title for a column, a value, or COLUMN:VALUE");
    command.text("--caption", caption, "TEXT", "Other words over the table");
    command.flag("--one-column", staysInColumn, "With booktabs, never span both columns of a page");
    command.text("--label", label, "KEY", "The key by which LaTeX refers to the table");
}

Titles TableOutput::titlesFor(const std::vector<Path>& studies, const RunTable& runs) const {
    Titles titles = titlesOf(studies);
    for (const std::string& rename : renames) {
        Names known = titleNames(runs);
        known.emplace_back(
            trimmed(std::string_view(rename).substr(0, rename.find('=')))); // `write` checks it

        titles.add({{readNamed(rename, known, {"--rename"})}});
    }
    return titles;
}

void declareScoring(Command& command, ScoreOptions& scoring, Directions& directions) {
    command.list("--by", scoring.by, "COLUMN", "What is ranked; by default agent");
    command.list("--over", scoring.over, "COLUMN",
                 "The unit; by default stage, and the stages' variables that vary");
    command.parsed(
        "--failure", "X",
        "What a failed run counts as, in a metric such as frames; by default twice the worst success",
        [&scoring](const std::string& text) {
            const Parameter rule{.name = "--failure", .min = -1e15, .max = 1e15};
            rule.check(parseValue(text, rule.type), {});
            scoring.failure = parseNumber(text);
        });
    command.flag("--normalise,--normalize", scoring.byRange,
                 "Scale each unit's scores from 0, its worst run, to 1, its best");
    command.text("--yardstick", scoring.yardstick, "VALUE",
                 "Score each run against the mean of this agent on its unit");
    command.flag("--iqm", scoring.interquartile, "Rank by the interquartile mean of all runs");
    command.list("--higher", directions.higher, "M", "Metrics of which more is better");
    command.list("--lower", directions.lower, "M", "Metrics of which less is better");
}

void TableOutput::write(std::vector<Table> all, const RunTable& runs, const Titles& titles) const {
    const Names suffixes{".txt", ".csv", ".json", ".md", ".tex"}; // in the order of TableFormat
    const std::string suffix = suffixOf(file);
    const auto usual = contains(suffixes, suffix) ? chosen<TableFormat>(suffixes, suffix) : TableFormat::Text;
    const TableFormat form = format.empty() ? usual : chosen<TableFormat>(tableFormatNames(), format);
    const bool isForPaper =
        form == TableFormat::Booktabs ||
        ((forPaper || !renames.empty()) && form != TableFormat::Csv && form != TableFormat::Json);
    if (!label.empty() && !groupsIn(label, latexLabelPattern)) {
        throw InputError({"--label"}, "a label has only letters, digits and : . _ + / -");
    }
    all = chosenTables(std::move(all), tables, columns);
    Names known = titleNames(runs);
    std::ranges::for_each(
        all, [&](const Table& table) { std::ranges::copy(table.columns, std::back_inserter(known)); });
    std::ranges::for_each(renames,
                          [&](const std::string& rename) { readNamed(rename, known, {"--rename"}); });
    for (Table& table : all) {
        table.title = caption.empty() ? table.title : caption;
        if (!caption.empty() && form == TableFormat::Booktabs && !table.note.empty()) {
            warn("your caption replaces this note too: " + std::exchange(table.note, ""));
        }
        table.staysInColumn = staysInColumn;
        table.label = label.empty() || all.size() == 1 ? label : label + "-" + table.name;
        if (isForPaper) {
            table = tiltlab::forPaper(table, runs, titles, columns);
        } else if (!columns.empty()) {
            table = withColumns(table, columns);
        }
        warn(form == TableFormat::Booktabs ? booktabsWarning(table) : "");
    }
    writeOutput(file, [&](std::ostream& out) { writeTables(out, all, form); });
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
    Names caveats;
    RunTable runs = readStudies(paths(), hashes, &caveats);
    std::ranges::for_each(caveats, warn);
    return runs;
}

} // namespace tiltlab::app
