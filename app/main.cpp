// The program: the one place that names the worlds, and that turns errors into messages and exit statuses.
#include "app/command.h"
#include "app/graphics.h"
#include "core/base/system.h"
#include "core/rolling/rolling_world.h"
#include "core/tactics/tactics_world.h"

#include <iostream>

namespace tiltlab::app {
namespace {

Exit run(int count, char** arguments) {
    const Worlds worlds{&rolling::world(), &tactics::world()};
    Names files;
    const Exit status = runCommandLine(count, arguments, [&](Command program) {
        program.repeated("FILE", files, "", "Studies, an experiment or a stage to open in the window");
        program.onRun([&] {
            showWindow(worlds, files);
            return Exit::Success;
        });
        addRun(program, worlds);
        addSweep(program, worlds);
        addMerge(program, worlds);
        addSubmit(program, worlds);
        addExport(program);
        addSummary(program);
        addPlot(program, worlds);
        addCompare(program);
        addImportance(program);
        addRetest(program, worlds);
        addReport(program, worlds);
        addImport(program, worlds);
        addReplay(program, worlds);
        addVerify(program, worlds);
        addInfo(program, worlds);
        addList(program, worlds);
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
