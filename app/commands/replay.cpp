// tiltlab replay: show a stored run, or write it out.
#include "core/study/replay.h"

#include "app/console.h"
#include "app/graphics.h"
#include "core/study/connection.h"
#include "core/study/csv.h"

namespace tiltlab::app {
namespace {

struct ReplayArguments {
    std::string study;
    std::optional<std::int64_t> run;
    std::string trace;
    bool traceAll = false;
    std::string output;
    std::optional<std::int64_t> width;
    std::optional<std::int64_t> height;
    PictureRequest picture;
};

Exit run(const ReplayArguments& options) {
    if (options.traceAll && options.trace.empty()) {
        throw InputError("--trace-all adds to a trace; say where that goes, as in --trace path.csv");
    }
    const std::int64_t number = options.run.value_or(1);
    if (options.trace.empty() && options.output.empty()) {
        StudyReader(options.study).requireSimulated();
        StudyReader(options.study).row(number); // refuses a run that is not there
        showWindow({options.study}, number);
        return Exit::Success;
    }

    Replay replay = Replayer(worlds()).replay(StudyReader(options.study), number);
    warn(replay.mismatch);
    if (!options.trace.empty()) {
        writeOutput(options.trace,
                    [&](std::ostream& out) { writeTrace(out, replay.recording, options.traceAll); });
    }
    if (!options.output.empty()) {
        PictureRequest picture = options.picture;
        picture.width = static_cast<int>(options.width.value_or(picture.width));
        picture.height = static_cast<int>(options.height.value_or(picture.width * 9 / 16));
        refuseToReplaceStudy(options.output);
        writeReplay(std::move(replay.recording), options.output, picture);
    }
    return replay.mismatch.empty() ? Exit::Success : Exit::Failure;
}

} // namespace

void addReplay(Command program) {

    const auto options = std::make_shared<ReplayArguments>();
    Command command = program.subcommand("replay", "Open a stored run in the window, or write it out",
                                         "tiltlab replay study.tiltlab 6200 --trace path.csv");
    command.required("STUDY", options->study, "", "The study");
    command.integer("RUN", options->run, 1, maxRuns, "The run's number");
    command.text("--trace", options->trace, "F.csv", "Write the position at every frame");
    command.flag("--trace-all", options->traceAll, "Add the controls and every logged series to the trace");
    command.text("-o,--output", options->output, "F",
                 "Write a picture (.png) or a film (.mp4, through ffmpeg)");
    command.integer("--width", options->width, smallestPicture, largestPicture, "In pixels; 1280 by default");
    command.integer("--height", options->height, smallestPicture, largestPicture,
                    "In pixels; 9/16 of the width by default");
    command.integer("--frame", options->picture.frame, 0, INT32_MAX,
                    "The frame to picture; the last by default");
    command.choice("--camera", options->picture.camera, cameraNames(), "Where to look from");
    Film& film = options->picture.film;
    command.integer("--from", film.firstFrame, 0, INT32_MAX, "The frame at which a film begins");
    command.integer("--to", film.lastFrame, 0, INT32_MAX, "The frame at which it ends");
    command.number("--speed", film.speed, Film::slowest, Film::fastest,
                   "How fast it plays; 0.25 is slow motion");
    command.text("--title", film.title, "TEXT", "A title on the picture or the film");
    command.flag("--clock", film.clock, "Show the time and the frame");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
