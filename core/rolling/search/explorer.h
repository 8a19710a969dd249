// Searches for any way to the goal: from states of the archive, by random moves and by the navigator.
#pragma once

#include "core/rolling/search/archive.h"
#include "core/rolling/search/moves.h"

#include <set>

namespace tiltlab::rolling {

class Explorer {
public:
    /// All must outlive this. The navigator is made from `agent`.
    Explorer(SearchTree& tree, const AgentContext& agent, const NavData& navData, RandomStream& random);

    /// A state that has won by `lastFrame`, unless the rehearsal's count of frames gets to `until` first.
    std::optional<SearchTree::State> explore(std::int64_t until, int lastFrame);
    /// Files the states along a way that was found otherwise.
    void fileAlong(const Inputs& inputs);

    const Archive& archive() const { return archive_; }

private:
    bool goesOn() const;
    bool step(const Control& control);
    void navigate(SearchTree::State from);
    void wander();

    SearchTree& tree_;
    const AgentContext& agent_;
    Archive archive_;
    Move::Context moves_;
    std::int64_t until_ = 0;
    int lastFrame_ = 0;
    int sinceFiling_ = 0;                       ///< frames
    std::vector<SearchTree::State> toNavigate_; ///< the first state on each island, for each setup
    std::set<std::pair<int, std::uint64_t>> islands_;
    std::int64_t nextNavigation_ = 0; ///< in the rehearsal's count of frames
};

} // namespace tiltlab::rolling
