// The file of the kind `policy`: a network, with what it observes and what its outputs mean. docs/formats.md
// has the format.
#pragma once

#include "core/policy/network.h"
#include "core/world/world.h"

namespace tiltlab {

/// The kind `policy`, which every world has.
AgentInfo policyAgentInfo();

struct Policy {
    std::string world;
    LearnerSpec learner; ///< without rewards
    Network network;
};

std::string policyText(const Policy& policy);

class PolicyFile : public AgentFile {
public:
    /// Throws, with the line, on a fault in the file, or if it is of none of these worlds.
    PolicyFile(const std::string& fileName, const std::string& bytes, const Worlds& worlds);

    const Policy& policy() const { return policy_; }
    void checkFits(const Stage& stage) const override { checkFits(stage.spaces(policy_.learner)); }
    void checkFits(const Spaces& spaces) const;

    /// The network's outputs, each kept within -1 and 1. If there are `legal` choices, the index of the one
    /// with the highest output. Throws an AgentAbort if an output is no number.
    ActionValues act(std::span<const float> observation, const std::vector<bool>& legal = {}) const;

private:
    Policy policy_;
};

} // namespace tiltlab
