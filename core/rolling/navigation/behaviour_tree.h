// A behaviour tree that is ticked from its root in every frame, so that a more urgent branch takes over at
// once.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tiltlab::rolling {

class Behaviour {
public:
    enum class Status : std::uint8_t { Failure, Success, Running };

    static Behaviour action(std::string_view name, std::function<Status()> act);
    static Behaviour condition(std::function<bool()> holds);
    /// Ticks its children in order until one does not succeed. A branch may go without a name.
    static Behaviour sequence(std::string_view name, std::vector<Behaviour> children);
    /// Ticks its children in order until one does not fail.
    static Behaviour selector(std::string_view name, std::vector<Behaviour> children);

    /// If it is left running, and `active` is not null, that gets the names from here down to the action.
    Status tick(std::string* active) const;

private:
    std::string_view name_;
    std::function<Status()> act_;
    std::vector<Behaviour> children_;
    Status goesOnAt_ = Status::Success;
};

} // namespace tiltlab::rolling
