#include "app/console.h"
#include "app/graphics.h"
#include "ui/base/application.h"
#include "ui/base/strings.h"
#include "ui/figures/figure_file.h"
#include "ui/figures/report_file.h"
#include "ui/panels/main_window.h"
#include "ui/scene/replay_file.h"
#include "ui/share/shared_page.h"

namespace tiltlab::app {

using Display = ui::Application::Display;

void showWindow(const Names& files, std::optional<std::int64_t> run) {
    const ui::Application application(Display::Needed);
    ui::Models models(worlds());
    ui::MainWindow window(models);
    window.show();
    window.start(ui::qs(files), run);
    ui::Application::exec();
}

Names writeChart(const Chart& chart, const Path& file, const Page& page) {
    const ui::Application application(Display::Unused);
    return ui::writeFigure(chart, page, file);
}

void writeReport(const Report& report, const Path& file) {
    const ui::Application application(Display::Unused);
    ui::writeReport(report, file);
}

Names writeSharedPage(const Path& study, const ShareOptions& options, const Path& file) {
    const ui::Application application(Display::Unused);
    return ui::writeSharedPage(study, worlds(), options, file);
}

void writeReplay(Recording recording, const Path& file, const PictureRequest& picture) {
    const std::int64_t frame = picture.frame.value_or(recording.lastFrame);
    if (frame > recording.lastFrame) {
        throw InputError("the run has only " + counted(recording.lastFrame, "frame"));
    }
    const ui::Application application(Display::IfThere);
    std::vector<ui::RunReplay> runs(1);
    runs.front().recording = std::move(recording);
    ui::Renderer renderer;
    ui::writeReplayFile(renderer,
                        {.replays = std::make_shared<ui::ReplaySet>(std::move(runs)),
                         .frame = static_cast<int>(frame),
                         .camera = {chosen<ui::CameraMode>(cameraNames(), picture.camera)}},
                        {picture.width, picture.height}, picture.film, file);
    warn(renderer.isSolid()
             ? ""
             : "without a display that has OpenGL 3.3, the run is drawn from above; xvfb-run gives one");
}

} // namespace tiltlab::app
