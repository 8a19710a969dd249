#include "core/rolling/script/measure.h"

#include "core/rolling/script/running_script.h"
#include "core/rolling/simulation/ball_setup.h"

namespace tiltlab::rolling {

Measure::Measure(const std::shared_ptr<const AgentFile>& file, const RunSpec& spec, const StageAssets& assets)
    : script_(std::make_unique<RunningScript>(
          AgentContext{std::make_shared<Settings>(withDefaults(spec.settings, file.get(), assets.layout)),
                       assets, RandomStream(spec.seed, "measure")(), file},
          ScriptRole::Measure, 1)) {}

Measure::Measure(Measure&&) noexcept = default;
Measure::~Measure() = default;

void Measure::watch(const Observation& obs) {
    try {
        if (fault_.empty()) {
            script_->call(obs);
        }
    } catch (const AgentAbort& error) {
        fault_ = error.what();
    }
}

void Measure::report(RunResult& result) const {
    if (fault_.empty()) {
        script_->measure(result.metrics);
    } else if (result.remark.empty()) {
        result.remark = fault_ + "; the measure's metrics are left empty";
    }
}

} // namespace tiltlab::rolling
