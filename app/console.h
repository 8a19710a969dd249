// What the commands share: results on standard output, all else on standard error, and the runs they read.
#pragma once

#include "app/command.h"
#include "core/analysis/filter.h"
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

/// "name   value" lines, with the values in a column.
void printFacts(const std::vector<std::pair<std::string, std::string>>& facts);

/// A bar with the time left, drawn only on a terminal, and wiped when it goes.
class ProgressBar {
public:
    ProgressBar() = default;
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(const Progress& progress);

private:
    bool shown_ = false;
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
