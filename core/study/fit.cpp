#include "core/study/fit.h"

#include "core/base/version.h"

#include <fmt/core.h>

namespace tiltlab {

void requireFit(const StudyReader& study, const Provenance& made, const Schema& schema,
                const std::string& others) {
    if (const std::string altered = study.alteration(); !altered.empty()) {
        throw InputError(altered);
    }
    const auto require = [&](const std::string& own, const std::string& wanted) {
        if (own != wanted) {
            throw InputError(
                {study.path().string()},
                fmt::format("its runs and others would not match, since the study has {}, and {} has {}", own,
                            others, wanted));
        }
    };
    const auto versionOf = [](const Provenance& of) {
        return fmt::format("simulation version {}", of.simulationVersion);
    };
    require(versionOf(study.provenance()), versionOf(made));
    require(study.provenance().engine, made.engine);
    require("the columns " + joined(namesOf(study.schema().columns)),
            "the columns " + joined(namesOf(schema.columns)));
}

Provenance provenanceOf(const Plan& plan) {
    const WorldInfo& world = plan.world().info();
    return {studyFormat, programVersion(), world.name, plan.stages().front().simulationVersion, world.engine};
}

} // namespace tiltlab
