// What the parts of the module `tiltlab._core` share. Arrays are Python's own, and pass by the buffer
// protocol, so that the module depends on no version of NumPy.
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/value.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <functional>
#include <span>
#include <stop_token>

namespace tiltlab::python {

namespace py = pybind11;

void bindStudies(py::module_& module);
void bindEnvironments(py::module_& module);
void bindPolicies(py::module_& module);

/// The items of an array, which is held for as long as this lives.
template <class Item>
class Items {
public:
    explicit Items(const py::buffer& array) : held_(array.request(!std::is_const_v<Item>)) {
        if (held_.format != py::format_descriptor<std::remove_const_t<Item>>::format() ||
            PyBuffer_IsContiguous(held_.view(), 'C') == 0) {
            throw py::type_error("the array has another type, or is not contiguous");
        }
    }

    std::span<Item> operator*() const {
        return {static_cast<Item*>(held_.ptr), static_cast<std::size_t>(held_.size)};
    }

private:
    py::buffer_info held_;
};

/// The values that `wholeNumbers` names become ints.
py::dict toDict(const Settings& values, const Names& wholeNumbers);

/// Runs `work` on a thread of its own, without the GIL, and meanwhile calls `tick` several times a second. On
/// Ctrl-C, or if `tick` raises, it stops the work, waits for it, and raises that.
void interruptibly(const std::function<void(std::stop_token)>& work, const std::function<void()>& tick = {});

/// Each as a TiltlabWarning, unless it is empty.
void warn(const Names& warnings);

} // namespace tiltlab::python
