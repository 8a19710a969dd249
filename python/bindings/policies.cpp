// Writing and running the files of the kind `policy`.
#include "core/api/api.h"
#include "core/environment/environment.h"
#include "core/experiment/agent_files.h"
#include "core/policy/policy_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "python/bindings/binding.h"

namespace tiltlab::python {
namespace {

/// Its weights row by row, its biases, and its activation.
using Layer = std::tuple<std::vector<float>, std::vector<float>, std::size_t>;

void writePolicy(const Path& path, const Environment& environment, const std::vector<Layer>& layers,
                 const std::vector<double>& mean, const std::vector<double>& deviation, double clip) {
    Policy policy{environment.stage().world->info().name, environment.learner(), {{mean, deviation, clip}}};
    for (const auto& [weights, biases, activation] : layers) {
        if (biases.empty() || weights.size() % biases.size() != 0) {
            throw InputError("a layer needs a row of weights for each of its biases");
        }
        policy.network.layers.push_back({weights, biases, static_cast<Activation>(activation)});
    }
    const PolicyFile checked(path.string(), policyText(policy), worlds());
    checked.checkFits(environment.spaces());
    writeFile(path, checked.text);
}

ActionValues act(const PolicyFile& file, const std::vector<float>& observation,
                 const std::vector<bool>& legal) {
    const Network& network = file.policy().network;
    if (observation.size() != network.inputs()) {
        throw InputError({file.name}, fmt::format("an observation must have {} numbers, not {}",
                                                  network.inputs(), observation.size()));
    }
    if (!legal.empty() && legal.size() != network.outputs()) {
        throw InputError({file.name},
                         fmt::format("a mask must have {} numbers, not {}", network.outputs(), legal.size()));
    }
    return file.act(observation, legal);
}

} // namespace

void bindPolicies(py::module_& module) {
    module.attr("activations") = activationNames();
    module.def("write_policy", &writePolicy);
    py::class_<PolicyFile>(module, "PolicyFile")
        .def(py::init(
            [](const std::string& name) { return PolicyFile(name, agentFileText({}, name), worlds()); }))
        .def_property_readonly("action", [](const PolicyFile& self) { return self.policy().learner.action; })
        .def("act", &act);
}

} // namespace tiltlab::python
