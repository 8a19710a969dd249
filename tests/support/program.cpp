#include "tests/support/program.h"

#include "core/base/process.h"

#include <QDir>
#include <QProcess>

namespace tiltlab::test {

namespace {

/// Tests read meshes through the program that they were built with.
const bool programIsSet = (setTiltlabProgram(TILTLAB_PROGRAM), true);

} // namespace

std::string programPath() {
    return TILTLAB_PROGRAM;
}

Ran execute(const std::string& program, const Names& arguments, const Environment& environment,
            const Path& folder) {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        variables.remove(name);
    }
    for (const auto& [name, value] : environment) {
        variables.insert(name.c_str(), value.c_str());
    }
    QStringList words;
    std::ranges::transform(arguments, std::back_inserter(words), QString::fromStdString);

    QProcess process;
    process.setProcessEnvironment(variables);
    process.setWorkingDirectory(folder.empty() ? QDir::tempPath() : folder.c_str());
    process.start(program.c_str(), words);
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

std::string outputOf(const Names& arguments, const Environment& environment) {
    const Ran ran = tiltlab(arguments, environment);
    if (ran.status != 0) {
        throw std::runtime_error("tiltlab " + joined(arguments, " ") + " failed: " + ran.err);
    }
    return ran.out;
}

} // namespace tiltlab::test
