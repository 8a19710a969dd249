// What steers a ball. An agent sees, returns a control and may draw; it never touches the physics.
#pragma once

#include "core/rolling/simulation/observation.h"

#include <functional>
#include <memory>
#include <vector>

namespace tiltlab::rolling {

/// One is made for each ball of each run, so it may keep state. A run is saved with its copy constructor, so
/// it keeps no pointer into itself; a run with an agent that has none cannot be saved.
class Agent {
public:
    virtual ~Agent() = default;

    /// May throw an AgentAbort.
    virtual Control control(const Observation& obs) = 0;
    /// Adds the values of the metrics that its kind declares.
    virtual void measure(Metrics& /*metrics*/) const {}
    /// As in RunResult.
    virtual std::string solution() const { return {}; }
};

/// What an agent is made from. It may keep any of it.
struct AgentContext {
    std::shared_ptr<const Settings> sharedSettings;
    const StageAssets& assets;
    std::uint64_t seed; ///< its own, for each ball
    std::shared_ptr<const AgentFile> file;
    std::string solution; ///< as in RunSpec

    const Settings& settings() const { return *sharedSettings; }
};

struct AgentKind {
    AgentInfo info;
    std::function<Polymorphic<Agent>(const AgentContext&)> make;
    std::vector<Column> metrics; ///< beside the run's
    Names abortOutcomes;         ///< the outcomes with which it may give up
    /// For a kind that has a file: reads one, by its name and its text.
    std::function<std::shared_ptr<const AgentFile>(const std::string&, const std::string&)> load;
    bool rehearses = false; ///< it looks ahead, as only the player's agent can
};

// Each is defined in the file of its name.
AgentKind adaptiveAgent();
AgentKind blendAgent();
AgentKind fineControlAgent();
AgentKind navigatorAgent();
AgentKind patrolAgent();
AgentKind recordedAgent();
AgentKind steeringAgent();
AgentKind straightAgent();

} // namespace tiltlab::rolling
