#include "app/graphics.h"

namespace tiltlab::app {
namespace {

[[noreturn]] void refuse(const std::string& what) {
    throw InputError("this Tiltlab was built without Qt (TILTLAB_GUI=OFF), so it cannot " + what);
}

} // namespace

void showWindow(const Names& /*files*/, std::optional<std::int64_t> /*run*/) {
    refuse("open the window; 'tiltlab --help' lists its commands");
}

void writeReport(const Report& /*report*/, const Path& /*file*/) {
    refuse("write a report; 'summary' still prints its tables");
}

Names writeSharedPage(const Path& /*study*/, const ShareOptions& /*options*/, const Path& /*file*/) {
    refuse("draw the figures of a page");
}

Names writeChart(const Chart& /*chart*/, const Path& /*file*/, const Page& /*page*/) {
    refuse("draw figures; --data still writes their numbers");
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the build with Qt takes it over
void writeReplay(Recording /*recording*/, const Path& /*file*/, const PictureRequest& /*picture*/) {
    refuse("draw a run; --trace still writes its path");
}

} // namespace tiltlab::app
