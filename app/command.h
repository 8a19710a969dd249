// How a subcommand declares itself. Only command.cpp includes CLI11, which is slow to compile and to lint.
#pragma once

#include "core/api/api.h"
#include "core/base/text.h"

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
    /// One that the help leaves out.
    Command hiddenSubcommand(const std::string& name);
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
    /// Any number of values after it, as a shell's pattern gives them.
    void several(const std::string& name, Names& target, const std::string& value, const std::string& help);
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
void addRun(Command program);
void addSolve(Command program);
void addSweep(Command program);
void addMerge(Command program);
void addSubmit(Command program);
void addExport(Command program);
void addSummary(Command program);
void addPlot(Command program);
void addCompare(Command program);
void addRank(Command program);
void addInteraction(Command program);
void addRename(Command program);
void addNote(Command program);
void addShare(Command program);
void addImportance(Command program);
void addRetest(Command program);
void addReport(Command program);
void addImport(Command program);
void addReplay(Command program);
void addVerify(Command program);
void addInfo(Command program);
void addList(Command program);
void addReadMesh(Command program);

} // namespace tiltlab::app
