// What the commands share: results on standard output, all else on standard error, and the runs they read.
#pragma once

#include "app/command.h"
#include "core/analysis/filter.h"
#include "core/analysis/scores.h"
#include "core/analysis/table.h"
#include "core/study/study_reader.h"
#include "core/sweep/sweep.h"

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace tiltlab::app {

/// Says nothing for an empty text.
void warn(const std::string& text);

/// Writes a file whole, or to standard output if `path` is empty or "-". It never replaces a study.
void writeOutput(const std::string& path, const std::function<void(std::ostream&)>& write);

/// For a study that is made of other files. Throws if it exists, unless it is `forced` and none of those.
void refuseToOverwrite(const std::string& study, bool forced, const Names& sources);

/// "name   value" lines, with the values in a column.
void printFacts(const std::vector<std::pair<std::string, std::string>>& facts);

/// Options that draw a bar with the time left, on a terminal. The bar is wiped when they go.
SweepOptions withProgressBar(int threads);

/// --where and --pick.
void declareFilter(Command& command, Filter& filter);
void declareLevel(Command& command, double& level);

/// What `rank` and the figures of a ranking share.
void declareScoring(Command& command, ScoreOptions& scoring, Directions& directions);

/// Nothing for an option that was not given, and no columns for "none".
std::optional<Names> columnsOrDefault(const Names& given);

/// The --format and -o of the commands that print tables.
struct TableOutput {
    std::string format; ///< by default, what the file's suffix stands for
    std::string file;
    bool forPaper = false;
    bool staysInColumn = false;
    Names tables; ///< none means all
    Names columns;
    Names renames;
    std::string caption;
    std::string label;

    void declareFormat(Command& command);
    /// With the options of a table for a paper.
    void declare(Command& command);
    /// `runs` are those that the tables are about, and `titles` what those are called.
    void write(std::vector<Table> all, const RunTable& runs = {}, const Titles& titles = {}) const;
    /// The studies' titles, with those of --rename. A name that is not the runs' must be a table's column.
    Titles titlesFor(const std::vector<Path>& studies, const RunTable& runs) const;
};

/// The STUDY... and --where of the commands that analyse.
struct RunChoice {
    Names studies;
    Filter filter;

    void declare(Command& command);
    std::vector<Path> paths() const { return {studies.begin(), studies.end()}; }
    /// Warns of studies that are not whole.
    RunTable read(Hashes hashes = Hashes::LeftOut) const;
};

} // namespace tiltlab::app
