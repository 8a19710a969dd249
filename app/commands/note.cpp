// tiltlab note: stars and notes, stored with a study.
#include "app/command.h"
#include "app/console.h"
#include "core/base/system.h"
#include "core/charts/saved_figures.h"
#include "core/study/study_writer.h"

#include <fmt/core.h>

namespace tiltlab::app {
namespace {

struct NoteArguments {
    std::string study;
    std::string text;
    std::optional<std::int64_t> run;
    std::optional<std::int64_t> frame;
    std::optional<std::int64_t> figure;
    std::string author = userName();
    bool star = false;
};

void printNotes(const Notebook& notebook) {
    for (const std::int64_t starred : notebook.stars) {
        fmt::print("run {}: starred\n", starred);
    }
    for (const Note& note : notebook.notes) {
        const std::string subject = note.figure > 0 ? "a figure" : "the study";
        fmt::print("{}{}: {}\n", note.run > 0 ? fmt::format("run {}", note.run) : subject,
                   note.signature().empty() ? "" : " (" + note.signature() + ")", note.text);
    }
}

/// The id of the saved figure at this place, which gets one if it has none.
int idOfFigure(const Path& path, std::int64_t place) {
    FigureSpec spec = savedFigure(StudyReader(path), place);
    if (spec.id == 0) {
        spec.id = freeFigureId(savedFigures(StudyReader(path)), StudyReader(path).notebook());
        Names texts = StudyReader(path).figures();
        texts[place - 1] = figureText(spec);
        StudyWriter(path).setFigures(texts);
    }
    return spec.id;
}

Exit run(const NoteArguments& options) {
    if ((options.star || options.frame) && !options.run) {
        throw InputError("--star and --frame are of a run; name it with --run");
    }
    if (options.run && options.figure) {
        throw InputError("a note is on a run or on a figure, not on both");
    }
    if (options.text.size() > Notebook::longestNote) {
        throw InputError("a note has at most " + sizeText(Notebook::longestNote));
    }
    Notebook added;
    if (options.run) {
        StudyReader(options.study).row(*options.run); // refuses a run that is not there
        added.stars = options.star ? std::set{*options.run} : added.stars;
    }
    if (!trimmed(options.text).empty()) {
        added.notes.push_back({options.text, options.run.value_or(0), options.frame,
                               options.figure ? idOfFigure(options.study, *options.figure) : 0,
                               options.author, std::time(nullptr)});
    }
    if (added.empty()) {
        printNotes(StudyReader(options.study).notebook());
    } else {
        StudyWriter(options.study).changeNotebook(added);
    }
    return Exit::Success;
}

} // namespace

void addNote(Command program) {
    const auto options = std::make_shared<NoteArguments>();
    Command command = program.subcommand(
        "note", "Store a star or a note in a study, or list those that it has",
        "tiltlab note study.tiltlab 'It clips the rim here' --run 6200 --frame 180 --star");
    command.required("STUDY", options->study, "", "The study");
    command.text("TEXT", options->text, "", "The note; without --run or --figure it is on the study");
    command.integer("--run", options->run, 1, maxRuns, "The run that it is on");
    command.integer("--frame", options->frame, 0, INT32_MAX, "The frame of that run");
    command.flag("--star", options->star, "Star that run");
    command.integer("--figure", options->figure, 1, INT32_MAX,
                    "The saved figure that it is on, counted from 1");
    command.text("--author", options->author, "NAME", "Who signs it; by default your account's name");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
