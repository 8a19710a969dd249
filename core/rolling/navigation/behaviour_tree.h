// A behaviour tree that is ticked from its root in every frame, so that a more urgent branch takes over at
// once. It has no state: all of that is in the `Owner` that it is ticked for, so one tree serves every ball.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tiltlab::rolling {

enum class TickStatus : std::uint8_t { Failure, Success, Running };

template <class Owner>
class BehaviourTree {
public:
    static BehaviourTree action(std::string_view name, std::function<TickStatus(Owner&)> act) {
        return {name, std::move(act), {}, TickStatus::Success};
    }

    static BehaviourTree condition(std::function<bool(Owner&)> holds) {
        return action({}, [holds = std::move(holds)](Owner& owner) {
            return holds(owner) ? TickStatus::Success : TickStatus::Failure;
        });
    }

    /// Ticks its children in order until one does not succeed. A branch may go without a name.
    static BehaviourTree sequence(std::string_view name, std::vector<BehaviourTree> children) {
        return {name, {}, std::move(children), TickStatus::Success};
    }

    /// Ticks its children in order until one does not fail.
    static BehaviourTree selector(std::string_view name, std::vector<BehaviourTree> children) {
        return {name, {}, std::move(children), TickStatus::Failure};
    }

    /// If the tree is left running, and `active` is not null, that gets the names from here down to the
    /// action.
    TickStatus tick(Owner& owner, std::string* active) const {
        TickStatus status = act_ ? act_(owner) : goesOnAt_;
        for (auto child = children_.begin(); child != children_.end() && status == goesOnAt_; ++child) {
            status = child->tick(owner, active);
        }
        if (status == TickStatus::Running && active != nullptr && !name_.empty()) {
            active->insert(0, active->empty() ? "" : " › ").insert(0, name_);
        }
        return status;
    }

private:
    BehaviourTree(std::string_view name, std::function<TickStatus(Owner&)> act,
                  std::vector<BehaviourTree> children, TickStatus goesOnAt)
        : name_(name), act_(std::move(act)), children_(std::move(children)), goesOnAt_(goesOnAt) {}

    std::string_view name_;
    std::function<TickStatus(Owner&)> act_;
    std::vector<BehaviourTree> children_;
    TickStatus goesOnAt_;
};

} // namespace tiltlab::rolling
