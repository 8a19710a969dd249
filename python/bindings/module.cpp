// The module `tiltlab._core`. python/tiltlab/_core.pyi declares all that it has.
#include "core/base/process.h"
#include "core/base/version.h"

#include <chrono>
#include <future>
#include <thread>

#include "python/bindings/binding.h"

namespace tiltlab::python {

py::dict toDict(const Settings& values, const Names& wholeNumbers) {
    py::dict all;
    for (const auto& [name, value] : values) {
        const auto* number = std::get_if<double>(&value);
        all[py::str(name)] = number != nullptr && contains(wholeNumbers, name)
                                 ? py::cast(static_cast<std::int64_t>(*number))
                                 : py::cast(value);
    }
    return all;
}

void interruptibly(const std::function<void(std::stop_token)>& work, const std::function<void()>& tick) {
    std::packaged_task<void(std::stop_token)> task(work);
    std::future<void> done = task.get_future();
    {
        const py::gil_scoped_release others;
        const std::jthread worker(std::move(task));
        while (done.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
            const py::gil_scoped_acquire own;
            if (PyErr_CheckSignals() != 0) {
                throw py::error_already_set();
            }
            if (tick) {
                tick();
            }
        }
    }
    done.get();
}

void warn(const Names& warnings) {
    const py::object category = py::module_::import("tiltlab._core").attr("TiltlabWarning");
    for (const std::string& warning : warnings) {
        if (!warning.empty() && PyErr_WarnEx(category.ptr(), warning.c_str(), 2) != 0) {
            throw py::error_already_set();
        }
    }
}

} // namespace tiltlab::python

PYBIND11_MODULE(_core, module) {
    using namespace tiltlab;
    using namespace tiltlab::python;
    py::register_exception<InputError>(module, "InputError", PyExc_ValueError).doc() =
        "Bad input, with the message that the command would print.";
    module.attr("TiltlabWarning") = py::reinterpret_steal<py::object>(PyErr_NewExceptionWithDoc(
        "tiltlab._core.TiltlabWarning", "Something that is allowed, but probably not meant.",
        PyExc_UserWarning, nullptr));
    module.attr("version") = programVersion();
    module.def("set_program", &setTiltlabProgram);
    bindStudies(module);
    bindEnvironments(module);
    bindPolicies(module);
}
