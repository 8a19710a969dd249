// Every state that a search has kept, as the controls that lead to it. It holds snapshots of some, within a
// bound on memory, and gets to the others by simulating.
#pragma once

#include "core/rolling/search/rehearsal.h"

#include <deque>

namespace tiltlab::rolling {

/// A control in thousandths, which is as fine as the solver steers.
struct Input {
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::int16_t lift = 0;
    std::int16_t interaction = 0; ///< 0 for none

    static Input of(const Control& control);
    Control control() const;
};

using Inputs = std::vector<Input>;

class SearchTree {
public:
    /// So many frames along a branch. The default is the root.
    struct State {
        int branch = 0;
        int offset = 0;
    };

    /// Its root is the rehearsal's present. That must outlive this, and be stepped only through it. `until`
    /// is the rehearsal's count of frames past which `goTo` does not simulate.
    SearchTree(Rehearsal& rehearsal, std::int64_t until);

    const Rehearsal& now() const { return rehearsal_; }
    /// Puts the rehearsal in a state, or as far on the way there as the frames last. What has been stepped
    /// since the last `keep` is forgotten.
    void goTo(State state);
    void step(Input input);
    /// The rehearsal's state, which can be gone to from now on.
    State keep();

    /// A state on the way to another, or the root.
    State before(State state, int frames) const;
    Inputs inputsTo(State state) const;

private:
    struct Branch {
        State from;
        std::size_t firstInput = 0;
        std::unique_ptr<Rehearsal::Moment> start; ///< null once it has had to make room
        bool isUsed = false;                      ///< since it was last in danger of that
    };

    void branchOff(State from);
    void remember(int branch);
    State present() const;

    Rehearsal& rehearsal_;
    std::int64_t until_;
    std::size_t mostMoments_;
    std::deque<Branch> branches_;
    std::deque<Input> inputs_;
    std::size_t keptBranches_ = 1;
    std::size_t keptInputs_ = 0;
    std::deque<int> remembered_; ///< the kept branches that have their start, but for the root
};

} // namespace tiltlab::rolling
