#include "core/rolling/search/search_tree.h"

#include <ranges>
#include <utility>

namespace tiltlab::rolling {
namespace {

constexpr double unit = 1000;
constexpr int actionsOfObstacle = 32; // more than one can have
constexpr int branchFrames = 24;

std::size_t momentsThatFit(const Simulation& simulation) {
    constexpr std::size_t bytes = 300'000'000;
    const StageLayout& layout = simulation.assets().layout;
    const std::size_t ofBody = simulation.scene().params().slides ? 50 : 500;
    return bytes / (2500 * simulation.ballCount() + ofBody * layout.bodies.size() +
                    16 * layout.switches.size() + (simulation.tasks().empty() ? 0 : 500'000));
}

} // namespace

Input Input::of(const Control& control) {
    const auto rounded = [](double value) {
        return static_cast<std::int16_t>(std::lround(std::clamp(value, -1.0, 1.0) * unit));
    };
    const Vec2 stick = control.stick / std::max(1.0, control.stick.cwiseAbs().maxCoeff());
    const std::optional<Interaction>& act = control.interaction;
    return {rounded(stick.x()), rounded(stick.y()), rounded(control.lift),
            static_cast<std::int16_t>(act ? 1 + act->obstacle * actionsOfObstacle + act->action : 0)};
}

Control Input::control() const {
    Control control{{x / unit, y / unit}, lift / unit};
    if (interaction > 0) {
        const auto number = static_cast<std::size_t>(interaction - 1);
        control.interaction = {number / actionsOfObstacle, number % actionsOfObstacle};
    }
    return control;
}

SearchTree::SearchTree(Rehearsal& rehearsal, std::int64_t until)
    : rehearsal_(rehearsal), until_(until), mostMoments_(momentsThatFit(rehearsal.simulation())) {
    branchOff({});
}

void SearchTree::branchOff(State from) {
    branches_.push_back({from, inputs_.size(), std::make_unique<Rehearsal::Moment>(rehearsal_.save())});
}

/// Room is made as a clock does in a cache: a start that has been used since the last round is spared once.
void SearchTree::remember(int branch) {
    remembered_.push_back(branch);
    while (remembered_.size() > mostMoments_) {
        Branch& oldest = branches_[remembered_.front()];
        if (std::exchange(oldest.isUsed, false)) {
            remembered_.push_back(remembered_.front());
        } else {
            oldest.start.reset();
        }
        remembered_.pop_front();
    }
}

void SearchTree::goTo(State state) {
    branches_.resize(keptBranches_);
    inputs_.resize(keptInputs_);
    std::vector<State> way{state};
    while (!branches_[way.back().branch].start) {
        way.push_back(branches_[way.back().branch].from);
    }
    rehearsal_.restore(*branches_[way.back().branch].start);
    for (const auto [index, offset] : way | std::views::reverse) {
        Branch& branch = branches_[index];
        branch.isUsed = true;
        if (!branch.start) {
            branch.start = std::make_unique<Rehearsal::Moment>(rehearsal_.save());
            remember(index);
        }
        for (int frame = 0; frame < offset; ++frame) {
            if (rehearsal_.framesSimulated() >= until_) {
                return branchOff({index, frame});
            }
            rehearsal_.step(inputs_[branch.firstInput + frame].control());
        }
    }
    branchOff(state);
}

SearchTree::State SearchTree::present() const {
    return {static_cast<int>(branches_.size()) - 1,
            static_cast<int>(inputs_.size() - branches_.back().firstInput)};
}

void SearchTree::step(Input input) {
    if (present().offset == branchFrames) {
        branchOff(present());
    }
    inputs_.push_back(input);
    rehearsal_.step(input.control());
}

SearchTree::State SearchTree::keep() {
    for (; keptBranches_ < branches_.size(); ++keptBranches_) {
        remember(static_cast<int>(keptBranches_));
    }
    keptInputs_ = inputs_.size();
    return present();
}

SearchTree::State SearchTree::before(State state, int frames) const {
    for (; frames > state.offset && state.branch > 0; state = branches_[state.branch].from) {
        frames -= state.offset;
    }
    return {state.branch, std::max(state.offset - frames, 0)};
}

Inputs SearchTree::inputsTo(State state) const {
    Inputs inputs;
    for (; state.branch > 0 || state.offset > 0; state = branches_[state.branch].from) {
        for (int frame = state.offset - 1; frame >= 0; --frame) {
            inputs.push_back(inputs_[branches_[state.branch].firstInput + frame]);
        }
    }
    std::ranges::reverse(inputs);
    return inputs;
}

} // namespace tiltlab::rolling
