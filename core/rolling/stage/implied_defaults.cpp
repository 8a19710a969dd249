#include "core/rolling/stage/implied_defaults.h"

#include "core/rolling/stage/parameters.h"

#include <ranges>

namespace tiltlab::rolling {
namespace {

constexpr double neverballRate = 90; // steps a second

const Settings& neverballDefaults() {
    using namespace parameter;
    constexpr double sineOf20Degrees = 0.3420201433256687;
    constexpr double response = 0.05; // s, of the game's mouse
    static const Settings defaults{
        {gravity.name, 9.8},
        {tilt.name, sineOf20Degrees},
        {tiltSmoothing.name, 1 - 1 / (neverballRate * response)},
        {stepSeconds.name, 1 / neverballRate},
        {maxFrames.name, std::round(maxFrames.number({}) * stepSeconds.number({}) * neverballRate)},
        {requireCoins.name, true}};
    return defaults;
}

} // namespace

Names dependentsOf(const StageLayout& layout, const std::string& name) {
    Names dependents;
    if (layout.simulationVersion < since::impliedDefaults) {
        return dependents;
    }
    if (name == parameter::rules.name) {
        std::ranges::copy(std::views::keys(neverballDefaults()), std::back_inserter(dependents));
    } else if (name == parameter::stepSeconds.name && layout.timeLimit) {
        dependents.push_back(parameter::maxFrames.name);
    }
    return dependents;
}

void addStageDefaults(Settings& settings, const StageLayout& layout) {
    using namespace parameter;
    settings.insert(layout.defaults.begin(), layout.defaults.end());
    const bool followsLevel = layout.timeLimit && !settings.contains(maxFrames.name);
    if (isNeverball(settings)) {
        settings.insert(neverballDefaults().begin(), neverballDefaults().end());
    }
    if (followsLevel) {
        const double step =
            stepSeconds.number(layout.simulationVersion < since::impliedDefaults ? Settings() : settings);
        settings[maxFrames.name] = std::clamp(std::round(*layout.timeLimit / step), 1.0, maxFrames.max);
    }
}

} // namespace tiltlab::rolling
