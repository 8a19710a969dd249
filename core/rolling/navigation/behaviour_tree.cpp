#include "core/rolling/navigation/behaviour_tree.h"

namespace tiltlab::rolling {

Behaviour Behaviour::action(std::string_view name, std::function<Status()> act) {
    Behaviour leaf;
    leaf.name_ = name;
    leaf.act_ = std::move(act);
    return leaf;
}

Behaviour Behaviour::condition(std::function<bool()> holds) {
    return action({}, [holds = std::move(holds)] { return holds() ? Status::Success : Status::Failure; });
}

Behaviour Behaviour::sequence(std::string_view name, std::vector<Behaviour> children) {
    Behaviour branch;
    branch.name_ = name;
    branch.children_ = std::move(children);
    return branch;
}

Behaviour Behaviour::selector(std::string_view name, std::vector<Behaviour> children) {
    Behaviour branch = sequence(name, std::move(children));
    branch.goesOnAt_ = Status::Failure;
    return branch;
}

Behaviour::Status Behaviour::tick(std::string* active) const {
    Status status = act_ ? act_() : goesOnAt_;
    for (auto child = children_.begin(); child != children_.end() && status == goesOnAt_; ++child) {
        status = child->tick(active);
    }
    if (status == Status::Running && active != nullptr && !name_.empty()) {
        active->insert(0, active->empty() ? "" : " › ").insert(0, name_);
    }
    return status;
}

} // namespace tiltlab::rolling
