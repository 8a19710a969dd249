#include "core/policy/policy_file.h"

#include "core/world/agent_abort.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace tiltlab {
namespace {

constexpr int policyFormat = 1;
constexpr double largestNumber = 1e30;

/// Appends them to `numbers`.
template <class Number>
void readNumbers(const TomlNode& list, std::vector<Number>& numbers, std::size_t due,
                 std::string_view because, double least = -largestNumber) {
    if (list.items().size() != due) {
        list.fail(fmt::format("{} has {} here, but {} {}", list.key(),
                              counted(std::ssize(list.items()), "number"), because, due));
    }
    for (const TomlNode& item : list.items()) {
        numbers.push_back(static_cast<Number>(item.number(least, largestNumber)));
    }
}

Network::Layer readLayer(const TomlNode& node, const std::vector<Network::Layer>& before) {
    node.allowOnly({"activation", "biases", "weights"});
    const std::vector<TomlNode>& rows = node.require("weights").items();
    if (rows.empty() || rows.front().items().empty()) {
        node.require("weights").fail("weights must not be empty");
    }
    const Names& names = activationNames();
    Network::Layer layer{
        .activation = static_cast<Activation>(
            std::ranges::find(names, node.require("activation").choice(names)) - names.begin())};
    for (const TomlNode& row : rows) {
        readNumbers(row, layer.weights,
                    before.empty() ? rows.front().items().size() : before.back().biases.size(),
                    before.empty() ? "the first row has" : "the layer before gives");
    }
    readNumbers(node.require("biases"), layer.biases, rows.size(), "the rows of weights are");
    return layer;
}

Network readNetwork(const TomlNode& document) {
    Network network;
    for (const TomlNode& layer : document.require("layer").items()) {
        network.layers.push_back(readLayer(layer, network.layers));
    }
    if (network.layers.empty()) {
        document.fail("a policy needs at least one [[layer]]");
    }
    if (const TomlNode* node = document.find("normalisation")) {
        constexpr double tiny = 1e-30;
        node->allowOnly({"clip", "mean", "deviation"});
        auto& [mean, deviation, clip] = network.normalisation;
        readNumbers(node->require("mean"), mean, network.inputs(), "the first layer takes");
        readNumbers(node->require("deviation"), deviation, network.inputs(), "the first layer takes", tiny);
        clip = node->require("clip").number(tiny, largestNumber);
    }
    return network;
}

const World& worldOf(const TomlNode& node, const Worlds& worlds) {
    Names known;
    for (const World* world : worlds) {
        if (world->info().name == node.text()) {
            return *world;
        }
        known.push_back(world->info().name);
    }
    node.fail(fmt::format("the policy is of the world '{}', not of {}", node.text(), joined(known, " or ")));
}

template <class Number>
std::string listOf(std::span<const Number> numbers) {
    return fmt::format("[{:#}]", fmt::join(numbers, ", "));
}

} // namespace

AgentInfo policyAgentInfo() {
    return {.name = "policy",
            .help = "Runs a trained network, from a file that Python's tiltlab.export_policy writes",
            .fileSuffix = ".policy"};
}

std::string policyText(const Policy& policy) {
    Names observations;
    for (const std::string& name : policy.learner.observations) {
        observations.push_back(tomlText(name));
    }
    Names lines{fmt::format("policy_format = {}", policyFormat), "world = " + tomlText(policy.world),
                "observations = [" + joined(observations) + "]",
                "action = " + tomlText(policy.learner.action),
                fmt::format("action_repeat = {}", policy.learner.actionRepeat)};
    for (const auto& [name, value] : policy.learner.settings) {
        lines.push_back(fmt::format("set.{} = {}", name, tomlText(value)));
    }
    if (const auto& [mean, deviation, clip] = policy.network.normalisation; !mean.empty()) {
        lines.insert(lines.end(),
                     {"\n[normalisation]", "clip = " + tomlText(std::min(clip, largestNumber)),
                      "mean = " + listOf<double>(mean), "deviation = " + listOf<double>(deviation)});
    }
    for (const Network::Layer& layer : policy.network.layers) {
        lines.insert(
            lines.end(),
            {"\n[[layer]]",
             "activation = " + tomlText(activationNames().at(static_cast<std::size_t>(layer.activation))),
             "biases = " + listOf<float>(layer.biases), "weights = ["});
        for (std::size_t first = 0; first < layer.weights.size(); first += layer.inputs()) {
            lines.push_back("    " + listOf(std::span(layer.weights).subspan(first, layer.inputs())) + ",");
        }
        lines.emplace_back("]");
    }
    return joined(lines, "\n") + "\n";
}

PolicyFile::PolicyFile(const std::string& fileName, const std::string& bytes, const Worlds& worlds) {
    name = fileName;
    text = bytes;
    if (bytes.starts_with("PK\3\4")) {
        throw InputError({fileName},
                         "this is a zip file, as PyTorch saves; tiltlab.export_policy makes a policy of it");
    }
    const TomlNode document = TomlNode::parse(bytes, fileName);
    if (const TomlNode& format = document.require("policy_format");
        format.integer(1, INT32_MAX) > policyFormat) {
        format.fail("the policy is from a newer Tiltlab than this");
    }
    document.allowOnly({"policy_format", "world", "observations", "action", "action_repeat", "set",
                        "normalisation", "layer"});
    const WorldInfo& world = worldOf(document.require("world"), worlds).info();
    const TomlNode* set = document.find("set");
    policy_ = {world.name,
               {.observations = document.require("observations").texts(),
                .action = document.require("action").choice(world.learning.actions),
                .actionRepeat =
                    static_cast<int>(document.require("action_repeat").integer(1, world.learning.mostRepeat)),
                .settings = set != nullptr ? readSettings(*set, world.learning.parameters) : Settings()},
               readNetwork(document)};
    world.learning.check(policy_.learner, document.require("observations").place());
}

void PolicyFile::checkFits(const Spaces& spaces) const {
    const Network& network = policy_.network;
    if (network.inputs() != spaces.low.size()) {
        throw InputError({name}, fmt::format("the network has {}, but the observation of {} has {} here",
                                             counted(static_cast<std::int64_t>(network.inputs()), "input"),
                                             listed(policy_.learner.observations),
                                             counted(std::ssize(spaces.low), "number")));
    }
    if (network.outputs() != spaces.actions) {
        throw InputError({name}, fmt::format("the network has {}, but the action '{}' needs {} here",
                                             counted(static_cast<std::int64_t>(network.outputs()), "output"),
                                             policy_.learner.action, spaces.actions));
    }
}

ActionValues PolicyFile::act(std::span<const float> observation, const std::vector<bool>& legal) const {
    ActionValues outputs = policy_.network.evaluate(observation);
    if (std::ranges::any_of(outputs, [](double output) { return std::isnan(output); })) {
        throw AgentAbort(AgentAbort::error, "the network overflows, and gives no number");
    }
    if (legal.empty()) {
        std::ranges::transform(outputs, outputs.begin(),
                               [](double output) { return std::clamp(output, -1.0, 1.0); });
        return outputs;
    }
    std::size_t best = 0;
    for (std::size_t choice = 0; choice < legal.size(); ++choice) {
        best = legal[choice] && (!legal[best] || outputs[choice] > outputs[best]) ? choice : best;
    }
    return {static_cast<double>(best)};
}

} // namespace tiltlab
