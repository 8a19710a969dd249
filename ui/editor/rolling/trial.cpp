#include "ui/editor/rolling/trial.h"

#include "core/rolling/world/rolling_world.h"
#include "ui/base/colours.h"
#include "ui/base/strings.h"

#include <QObject>

namespace tiltlab::ui {

Trial trialOf(const rolling::StageLayout& layout, const std::string& agent) {
    Recording recording;
    const RunResult result = simulate(*rolling::makeStage(layout), {agent}, &recording);
    const bool finishes = result.metrics.at("completed") == Value(1.0);
    Guide route{{}, seriesColour(finishes ? 2 : 3), 2.5, 0.3};
    for (int frame = 0; frame < recording.lastFrame + 4; frame += 4) {
        route.points.push_back(toVector(recording.motions.front().at(frame).position));
    }
    const QString verdict =
        finishes
            ? QObject::tr("The %1 finishes in %2 s")
                  .arg(qs(agent))
                  .arg(recording.lastFrame * recording.frameSeconds, 0, 'f', 1)
            : QObject::tr("The %1 does not finish: %2").arg(qs(agent), qs(result.outcome).replace('_', ' '));
    return {verdict, route, std::move(recording)};
}

} // namespace tiltlab::ui
