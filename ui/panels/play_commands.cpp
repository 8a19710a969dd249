#include "ui/panels/play_commands.h"

#include "core/experiment/agent_files.h"
#include "core/study/study_reader.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/panels/note_list.h"

namespace tiltlab::ui {

PlayCommands::PlayCommands(Models& models, QWidget& window) : models_(models), window_(window) {
    for (const Job* job : {&preparing_, &solving_}) {
        connect(job, &Job::failed, this, [this](const QString& message) { showError(&window_, message); });
    }
}

void PlayCommands::open(const std::function<PlayRequest()>& prepare) {
    preparing_.start([prepare](const std::stop_token& /*stop*/) { return prepare(); },
                     [this](PlayRequest request) {
                         models_.replay.playback().setPlaying(false);
                         const std::string world = request.venue.stage.world->info().name;
                         auto* play = new PlayWindow(window_, std::move(request), qs(signingName()),
                                                     &Sweeper::newStudyPath);
                         connect(play, &PlayWindow::played, this, [this, world](const Path& study) {
                             attempt(&window_, [&] {
                                 std::vector<Path> studies = models_.workspace.snapshot().paths;
                                 std::erase_if(studies, [&](const Path& shown) {
                                     return StudyReader(shown).provenance().world != world;
                                 });
                                 studies.push_back(study);
                                 models_.workspace.open(studies);
                             });
                         });
                         play->show();
                         play->activateWindow();
                     });
}

std::function<Venue()> PlayCommands::venueOf(const StageChoice& stage) const {
    const Experiment& experiment = models_.document.experiment();
    const bool isOwn = std::ranges::count(experiment.stages, stage) > 0;
    const StageCache& loaded = models_.document.validation().stages;
    return [stage, isOwn, experiment, worlds = models_.document.worlds(),
            known = loaded.contains(stage.file) ? loaded.at(stage.file) : LoadedStage()] {
        Venue venue{stage.name(),
                    known.stage ? known
                                : loadStage(stage.file, worlds, isOwn ? experiment.origin.folder : Path())};
        if (isOwn) {
            venue.settings = experiment.set;
            venue.seed = experiment.seed;
            venue.firstRepeat = experiment.firstRepeat;
            for (std::size_t measure = 0; measure < experiment.measures.size(); ++measure) {
                venue.measures.push_back(loadMeasure(experiment, measure, *venue.stage.world));
            }
        }
        return venue;
    };
}

void PlayCommands::playStage(const StageChoice& stage) {
    open([prepare = venueOf(stage)] { return PlayRequest{prepare()}; });
}

void PlayCommands::solveStage(const StageChoice& stage) {
    const auto solve = [prepare = venueOf(stage)](const std::stop_token& /*stop*/) {
        const Venue venue = prepare();
        const WorldInfo& world = venue.stage.world->info();
        if (world.solver.empty()) {
            throw InputError("the " + world.name + " world has no solver");
        }
        RunSpec spec = venue.specOf(venue.firstRepeat, world.solver);
        spec.solution = simulate(*venue.stage.stage, spec).solution;
        return std::pair(venue, spec);
    };
    solving_.start(solve, [this](const std::pair<Venue, RunSpec>& solved) {
        models_.replay.tryOut(solved.first.label, solved.first.stage, solved.second);
    });
}

void PlayCommands::playUnsaved(const std::string& label, const std::function<LoadedStage()>& load) {
    open([label, load] { return PlayRequest{{label, load()}}; });
}

void PlayCommands::playLead(std::optional<int> frame) {
    const LeadRun& lead = models_.replay.lead();
    const OpenStudy* study = lead.id ? models_.workspace.shownStudy(lead.id->study) : nullptr;
    open([lead, frame, replays = models_.replay.playback().replays(),
          path = study != nullptr ? study->path() : Path(), seed = models_.document.experiment().seed] {
        constexpr std::int64_t mostRepeats = 1'000'000;
        PlayRequest request{{lead.stageName, lead.stage, lead.spec.settings,
                             path.empty() ? seed : StudyReader(path).experiment().seed, 1,
                             lead.spec.measures},
                            replays->runs().front()};
        Venue& venue = request.venue;
        while (runSeed(venue.seed, venue.label, venue.firstRepeat) != lead.spec.seed) {
            if (++venue.firstRepeat > mostRepeats) {
                throw InputError(
                    "this run's seed is that of no repeat of the experiment, so no attempt can meet it");
            }
        }
        if (request.ghost->label.isEmpty()) {
            request.ghost->label = qs(lead.spec.agent);
        }
        if (frame) {
            request.opening = actionsUntil(*lead.stage.stage, lead.spec, *frame);
            request.nameSuffix = " after " + lead.spec.agent + " from frame " + std::to_string(*frame);
        }
        return request;
    });
}

} // namespace tiltlab::ui
