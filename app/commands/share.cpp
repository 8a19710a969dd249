// tiltlab share: a study as one page for any browser.
#include "app/console.h"
#include "app/graphics.h"
#include "core/study/connection.h"

namespace tiltlab::app {
namespace {

struct ShareArguments {
    std::string study;
    std::string output;
    ShareOptions page;
};

Exit run(const ShareArguments& options) {
    warn(StudyReader(options.study).caveat());
    refuseToReplaceStudy(options.output);
    std::ranges::for_each(writeSharedPage(options.study, options.page, options.output), warn);
    return Exit::Success;
}

} // namespace

void addShare(Command program) {
    const auto options = std::make_shared<ShareArguments>();
    Command command =
        program.subcommand("share", "Write a study as one page, with its replays, for any browser",
                           "tiltlab share study.tiltlab -o study.html");
    command.required("STUDY", options->study, "", "The study");
    command.required("-o,--output", options->output, "F.html", "The file to write");
    command.flag("--anonymous", options->page.anonymous, "Leave out the authors' names, for a blind review");
    command.number("--replays", options->page.replayMegabytes, 0, ShareOptions::mostReplayMegabytes,
                   "The room for replays, in MB; 6 by default");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
