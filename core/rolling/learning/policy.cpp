// Steers a ball by a trained network.
#include "core/policy/policy_file.h"
#include "core/rolling/learning/actuator.h"
#include "core/rolling/learning/learning.h"
#include "core/rolling/learning/senses.h"
#include "core/world/agent_abort.h"

namespace tiltlab::rolling {
namespace {

class PolicyAgent : public Agent {
public:
    explicit PolicyAgent(const AgentContext& context)
        : file_(std::static_pointer_cast<const PolicyFile>(context.file)),
          senses_(spec(), context.assets, context.sharedSettings),
          actuator_(spec()),
          observation_(file_->policy().network.inputs()) {}

    Control control(const Observation& obs) override {
        if (frames_++ % spec().actionRepeat == 0) {
            senses_.follow(obs);
            senses_.read(obs, observation_);
            action_ = file_->act(observation_);
        } else if (obs.recording != nullptr) {
            senses_.read(obs, observation_); // only so that they are drawn in each frame
        }
        return actuator_.control(obs, action_);
    }

private:
    const LearnerSpec& spec() const { return file_->policy().learner; }

    std::shared_ptr<const PolicyFile> file_;
    Senses senses_;
    Actuator actuator_;
    std::vector<float> observation_;
    ActionValues action_;
    int frames_ = 0;
};

} // namespace

AgentKind policyAgent(const World& (*world)()) {
    return {.info = policyAgentInfo(),
            .make = [](const AgentContext& context) { return std::make_unique<PolicyAgent>(context); },
            .abortOutcomes = {AgentAbort::error},
            .load =
                [world](const std::string& name, const std::string& bytes) {
                    auto file = std::make_shared<PolicyFile>(name, bytes, Worlds{&world()});
                    file->checkFits(spacesOf(file->policy().learner));
                    return file;
                }};
}

} // namespace tiltlab::rolling
