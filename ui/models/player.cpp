#include "ui/models/player.h"

#include "ui/base/strings.h"

namespace tiltlab::ui {
namespace {

struct Wanted {
    RunId id;
    Path study;
    std::shared_ptr<Replayer> replayer;
    QString prefix; ///< of its label
};

} // namespace

Player::Player(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::selectionChanged, this, &Player::loadSelection);
    connect(&loading_, &Job::failed, this,
            [this](const QString& message) { present({{.notice = sentence(message)}, nullptr}); });
}

void Player::loadSelection() {
    std::vector<Wanted> wanted;
    for (const RunId id : workspace_.selection()) {
        if (const OpenStudy* study = workspace_.shownStudy(id.study)) {
            wanted.push_back({id, study->path(), study->replayer(),
                              workspace_.snapshot().paths.size() > 1 ? study->name() + ", " : QString()});
        }
    }
    if (wanted.empty()) {
        loading_.cancel();
        present({});
        return;
    }
    const auto load = [wanted](const std::stop_token& stop) {
        LeadRun lead;
        std::vector<Take> takes;
        int elsewhere = 0;
        for (const auto& [id, path, replayer, prefix] : wanted) {
            const StudyReader study(path);
            if (study.schema().imported() && takes.empty()) {
                return Loaded{
                    {.id = id,
                     .values = study.row(id.run),
                     .notice =
                         tr("This run cannot be replayed: it was imported from %1, which holds only results.")
                             .arg(qs(study.provenance().source))},
                    nullptr};
            }
            const std::string stage = study.schema().imported() ? "" : study.schema().blockOf(id.run).stage;
            if (!takes.empty() && (stage != lead.stageName || stop.stop_requested())) {
                ++elsewhere;
                continue;
            }
            Replay replay = replayer->replay(study, id.run);
            if (takes.empty()) {
                lead = {id, stage, replayer->stage(study, stage), replay.spec, replay.row};
            }
            lead.notice = lead.notice.isEmpty() ? qs(replay.mismatch + replay.remark) : lead.notice;
            takes.push_back(
                {prefix + tr("run %1, %2").arg(id.run).arg(qs(toText(replay.row.at(column::outcome)))),
                 std::move(replay.recording)});
        }
        if (elsewhere > 0) {
            lead.notice =
                (lead.notice + " " + tr("Selected runs on other stages are left out (%1).").arg(elsewhere))
                    .trimmed();
        }
        return Loaded{lead, std::make_shared<Show>(std::move(takes))};
    };
    loading_.start(load, [this](Loaded loaded) {
        present(std::move(loaded));
        playback_.setPlaying(true);
    });
}

void Player::tryOut(const std::string& stageName, const LoadedStage& stage, const RunSpec& spec) {
    if (!workspace_.selection().empty()) {
        disconnect(&workspace_, &Workspace::selectionChanged, this,
                   &Player::loadSelection); // the picture stays
        workspace_.select({});
        connect(&workspace_, &Workspace::selectionChanged, this, &Player::loadSelection);
    }
    const auto run = [=](const std::stop_token& /*stop*/) {
        std::vector<Take> takes(1);
        const RunResult result = simulate(*stage.stage, spec, &takes.front().recording);
        LeadRun lead{{}, stageName, stage, spec, {{column::outcome, result.outcome}}, qs(result.remark)};
        for (std::size_t i = 0; const Column& metric : stage.stage->measures(spec.agent).metrics) {
            lead.values[metric.name] = result.metrics[i++];
        }
        return Loaded{lead, std::make_shared<Show>(std::move(takes))};
    };
    const auto take = [this](Loaded loaded) {
        present(std::move(loaded));
        playback_.seek(playback_.lastFrame());
    };
    loading_.start(run, take, Job::Earlier::Finishes);
}

void Player::present(Loaded loaded) {
    lead_ = std::move(loaded.first);
    playback_.setShow(std::move(loaded.second));
    emit leadChanged();
}

} // namespace tiltlab::ui
