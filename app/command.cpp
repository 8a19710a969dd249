#include "app/command.h"

#include "core/base/version.h"

#include <CLI/CLI.hpp>

namespace tiltlab::app {
namespace {

/// Checks a number as a parameter's is checked, so that the message is the same.
double checkedNumber(const Parameter& rule, const std::string& text) {
    const Value value = parseValue(text, rule.type);
    rule.check(value, {});
    return std::get<double>(value);
}

/// CLI11 names an option that it does not expect, but not the one that was probably meant.
std::string explain(const CLI::App& program, const CLI::ParseError& error) {
    const CLI::App& parser = program.get_subcommands().empty() ? program : *program.get_subcommands().front();
    Names options;
    for (const CLI::Option* option : parser.get_options()) {
        for (const std::string& name : option->get_lnames()) {
            options.push_back("--" + name);
        }
    }
    std::string message = error.what();
    for (const std::string& extra : program.remaining(true)) {
        if (extra.starts_with("--")) {
            message = unknownName("option", extra.substr(0, extra.find('=')), options);
        }
    }
    return message + " (see 'tiltlab " + (&parser == &program ? "" : parser.get_name() + " ") + "--help')";
}

} // namespace

Command Command::subcommand(const std::string& name, const std::string& help, const std::string& example) {
    return {*parser_->add_subcommand(name, help)->footer("Example:\n  " + example)->group("Commands"),
            *chosen_};
}

Command Command::hiddenSubcommand(const std::string& name) {
    return {*parser_->add_subcommand(name)->group(""), *chosen_};
}

void Command::onRun(Action action) {
    if (parser_->get_parent() == nullptr) {
        *chosen_ = std::move(action);
    } else {
        parser_->callback([chosen = chosen_, action = std::move(action)] { *chosen = action; });
    }
}

void Command::required(const std::string& name, std::string& target, const std::string& value,
                       const std::string& help) {
    parser_->add_option(name, target, help)->type_name(value)->required();
}

void Command::required(const std::string& name, Names& target, const std::string& help) {
    parser_->add_option(name, target, help)->type_name("")->required();
}

void Command::text(const std::string& name, std::string& target, const std::string& value,
                   const std::string& help) {
    parser_->add_option(name, target, help)->type_name(value);
}

void Command::parsed(const std::string& name, const std::string& value, const std::string& help,
                     const std::function<void(const std::string&)>& take) {
    parser_->add_option_function<std::string>(name, take, help)->type_name(value);
}

void Command::choice(const std::string& name, std::string& target, const Names& choices,
                     const std::string& help) {
    const auto take = [&target, name, choices](const std::string& text) {
        if (!contains(choices, text)) {
            throw InputError(unknownName(name.substr(name.find_first_not_of('-')), text, choices));
        }
        target = text;
    };
    parser_->add_option_function<std::string>(name, take, help)->type_name(joined(choices, "|"));
}

void Command::flag(const std::string& name, bool& target, const std::string& help) {
    parser_->add_flag(name, target, help);
}

void Command::repeated(const std::string& name, Names& target, const std::string& value,
                       const std::string& help) {
    parser_->add_option(name, target, help)->type_name(value)->allow_extra_args(!name.starts_with('-'));
}

void Command::several(const std::string& name, Names& target, const std::string& value,
                      const std::string& help) {
    parser_->add_option(name, target, help)->type_name(value);
}

void Command::list(const std::string& name, Names& target, const std::string& value,
                   const std::string& help) {
    const auto take = [&target](const Names& items) {
        for (const std::string& item : items) {
            target.emplace_back(trimmed(item));
        }
    };
    parser_->add_option_function<Names>(name, take, help)
        ->type_name(value)
        ->delimiter(',')
        ->allow_extra_args(false);
}

void Command::integer(const std::string& name, std::optional<std::int64_t>& target, std::int64_t min,
                      std::int64_t max, const std::string& help) {
    const Parameter rule{.name = name,
                         .type = ValueType::Integer,
                         .min = static_cast<double>(min),
                         .max = static_cast<double>(max)};
    const auto take = [&target, rule](const std::string& text) {
        target = static_cast<std::int64_t>(checkedNumber(rule, text));
    };
    parser_->add_option_function<std::string>(name, take, help)
        ->type_name(name.starts_with('-') ? "N" : "")
        ->required(!name.starts_with('-'));
}

void Command::number(const std::string& name, double& target, double min, double max,
                     const std::string& help) {
    const Parameter rule{.name = name, .min = min, .max = max};
    const auto take = [&target, rule](const std::string& text) { target = checkedNumber(rule, text); };
    parser_->add_option_function<std::string>(name, take, help)->type_name("X");
}

Exit runCommandLine(int count, char** arguments, const std::function<void(Command)>& declare) {
    CLI::App program(
        "Tiltlab, a workbench for experiments on game agents. Without a command it opens the window.",
        "tiltlab");
    program.set_version_flag("--version", "tiltlab " + programVersion());
    program.footer(
        "Examples:\n  tiltlab\n  tiltlab sweep three-heuristics -o study.tiltlab\n  tiltlab study.tiltlab");
    program.require_subcommand(0, 1);
    program.get_formatter()->column_width(32);
    Command::Action action;
    declare({program, action});

    // A first word that is no command would be taken for a file to open.
    Names commands;
    for (const CLI::App* command : std::as_const(program).get_subcommands({})) {
        commands.push_back(command->get_name());
    }
    if (const std::string first = count > 2 ? arguments[1] : "-";
        first.find_first_of("-./") == std::string::npos && !contains(commands, first) &&
        !FileSource("").exists(first)) {
        throw InputError(unknownName("command", first, commands));
    }

    try {
        program.parse(count, arguments);
    } catch (const CLI::Success& request) {
        program.exit(request);
        return Exit::Success;
    } catch (const CLI::ParseError& error) {
        throw InputError(explain(program, error));
    }
    return action();
}

} // namespace tiltlab::app
