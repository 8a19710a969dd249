#include "core/rolling/search/explorer.h"

namespace tiltlab::rolling {

Explorer::Explorer(SearchTree& tree, const AgentContext& agent, const NavData& navData, RandomStream& random)
    : tree_(tree),
      agent_(agent),
      archive_(tree, navData),
      moves_{tree.now(), navData, random, [this](const Vec3& place) { return archive_.isUnvisited(place); }},
      toNavigate_{SearchTree::State()} {
    tree_.goTo({});
    archive_.file();
}

bool Explorer::goesOn() const {
    return !tree_.now().hasEnded() && tree_.now().frame() < lastFrame_ &&
           tree_.now().framesSimulated() < until_;
}

/// Returns whether the ball has got somewhere new.
bool Explorer::step(const Control& control) {
    constexpr int framesBetweenFilings = 3;
    constexpr std::size_t smallestIsland = 30; // nodes
    constexpr double slow = 2;                 // m/s
    const Rehearsal& now = tree_.now();
    tree_.step(Input::of(control));
    if (++sinceFiling_ < framesBetweenFilings || !now.ball().onGround || now.hasEnded()) {
        return false;
    }
    sinceFiling_ = 0;
    const bool isNew = archive_.file();
    if (isNew && now.ball().velocity.norm() < slow) {
        const NavNode footing = footingOf(moves_.navData, now.ball(), now.stageState());
        if (const int island = moves_.navData.islandOf(footing);
            footing.layer == 0 && footing.node != noNode &&
            moves_.navData.grid().nodesOf(island).size() >= smallestIsland &&
            islands_.emplace(island, now.setup()).second) {
            toNavigate_.push_back(tree_.keep());
        }
    }
    return isNew;
}

void Explorer::navigate(SearchTree::State from) {
    constexpr double patience = 20; // s without getting anywhere new
    const Simulation& simulation = tree_.now().simulation();
    const bool isPatrol = agent_.assets.layout.isPatrol();
    tree_.goTo(from);
    Polymorphic<Agent> navigator = (isPatrol ? patrolAgent() : navigatorAgent()).make(agent_);
    try {
        for (double idle = 0; goesOn() && (idle < patience || isPatrol);) {
            idle = step(navigator->control(simulation.observe(player)))
                       ? 0
                       : idle + simulation.scene().params().stepSeconds;
        }
    } catch (const AgentAbort&) { // NOLINT(bugprone-empty-catch): the moves may find what it cannot
    }
}

void Explorer::wander() {
    constexpr double furthestBack = 1.5; // s
    constexpr double longest = 12;       // s, for a ball that never lands
    RandomStream& random = moves_.random;
    const double stepSeconds = tree_.now().simulation().scene().params().stepSeconds;
    const SearchTree::State chosen = archive_.choose(random, lastFrame_);
    // A state that was hard to reach is often lost already, and is to be reached a little differently.
    const double back = random.below(5) < 2 ? random.uniform(0, furthestBack) : 0;
    tree_.goTo(tree_.before(chosen, static_cast<int>(back / stepSeconds)));
    const int end = tree_.now().frame() + static_cast<int>(longest / stepSeconds);
    for (bool goesFurther = true; goesFurther && goesOn() && tree_.now().frame() < end;) {
        goesFurther = random.below(3) == 0;
        Move move(moves_);
        do {
            goesFurther = step(move.control()) || goesFurther;
        } while (goesOn() && !move.isOver() && tree_.now().frame() < end);
    }
}

std::optional<SearchTree::State> Explorer::explore(std::int64_t until, int lastFrame) {
    constexpr std::int64_t framesBetweenNavigations = 150'000; // its planning takes time, but no frames
    until_ = until;
    lastFrame_ = lastFrame;
    while (tree_.now().framesSimulated() < until) {
        if (!toNavigate_.empty() && tree_.now().framesSimulated() >= nextNavigation_) {
            const SearchTree::State newest = toNavigate_.back();
            toNavigate_.pop_back();
            navigate(newest);
            nextNavigation_ = tree_.now().framesSimulated() + framesBetweenNavigations;
        } else {
            wander();
        }
        if (tree_.now().hasWon() && tree_.now().frame() <= lastFrame) {
            return tree_.keep();
        }
    }
    return std::nullopt;
}

void Explorer::fileAlong(const Inputs& inputs) {
    tree_.goTo({});
    std::ranges::for_each(inputs, [this](Input input) { step(input.control()); });
}

} // namespace tiltlab::rolling
