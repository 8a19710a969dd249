// How a subcommand declares itself. Only command.cpp includes CLI11, which is slow to compile and to lint.
#pragma once

#include "core/base/text.h"
#include "core/world/world.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace CLI {
class App;
}

namespace tiltlab::app {

enum class Exit : std::uint8_t { Success = 0, Failure = 1, BadInput = 2, Interrupted = 130 };

/// A name that begins with a dash is an option, and any other an argument. `value` names what follows an
/// option in the help. The targets must live until the action has run.
class Command {
public:
    using Action = std::function<Exit()>;

    Command(CLI::App& parser, Action& chosen) : parser_(&parser), chosen_(&chosen) {}

    Command subcommand(const std::string& name, const std::string& help, const std::string& example);
    void onRun(Action action);

    void required(const std::string& name, std::string& target, const std::string& value,
                  const std::string& help);
    void required(const std::string& name, Names& target, const std::string& help);
    void text(const std::string& name, std::string& target, const std::string& value,
              const std::string& help);
    void parsed(const std::string& name, const std::string& value, const std::string& help,
                const std::function<void(const std::string&)>& take);
    void choice(const std::string& name, std::string& target, const Names& choices, const std::string& help);
    void flag(const std::string& name, bool& target, const std::string& help);
    /// One value each time that it is given.
    void repeated(const std::string& name, Names& target, const std::string& value, const std::string& help);
    /// Values with commas between.
    void list(const std::string& name, Names& target, const std::string& value, const std::string& help);
    void integer(const std::string& name, std::optional<std::int64_t>& target, std::int64_t min,
                 std::int64_t max, const std::string& help);
    void number(const std::string& name, double& target, double min, double max, const std::string& help);

private:
    CLI::App* parser_;
    Action* chosen_;
};

/// Parses the command line that `declare` describes, and runs what it asks for.
Exit runCommandLine(int count, char** arguments, const std::function<void(Command)>& declare);

/// The enumerator whose name, among `names`, a `choice` has checked.
template <class Enum>
Enum chosen(const Names& names, const std::string& name) {
    return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

// Each is defined in the file of its name under commands/.
void addRun(Command program, const Worlds& worlds);
void addSweep(Command program, const Worlds& worlds);
void addMerge(Command program, const Worlds& worlds);
void addSubmit(Command program, const Worlds& worlds);
void addExport(Command program);
void addSummary(Command program);
void addPlot(Command program, const Worlds& worlds);
void addCompare(Command program);
void addImportance(Command program);
void addRetest(Command program, const Worlds& worlds);
void addReport(Command program, const Worlds& worlds);
void addImport(Command program, const Worlds& worlds);
void addReplay(Command program, const Worlds& worlds);
void addVerify(Command program, const Worlds& worlds);
void addInfo(Command program, const Worlds& worlds);
void addList(Command program, const Worlds& worlds);

} // namespace tiltlab::app
