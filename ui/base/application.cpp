#include "ui/base/application.h"

#include "core/base/error.h"
#include "core/base/system.h"
#include "core/base/version.h"
#include "ui/base/job.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"

#include <QSurfaceFormat>
#include <array>
#include <clocale>

namespace tiltlab::ui {
namespace {

char** programArguments() {
    static std::string name = "tiltlab";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    return arguments.data();
}

bool isMeantOffscreen() {
    return qgetenv("QT_QPA_PLATFORM").startsWith("offscreen");
}

} // namespace

int& Application::prepare(Display display) {
    if (display == Display::Needed && !hasDisplay()) {
        throw InputError(
            "there is no display to open the window on; 'tiltlab --help' lists the commands that need none");
    }
    if (display == Display::Unused || !hasDisplay()) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        for (const char* scaling : {"QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"}) {
            qunsetenv(scaling);
        }
    } else if (!isMeantOffscreen()) {
        // Qt aborts when none of the platforms in this list can start, as Wayland cannot without qt6-wayland.
        QByteArrayList platforms{
            qgetenv("QT_QPA_PLATFORM"), qEnvironmentVariableIsEmpty("DISPLAY") ? "" : "xcb",
            qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ? "" : "wayland", "offscreen"};
        platforms.removeAll("");
        qputenv("QT_QPA_PLATFORM", platforms.join(';'));
    }
    // Qt would complain on a cluster's every job that it has no desktop's folder and no locale.
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (!text.contains("XDG_RUNTIME_DIR not set") && !text.startsWith(R"(Detected locale "C")")) {
                usual(type, context, text);
            }
        });
    qputenv("QT3D_RENDERER", "opengl"); // the default renderer crashes without a window
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    static int count = 1;
    return count;
}

Application::Application(Display display) : QApplication(prepare(display), programArguments()) {
    if (display == Display::Needed && platformName() == "offscreen" && !isMeantOffscreen()) {
        throw InputError("the display cannot be opened; under Wayland, Qt needs the package qt6-wayland");
    }
    // Qt has just adopted the user's locale, in which libraries would misread "1.5".
    std::setlocale(LC_NUMERIC, "C");
    QLocale::setDefault(QLocale::c());
    setOrganizationName("Tiltlab");
    setApplicationName("Tiltlab");
    setApplicationVersion(qs(programVersion()));
    setWindowIcon(icon("tiltlab"));
    applyTheme(Theme::System);
}

Application::~Application() {
    Job::waitForAll();
}

} // namespace tiltlab::ui
