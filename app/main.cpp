// The program: the one place that turns errors into messages and exit statuses.
#include "app/command.h"
#include "app/graphics.h"
#include "core/base/system.h"

#include <iostream>

namespace tiltlab::app {
namespace {

Exit run(int count, char** arguments) {
    keepChildrensStatuses();
    setTiltlabProgram(launchCommand());
    Names files;
    const Exit status = runCommandLine(count, arguments, [&](Command program) {
        program.repeated("FILE", files, "", "Studies, an experiment or a stage to open in the window");
        program.onRun([&] {
            showWindow(files);
            return Exit::Success;
        });
        addRun(program);
        addSolve(program);
        addSweep(program);
        addMerge(program);
        addSubmit(program);
        addExport(program);
        addSummary(program);
        addPlot(program);
        addCompare(program);
        addRank(program);
        addInteraction(program);
        addImportance(program);
        addRetest(program);
        addRename(program);
        addNote(program);
        addReport(program);
        addShare(program);
        addImport(program);
        addReplay(program);
        addVerify(program);
        addInfo(program);
        addList(program);
        addReadMesh(program);
    });
    if (!std::cout.flush()) {
        throw std::runtime_error("cannot write to standard output: " + lastSystemError());
    }
    return status;
}

int report(const std::exception& error, Exit status) {
    std::cerr << "tiltlab: " << error.what() << '\n';
    return static_cast<int>(status);
}

} // namespace
} // namespace tiltlab::app

int main(int count, char** arguments) {
    using namespace tiltlab::app;
    try {
        return static_cast<int>(run(count, arguments));
    } catch (const tiltlab::InputError& error) {
        return report(error, Exit::BadInput);
    } catch (const std::exception& error) {
        return report(error, Exit::Failure);
    }
}
