// Guesses what a sheet's columns are.
#include "core/base/lru_cache.h"
#include "core/base/pattern.h"
#include "core/experiment/library.h"
#include "core/import/import.h"

#include <fmt/format.h>

#include <algorithm>

namespace tiltlab {
namespace {

std::string firstAmong(const Names& columns, const Names& wanted) {
    const auto found = std::ranges::find_first_of(wanted, columns);
    return found == wanted.end() ? "" : *found;
}

/// Only the weight study's. A name that came later, such as speed or health, may well be a metric elsewhere.
bool isUsualParameter(const std::string& name) {
    constexpr const char* usual =
        "w_?[0-9]+|weight.*|.*_weight|gravity|tilt(_smoothing)?|ball_(radius|mass|friction|restitution)|"
        "(linear|angular)_damping|stage_(friction|restitution)|smooth_seams|start_jitter|control_noise|"
        "max_frames|step_seconds|require_coins|caution|probe_(count|radius|above|below)";
    return groupsIn(name, usual).has_value();
}

bool holdsNumbers(const Sheet& sheet, std::size_t column) {
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
        const std::string_view cell = sheet.cell(row, column);
        if (numberIn(cell, '.') || numberIn(cell, ',') || flagIn(cell)) {
            return true;
        }
    }
    return false;
}

/// Spells a name as the sheet does, and notes that its column is taken.
void claim(std::string& name, const Sheet& sheet, Names& taken) {
    name = columnName(name);
    if (!contains(sheet.columns(), name)) {
        throw InputError(sheet.place(), unknownName("column", name, sheet.columns()));
    }
    if (contains(taken, name) || isFixedColumn(name)) {
        throw InputError(sheet.place(), fmt::format("the column '{}' already has another meaning", name));
    }
    taken.push_back(name);
}

/// Tiltlab's own CSV has its parameters between the seed and the outcome, and its metrics from there to the
/// hash. A column that someone has moved out of these is known by its name.
std::optional<Role> roleInOwnFile(const Names& columns, Names::const_iterator name, const Worlds& worlds) {
    const auto seed = std::ranges::find(columns, column::seed);
    const auto outcome = std::ranges::find(columns, column::outcome);
    const auto hash = std::ranges::find(columns, column::hash);
    if (outcome == columns.end() || hash == columns.end()) {
        return {};
    }
    if (*name == column::study) {
        return Role::Parameter;
    }
    if (seed < outcome && outcome < hash && seed < name && name < hash) {
        return name < outcome ? Role::Parameter : Role::Metric;
    }
    const std::vector<Column> known = knownColumns(worlds);
    const Column* declared = findNamed(known, *name);
    return declared == nullptr ? std::nullopt : std::optional(declared->role);
}

/// What other programs' own columns are: Optuna's, BehaviorSpace's, and those of Weights & Biases. Their
/// bookkeeping is an `Identity`, and is left out.
std::optional<Role> roleInKnownFile(const Names& columns, Names::const_iterator name) {
    if (groupsIn(*name, "(params_|config[./]).+")) {
        return Role::Parameter;
    }
    const bool isOptunas =
        contains(columns, "number") &&
        std::ranges::any_of(columns, [](const std::string& other) { return other.starts_with("params_"); });
    if (*name == "[run_number]" || groupsIn(*name, "_(step|timestamp|runtime|wandb.*)") ||
        (isOptunas && groupsIn(*name, "number|system_attrs_.*"))) {
        return Role::Identity;
    }
    const auto step = std::ranges::find(columns, "[step]");
    if (columns.front() == "[run_number]" && step != columns.end() && name < step) {
        return Role::Parameter;
    }
    return {};
}

void guessTheRest(ImportChoice& choice, const Sheet& sheet, const Names& taken, const Worlds& worlds) {
    const Names& columns = sheet.columns();
    Names parameters;
    Names metrics;
    for (auto name = columns.begin(); name != columns.end(); ++name) {
        if (contains(taken, *name) || isFixedColumn(*name)) {
            continue;
        }
        std::optional<Role> role = roleInOwnFile(columns, name, worlds);
        role = role ? role : roleInKnownFile(columns, name);
        if (role == Role::Identity) {
            continue;
        }
        if (role ? role == Role::Parameter : isUsualParameter(*name)) {
            parameters.push_back(*name);
        } else if (role || holdsNumbers(sheet, name - columns.begin())) {
            metrics.push_back(*name);
        }
    }
    // The first metric is the one that is shown unless another is asked for.
    std::ranges::stable_partition(metrics, [](const std::string& name) { return name != "[step]"; });
    choice.parameters = choice.parameters.value_or(parameters);
    choice.metrics = choice.metrics.value_or(metrics);
}

} // namespace

std::vector<Column> knownColumns(const Worlds& worlds) {
    static const LruCache<Worlds, std::vector<Column>> memo(1); // finding them loads every built-in stage
    return *memo.get(worlds, [&] {
        std::vector<Column> known;
        for (const World* world : worlds) {
            std::ranges::move(builtInColumns(*world, worlds), std::back_inserter(known));
        }
        return known;
    });
}

bool isFixedColumn(const std::string& name) {
    return contains({column::run, column::repeat, column::seed, column::outcome, column::hash}, name);
}

Names columnsLeftOut(const ImportChoice& choice, const Sheet& sheet) {
    Names names = sheet.columns();
    std::erase_if(names, [&](const std::string& name) {
        return isFixedColumn(name) || name == choice.stage || name == choice.agent ||
               contains(*choice.parameters, name) || contains(*choice.metrics, name);
    });
    return names;
}

ImportChoice completed(ImportChoice choice, const Sheet& sheet, const Worlds& worlds) {
    if (sheet.rows() == 0) {
        throw InputError(sheet.place(), "there are no rows under the header");
    }
    Names taken;
    for (std::optional<Names>* names : {&choice.parameters, &choice.metrics}) {
        for (std::string& name : *names ? std::span(**names) : std::span<std::string>()) {
            claim(name, sheet, taken);
        }
    }
    for (const auto& [role, usual] :
         {std::pair(&choice.stage, Names{column::stage, "level", "map"}), {&choice.agent, {column::agent}}}) {
        Names free = sheet.columns();
        std::erase_if(free, [&](const std::string& name) { return contains(taken, name); });
        *role = role->value_or(firstAmong(free, usual));
        if (!(*role)->empty()) {
            claim(**role, sheet, taken);
        }
    }
    guessTheRest(choice, sheet, taken, worlds);
    if (choice.metrics->empty()) {
        throw InputError(sheet.place(), "no column is a metric; the columns are " + joined(sheet.columns()));
    }

    choice.success = columnName(choice.success.value_or(
        firstAmong(*choice.metrics, {"completed", "success", "succeeded", "solved", "won"})));
    Names meant{*choice.success};
    for (Names* names : {&choice.lower, &choice.higher}) {
        std::ranges::transform(*names, names->begin(), columnName);
        std::ranges::copy(*names, std::back_inserter(meant));
    }
    for (const std::string& name : meant) {
        if (!name.empty() && !contains(*choice.metrics, name)) {
            throw InputError(sheet.place(), unknownName("metric", name, *choice.metrics));
        }
    }
    return choice;
}

} // namespace tiltlab
