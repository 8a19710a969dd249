#include "ui/models/replay_controller.h"

#include "core/analysis/group.h"
#include "core/analysis/side_by_side.h"
#include "core/experiment/variable_stage.h"
#include "ui/base/strings.h"

namespace tiltlab::ui {
namespace {

struct Wanted {
    RunId id;
    Path study;
    std::shared_ptr<Replayer> replayer;
};

/// By what differs among them, and by how each ended.
void nameRuns(std::vector<RunReplay>& runs, LeadRun& lead, const std::vector<RunId>& ids,
              const Snapshot& snapshot) {
    const RunTable& table = *snapshot.table;
    Rows rows;
    for (const RunId id : ids) {
        if (const std::optional<Row> row = table.rowOf(id)) {
            rows.push_back(*row);
        }
    }
    if (rows.size() == runs.size()) {
        for (std::size_t i = 0; const std::string& name : namesByDifference(table, rows, snapshot.titles)) {
            runs[i].label = plainTitle(
                name + ": " + inSentence(phraseOf(table, {column::outcome}, rows[i], snapshot.titles)));
            ++i;
        }
        lead.sideBySide = sideBySide(table, rows, snapshot.titles);
    }
}

} // namespace

ReplayController::ReplayController(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::selectionChanged, this, &ReplayController::loadSelection);
    connect(&loading_, &Job::failed, this,
            [this](const QString& message) { present({{.notice = sentence(message)}, nullptr}); });
}

void ReplayController::loadSelection() {
    std::vector<Wanted> wanted;
    for (const RunId id : workspace_.selection()) {
        if (const OpenStudy* study = workspace_.shownStudy(id.study)) {
            wanted.push_back({id, study->path(), study->replayer()});
        }
    }
    if (wanted.empty()) {
        loading_.cancel();
        present({});
        return;
    }
    const auto load = [wanted, snapshot = workspace_.snapshot()](const std::stop_token& stop) {
        std::vector<RunId> played;
        LeadRun lead;
        std::vector<RunReplay> runs;
        int elsewhere = 0;
        for (const auto& [id, path, replayer] : wanted) {
            const StudyReader study(path);
            if (study.schema().imported() && runs.empty()) {
                return Loaded{
                    {.id = id,
                     .values = study.row(id.run),
                     .notice =
                         tr("This run cannot be replayed: it was imported from %1, which holds only results.")
                             .arg(qs(study.provenance().source))},
                    nullptr};
            }
            const std::string stage = study.schema().imported() ? "" : study.schema().blockOf(id.run).stage;
            if (!runs.empty() && (stage != lead.stageName || stop.stop_requested())) {
                ++elsewhere;
                continue;
            }
            Replay replay = replayer->replay(study, id.run);
            const LoadedStage loaded = replayer->stage(study, stage);
            if (runs.empty()) {
                lead = {id, stage, loaded, replay.spec, replay.row};
            } else if (variablesIn(replay.spec.settings) != variablesIn(lead.spec.settings)) {
                ++elsewhere;
                continue;
            }
            lead.notice = lead.notice.isEmpty() ? qs(replay.mismatch + replay.remark) : lead.notice;
            runs.push_back({tr("Run %1").arg(id.run), std::move(replay.recording)});
            played.push_back(id);
        }
        nameRuns(runs, lead, played, snapshot);
        if (elsewhere > 0) {
            lead.notice = (lead.notice + " " +
                           tr("Selected runs on other stages or variants are left out (%1).").arg(elsewhere))
                              .trimmed();
        }
        return Loaded{lead, std::make_shared<ReplaySet>(std::move(runs))};
    };
    loading_.start(load, [this, frame = workspace_.wantedFrame()](Loaded loaded) {
        present(std::move(loaded));
        playback_.seek(frame.value_or(0));
        playback_.setPlaying(!frame);
    });
}

void ReplayController::tryOut(const std::string& stageName, const LoadedStage& stage, const RunSpec& spec) {
    if (!workspace_.selection().empty()) {
        disconnect(&workspace_, &Workspace::selectionChanged, this,
                   &ReplayController::loadSelection); // the picture stays
        workspace_.select({});
        connect(&workspace_, &Workspace::selectionChanged, this, &ReplayController::loadSelection);
    }
    const auto run = [=](const std::stop_token& /*stop*/) {
        std::vector<RunReplay> runs(1);
        const RunResult result = simulate(*stage.stage, spec, &runs.front().recording);
        LeadRun lead{{},
                     stageName,
                     stage,
                     spec,
                     {{column::outcome, result.outcome}},
                     qs(result.remark),
                     stage.stage->variant(spec.settings)};
        lead.spec.solution.clear(); // it would not fit other values
        lead.values.insert(result.metrics.begin(), result.metrics.end());
        return Loaded{lead, std::make_shared<ReplaySet>(std::move(runs))};
    };
    const auto take = [this](Loaded loaded) {
        present(std::move(loaded));
        playback_.seek(playback_.lastFrame());
    };
    loading_.start(run, take, Job::Earlier::Finishes);
}

void ReplayController::present(Loaded loaded) {
    lead_ = std::move(loaded.first);
    playback_.setReplays(std::move(loaded.second));
    emit leadChanged();
}

} // namespace tiltlab::ui
