// tiltlab report: all about a study in one PDF.
#include "app/console.h"
#include "app/graphics.h"
#include "core/study/connection.h"

namespace tiltlab::app {
namespace {

struct ReportArguments {
    std::string study;
    Filter filter;
    std::string output;
};

Exit run(const ReportArguments& options) {
    warn(StudyReader(options.study).caveat());
    refuseToReplaceStudy(options.output);
    writeReport(makeReport(options.study, worlds(), options.filter), options.output);
    return Exit::Success;
}

} // namespace

void addReport(Command program) {
    const auto options = std::make_shared<ReportArguments>();
    Command command =
        program.subcommand("report", "Write a study's set-up, tables, figures and notes as one PDF",
                           "tiltlab report study.tiltlab -o report.pdf");
    command.required("STUDY", options->study, "", "The study");
    declareFilter(command, options->filter);
    command.required("-o,--output", options->output, "F.pdf", "The file to write");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
