// tiltlab import: a study from results that were produced elsewhere.
#include "core/import/import.h"

#include "app/console.h"
#include "core/study/study_writer.h"

#include <iostream>

namespace tiltlab::app {
namespace {

struct ImportArguments {
    std::string file;
    std::string output;
    ImportChoice choice;
    Names parameters;
    Names metrics;
    std::string decimal;
    bool force = false;
};

Exit run(ImportArguments& options) {
    refuseToOverwrite(options.output, options.force, {options.file});
    options.choice.parameters = columnsOrDefault(options.parameters);
    options.choice.metrics = columnsOrDefault(options.metrics);
    if (!options.decimal.empty()) {
        options.choice.decimalMark = options.decimal == "comma" ? ',' : '.';
    }
    const Sheet sheet(FileSource("").read(options.file), options.file);
    const ImportChoice choice = completed(options.choice, sheet, worlds());
    const auto [table, warnings] = importRuns(sheet, choice, worlds());
    std::ranges::for_each(warnings, warn);
    writeImportedStudy(options.output, table, Path(options.file).filename().string());

    std::cout << counted(table.size(), "run") << " in " << options.output << "\n\n";
    printFacts({{"stages", joined(table[column::stage].levels)},
                {"agents", joined(table[column::agent].levels)},
                {"parameters", joined(table.schema().namesWith(Role::Parameter))},
                {"metrics", joined(table.schema().namesWith(Role::Metric))},
                {"ranked by", joined(table.schema().ranking)},
                {"left out", joined(columnsLeftOut(choice, sheet))}});
    return Exit::Success;
}

} // namespace

void addImport(Command program) {
    const auto options = std::make_shared<ImportArguments>();
    ImportChoice& choice = options->choice;
    Command command = program.subcommand("import", "Make a study from results that were produced elsewhere",
                                         "tiltlab import results.csv --parameters w1,w2,w3 --metrics "
                                         "time,completed --stage-column level -o study.tiltlab");
    const auto oneColumn = [&](const std::string& option, std::optional<std::string>& target,
                               const std::string& help) {
        command.parsed(option, "COLUMN", help + ", or 'none'",
                       [&target](const std::string& name) { target = name == "none" ? "" : name; });
    };
    command.required("FILE", options->file, "", "A CSV file, with a row for each run");
    command.required("-o,--output", options->output, "STUDY", "The study to make");
    command.list("--parameters", options->parameters, "COLUMN",
                 "The columns that were set, with commas between, or 'none'");
    command.list("--metrics", options->metrics, "COLUMN",
                 "The columns that were measured; by default all other numbers");
    oneColumn("--stage-column", choice.stage, "The column that names the stage");
    oneColumn("--agent-column", choice.agent, "The column that names the agent");
    oneColumn("--success-column", choice.success, "The metric that is 1 for a success");
    command.list("--lower", choice.lower, "M", "Metrics of which less is better");
    command.list("--higher", choice.higher, "M", "Metrics of which more is better");
    command.choice("--decimal", options->decimal, {"point", "comma"},
                   "The decimal mark, where the numbers leave it open");
    command.flag("--force", options->force, "Replace the file that is there");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
