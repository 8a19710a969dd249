#include "core/rolling/search/search.h"

#include "core/rolling/navigation/nav_context.h"
#include "core/rolling/search/explorer.h"
#include "core/rolling/search/racer.h"

namespace tiltlab::rolling {
namespace {

/// Races until the way has at most `enough` frames, until some passes in a row gain little, or until the
/// frames are spent.
void hasten(SearchTree& tree, Inputs& way, std::size_t enough, RaceLimits limits, RandomStream& random) {
    constexpr std::int64_t fewestTimes = 60; // that a pass simulates the way's length
    constexpr std::int64_t mostTimes = 400;
    constexpr int passes = 8;
    const std::int64_t share = (limits.until - tree.now().framesSimulated()) / passes;
    for (int idle = 0;
         idle < 3 && way.size() > enough && tree.now().framesSimulated() + std::ssize(way) < limits.until;) {
        const std::size_t before = way.size();
        limits.frames =
            std::min(std::clamp(share, fewestTimes * std::ssize(way), mostTimes * std::ssize(way)),
                     limits.until - tree.now().framesSimulated());
        way = race(tree, way, limits, random);
        idle = way.size() + (enough > 0 ? before / 100 : 0) < before ? 0 : idle + 1;
    }
}

} // namespace

Findings search(Rehearsal& rehearsal, const AgentContext& agent, const SearchLimits& limits,
                RandomStream& random) {
    constexpr int leniency = 3; // a way that takes this many times too long may yet be made quick enough
    rehearsal.begin();
    const Simulation& simulation = rehearsal.simulation();
    const int lastFrame = simulation.maxFrames();
    const int firstFrame = rehearsal.frame();
    const auto inTime = static_cast<std::size_t>(lastFrame - firstFrame);
    // The way is simulated once more at the end.
    const std::int64_t until =
        rehearsal.framesSimulated() + limits.frames - std::min<std::int64_t>(lastFrame, limits.frames / 2);
    const bool canRace = simulation.tasks().empty();
    const int lenient = canRace ? leniency * lastFrame : lastFrame;
    rehearsal.setMaxFrames(lenient);

    const NavContext nav(agent.assets, agent.sharedSettings);
    SearchTree tree(rehearsal, until);
    Explorer explorer(tree, agent, nav.navData(), random);
    Inputs way;
    while (way.empty() || way.size() > inTime) {
        const auto found =
            explorer.explore(until, way.empty() ? lenient : firstFrame + static_cast<int>(way.size()) - 1);
        if (!found) {
            break;
        }
        way = tree.inputsTo(*found);
        hasten(tree, way, inTime, {.until = until, .stick = limits.stick}, random);
        if (way.size() > inTime && rehearsal.framesSimulated() + std::ssize(way) < until) {
            explorer.fileAlong(way);
        }
    }
    Findings findings{.wins = !way.empty() && way.size() <= inTime, .reached = explorer.archive().reached()};
    if (!findings.wins) {
        findings.tooSlow = way.empty() ? 0 : firstFrame + static_cast<int>(way.size());
        way = way.empty() ? tree.inputsTo(explorer.archive().closest(lastFrame)) : way;
        way.resize(std::min(way.size(), inTime - 1));
    } else if (canRace) {
        hasten(
            tree, way, 0,
            {.until = std::min(until, rehearsal.framesSimulated() + limits.toHasten), .stick = limits.stick},
            random);
    }

    rehearsal.begin();
    for (auto input = way.begin(); input != way.end() && !rehearsal.hasEnded(); ++input) {
        findings.way.push_back(Sample::of(rehearsal, *input));
        rehearsal.step(input->control());
    }
    return findings;
}

} // namespace tiltlab::rolling
