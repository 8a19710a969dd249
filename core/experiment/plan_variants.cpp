// The variants of its stages that a plan needs, checked before any run.
#include "core/base/cancellation.h"
#include "core/experiment/plan.h"
#include "core/experiment/variable_stage.h"

#include <fmt/core.h>

#include <chrono>
#include <set>
#include <utility>

namespace tiltlab {
namespace {

/// The corners of a search's space, where a variant is likeliest to be invalid.
std::vector<Settings> cornersOf(const SearchSpec& search) {
    constexpr std::size_t mostCorners = 256;
    std::vector<Settings> corners(1);
    for (const auto& [name, bounds] : search.between) {
        if (isStageVariable(name) && corners.size() < mostCorners) {
            for (Settings corner : std::exchange(corners, {})) {
                for (const double end : {bounds.from, bounds.to}) {
                    corner[name] = end;
                    corners.push_back(corner);
                }
            }
        }
    }
    return corners;
}

/// Builds each variant of one stage once, and keeps the warnings of the first few that have new ones.
class VariantChecker {
public:
    explicit VariantChecker(const Stage& stage) : stage_(stage) {}

    void check(const Settings& settings, Names& warnings) {
        constexpr int mostWarned = 3;
        cancellationPoint();
        const Settings values = variablesIn(settings);
        if (!seen_.insert(values).second) {
            return;
        }
        Names parts;
        for (const auto& [name, value] : values) {
            parts.push_back(name + " = " + toText(value));
        }
        const std::size_t before = raised_.size();
        for (const std::string& warning : stage_.variant(values)->warnings()) {
            if (warned_ < mostWarned && raised_.insert(warning).second) {
                warnings.push_back(parts.empty() ? warning
                                                 : fmt::format("{} (with {})", warning, listed(parts)));
            }
        }
        warned_ += raised_.size() > before ? 1 : 0;
    }

private:
    const Stage& stage_;
    std::set<Settings> seen_;
    std::set<std::string> raised_;
    int warned_ = 0;
};

} // namespace

Names Plan::costlyParameters() const {
    Names costly;
    for (const Source& source : sources_) {
        const AgentInfo& agent = agentNamed(world(), agents_[source.agent].agent, {});
        for (const std::string& name : source.grid->names()) {
            if (isStageVariable(name) || contains(agent.preparedFor, name)) {
                addOnce(costly, name);
            }
        }
    }
    return costly;
}

Names Plan::checkVariants() const {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    Names warnings = idleTitles();
    for (const PlannedSearch& search : searches_) {
        if (search.trials < search.affordable) {
            warnings.push_back(fmt::format(
                "the search of '{}' ends after {}, which are all that there are; its budget would cover {}",
                experiment_.agents[search.agent].name(), counted(search.trials, "setting"),
                withThousands(search.affordable)));
        }
    }
    std::map<std::size_t, VariantChecker> checkers;
    for (const Block& block : schema_.blocks) {
        const Source& source = sourceOf(block);
        const AgentSetup& agent = experiment_.agents[source.agent];
        VariantChecker& checker =
            checkers.try_emplace(source.stage, *stages_[source.stage].stage).first->second;
        const Grid grid = source.grid->variants();
        const std::vector<Settings> corners =
            agent.searches() ? cornersOf(*agent.searchSpec) : std::vector<Settings>(1);
        const std::int64_t count = grid.size() * std::ssize(corners);
        // From both ends inward, since time may run out.
        for (std::int64_t done = 0;
             done < count && (done == 0 || std::chrono::steady_clock::now() < deadline); ++done) {
            const std::int64_t index = done % 2 == 0 ? done / 2 : count - 1 - done / 2;
            Settings varied = block.values;
            grid.apply(index % grid.size(), varied);
            Settings settings = corners[index / grid.size()];
            settings.merge(varied);
            std::erase_if(settings, [&](const auto& entry) { return contains(source.lacking, entry.first); });
            checker.check(settings, warnings);
        }
    }
    return warnings;
}

} // namespace tiltlab
