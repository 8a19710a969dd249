// tiltlab rename: titles for a study's columns and values, stored with it.
#include "app/command.h"
#include "app/console.h"
#include "core/analysis/group.h"
#include "core/study/study_reader.h"
#include "core/study/study_writer.h"

namespace tiltlab::app {
namespace {

struct RenameArguments {
    std::string study;
    Names renames;
};

Exit run(const RenameArguments& options) {
    Titles titles = StudyReader(options.study).titles();
    const Names known = titleNames(StudyReader(options.study).emptyTable());
    for (const std::string& rename : options.renames) {
        titles.add({{readNamed(rename, known, {})}});
    }
    if (!options.renames.empty()) {
        StudyWriter(options.study).setTitles(titles);
    }
    printFacts({titles.given.begin(), titles.given.end()});
    return Exit::Success;
}

} // namespace

void addRename(Command program) {
    const auto options = std::make_shared<RenameArguments>();
    Command command =
        program.subcommand("rename", "Store titles for a study's columns and values, and list them",
                           "tiltlab rename study.tiltlab 'w1=Goal weight $w_1$' 'diamond=The hole'");
    command.required("STUDY", options->study, "", "The study");
    command.repeated("NAME=TITLE", options->renames, "",
                     "A column, a value, or COLUMN:VALUE; an empty title takes it away");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
