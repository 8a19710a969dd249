#include "core/import/import.h"

#include "core/experiment/library.h"
#include "core/study/csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace tiltlab {
namespace {

/// The thesis's names for metrics that a world declares too.
const std::map<std::string, std::string> synonyms{
    {"time", "frames"}, {"termination", "final_distance"}, {"total_distance", "path_length"}};

class Importer {
public:
    Importer(const Sheet& sheet, ImportChoice choice, const Worlds& worlds)
        : sheet_(sheet), choice_(std::move(choice)), worlds_(worlds), known_(knownColumns(worlds)) {
        if (sheet.rows() > maxRuns) {
            throw InputError(sheet.place(), "there are more than the limit of " + counted(maxRuns, "run"));
        }
        std::vector<std::size_t> numeric;
        for (const Names* names : {&*choice_.parameters, &*choice_.metrics}) {
            std::ranges::transform(*names, std::back_inserter(numeric),
                                   [this](const std::string& name) { return indexOf(name); });
        }
        choice_.decimalMark =
            choice_.decimalMark != 0
                ? choice_.decimalMark
                : decimalMarkOf(sheet, numeric,
                                "say whether the decimal mark is a point or a comma (--decimal)");
    }

    Imported finish() {
        std::vector<ColumnData> columns{runNumbers(), labels(column::stage, *choice_.stage),
                                        labels(column::agent, *choice_.agent)};
        warnOfTwins(columns[1]);
        warnOfTwins(columns[2]);
        std::ranges::transform(*choice_.parameters, std::back_inserter(columns),
                               [this](const std::string& name) { return parameter(name); });
        columns.insert(columns.begin() + 3, {repeats(columns), wholeNumbers(column::seed)});
        Schema schema{.weights = weightsAmong(columns),
                      .importedRuns = static_cast<std::int64_t>(sheet_.rows())};

        std::vector<ColumnData> metrics;
        std::ranges::transform(*choice_.metrics, std::back_inserter(metrics),
                               [this](const std::string& name) { return metric(name); });
        columns.push_back(outcomes(findNamed(metrics, *choice_.success), schema));
        schema.ranking = rankingAmong(metrics, schema);
        warnOfUnfinished();
        std::ranges::move(metrics, std::back_inserter(columns));
        columns.push_back(texts({column::hash, Role::Hash, ValueType::Text}, column::hash));

        for (const Column& declared : columns) {
            if (findNamed(schema.columns, declared.name) != nullptr) {
                throw InputError(
                    sheet_.place(),
                    fmt::format("a study has a column '{}' of its own; rename this one", declared.name));
            }
            schema.columns.push_back(declared);
        }
        RunTable table(schema);
        for (std::size_t i = 0; i < columns.size(); ++i) {
            table.edit(i) = std::move(columns[i]);
        }
        table.sortByRun();
        return {std::move(table), warnings_};
    }

private:
    bool has(const std::string& name) const { return contains(sheet_.columns(), name); }
    bool isOwn() const { return has(column::outcome) && has(column::hash); }
    std::size_t indexOf(const std::string& name) const {
        return std::ranges::find(sheet_.columns(), name) - sheet_.columns().begin();
    }

    /// `read` takes a cell and its row. A sheet that lacks the column has empty cells in it.
    template <class Read>
    ColumnData fill(const Column& declared, const std::string& source, Read read) const {
        ColumnData cells(declared);
        const std::size_t index = indexOf(source);
        for (std::size_t row = 0; row < sheet_.rows(); ++row) {
            cells.append(
                cells.encode(read(index < sheet_.columns().size() ? sheet_.cell(row, index) : "", row)));
        }
        return cells;
    }

    ColumnData texts(const Column& declared, const std::string& source) const {
        return fill(declared, source, [](std::string_view cell, std::size_t /*row*/) {
            return cell.empty() ? Value() : textInCell(cell);
        });
    }

    ColumnData numbers(const Column& declared, const std::string& source) const {
        // Other programs' grids hold values such as 0.30000000000000004.
        const bool tidying = declared.role == Role::Parameter && !isOwn();
        std::int64_t oddCells = 0;
        std::string firstOdd;
        ColumnData cells = fill(declared, source, [&](std::string_view cell, std::size_t row) -> Value {
            if (const std::optional<double> number = numberIn(cell, choice_.decimalMark)) {
                return tidying ? tidied(*number) : *number;
            }
            if (const std::optional<bool> flag = flagIn(cell); flag || isBlank(cell)) {
                return flag ? Value(*flag) : Value();
            }
            const std::string fault =
                fmt::format("{} holds numbers, and '{}' is not one", source, cell.substr(0, 60));
            if (declared.role == Role::Identity) {
                throw InputError(sheet_.place(row), fault);
            }
            firstOdd = oddCells++ == 0 ? located(sheet_.place(row), fault) : firstOdd;
            return {};
        });
        if (std::cmp_equal(oddCells, sheet_.rows())) {
            throw InputError(firstOdd);
        }
        if (oddCells > 0) {
            warnings_.push_back(
                fmt::format("{}; {} taken as empty", firstOdd,
                            oddCells == 1 ? "it is" : counted(oddCells, "such cell") + " are"));
        }
        return cells;
    }

    ColumnData wholeNumbers(const std::string& name) const {
        ColumnData cells = numbers({name, Role::Identity, ValueType::Integer}, name);
        for (Row row = 0; row < sheet_.rows(); ++row) {
            if (std::islessgreater(cells[row], std::round(cells[row]))) {
                throw InputError(sheet_.place(row),
                                 fmt::format("{} must be a whole number, not {}", name, cells[row]));
            }
        }
        return cells;
    }

    ColumnData labels(const std::string& name, const std::string& source) const {
        return fill({name, Role::Identity, ValueType::Text}, source,
                    [&](std::string_view cell, std::size_t row) {
                        if (cell.empty() && !source.empty()) {
                            throw InputError(sheet_.place(row), fmt::format("this row has no {}", source));
                        }
                        return source.empty() ? Value("imported") : textInCell(cell);
                    });
    }

    void warnOfTwins(const ColumnData& labels) {
        std::map<std::string, std::string> seen;
        for (const std::string& label : labels.levels) {
            if (const auto [first, isNew] = seen.try_emplace(lowerCase(trimmed(label)), label); !isNew) {
                warnings_.push_back(located(sheet_.place(), fmt::format("'{}' and '{}' are taken for two {}s",
                                                                        first->second, label, labels.name)));
            }
        }
    }

    /// Optuna and Weights & Biases list pruned and crashed runs among the others, with the values that they
    /// had reached.
    void warnOfUnfinished() {
        if (!has("state") || contains(*choice_.parameters, "state")) {
            return;
        }
        std::int64_t unfinished = 0;
        for (std::size_t row = 0, index = indexOf("state"); row < sheet_.rows(); ++row) {
            unfinished += contains({"pruned", "fail", "failed", "crashed", "killed", "running", "waiting"},
                                   plainWords(sheet_.cell(row, index)))
                              ? 1
                              : 0;
        }
        if (unfinished > 0) {
            warnings_.push_back(
                located(sheet_.place(),
                        fmt::format("the column 'state' says that {} did not finish; all are imported, and "
                                    "can be filtered if 'state' is among the parameters",
                                    counted(unfinished, "run"))));
        }
    }

    /// The file's own, if they can serve.
    ColumnData runNumbers() {
        ColumnData own = wholeNumbers(column::run);
        std::set<double> seen;
        for (Row row = 0; row < sheet_.rows(); ++row) {
            seen.insert(own[row] >= 1 && own[row] <= maxRuns ? own[row] : 0);
        }
        if (seen.size() == sheet_.rows() && !seen.contains(0)) {
            return own;
        }
        if (has(column::run)) {
            warnings_.push_back(located(
                sheet_.place(),
                "the column 'run' does not number each row from 1 up, so the runs are numbered afresh"));
        }
        return fill(own, "",
                    [](std::string_view /*cell*/, std::size_t row) { return static_cast<double>(row + 1); });
    }

    /// Where the file has none: one for each seed, or else for each time that a setting occurs.
    ColumnData repeats(const std::vector<ColumnData>& setting) const {
        const ColumnData own = wholeNumbers(column::repeat);
        const ColumnData seeds = wholeNumbers(column::seed);
        std::map<std::vector<Value>, double> counts;
        std::map<double, double> bySeed;
        return fill(own, "", [&](std::string_view /*cell*/, Row row) {
            std::vector<Value> key;
            std::transform(setting.begin() + 1, setting.end(), std::back_inserter(key),
                           [&](const ColumnData& cells) { return cells.value(row); });
            if (!std::isnan(own[row])) {
                return own[row];
            }
            return std::isnan(seeds[row]) ? ++counts[key]
                                          : bySeed.try_emplace(seeds[row], bySeed.size() + 1).first->second;
        });
    }

    /// Units are taken over only for Tiltlab's own CSV, since another program's may be anything.
    Column declaration(const std::string& name, Role role) const {
        const Column* known = findNamed(known_, synonyms.contains(name) ? synonyms.at(name) : name);
        if (known != nullptr && known->role == role && isOwn()) {
            return *known;
        }
        // Several studies that are read as one get a column `study`.
        Column declared{
            .name = name == column::study ? "source" : name, .role = role, .headline = role == Role::Metric};
        if (known != nullptr && known->role == role) {
            declared.better = known->better;
            declared.onlyOnSuccess = known->onlyOnSuccess;
        }
        return declared;
    }

    ColumnData parameter(const std::string& name) const {
        std::array<std::size_t, 3> counts{}; // of numbers, booleans and texts
        for (std::size_t row = 0, index = indexOf(name); row < sheet_.rows(); ++row) {
            if (const std::string_view cell = sheet_.cell(row, index); numberIn(cell, choice_.decimalMark)) {
                ++counts[0];
            } else if (!isBlank(cell)) {
                ++counts[flagIn(cell) ? 1 : 2];
            }
        }
        Column declared = declaration(name, Role::Parameter);
        if (counts[2] > counts[0] + counts[1]) {
            declared.type = ValueType::Text;
            return texts(declared, name);
        }
        const bool whole = declared.type == ValueType::Integer;
        declared.type = whole ? ValueType::Integer : ValueType::Number;
        declared.type = counts[1] > 0 && counts[0] == 0 ? ValueType::Boolean : declared.type;
        return numbers(declared, name);
    }

    ColumnData metric(const std::string& name) const {
        const Column declared = declaration(name, Role::Metric);
        if (declared.type == ValueType::Text) {
            return texts(declared, name);
        }
        ColumnData cells = numbers(declared, name);
        Row row = 0;
        while (row < sheet_.rows() && (std::isnan(cells[row]) || cells[row] == 0 || cells[row] == 1)) {
            ++row;
        }
        if (name == choice_.success && row < sheet_.rows()) {
            throw InputError(sheet_.place(row),
                             fmt::format("{} says whether a run succeeded, so it must be 0 or 1, not {}",
                                         name, cells[row]));
        }
        cells.rate = row == sheet_.rows() && (name == choice_.success || cells.better == Better::Neither) &&
                     (cells.rate || cells.headline);
        if (contains(choice_.lower, name) || contains(choice_.higher, name) || name == choice_.success) {
            cells.better = contains(choice_.lower, name) ? Better::Lower : Better::Higher;
        }
        return cells;
    }

    ColumnData outcomes(const ColumnData* success, Schema& schema) const {
        Column declared{.name = column::outcome,
                        .role = Role::Outcome,
                        .type = ValueType::Text,
                        .help = "How the run ended"};
        if (!has(column::outcome)) {
            schema.outcomes = success != nullptr ? std::vector<Outcome>{{"success", true}, {"failure"}}
                                                 : std::vector<Outcome>{{"recorded", true}};
            declared.levels = namesOf(schema.outcomes);
            return fill(declared, "", [&](std::string_view /*cell*/, Row row) {
                if (success != nullptr && std::isnan((*success)[row])) {
                    addOnce(declared.levels, "unknown");
                    schema.outcomes.resize(3, {"unknown"});
                    return declared.levels.back();
                }
                return declared.levels[success != nullptr && (*success)[row] == 0 ? 1 : 0];
            });
        }
        const ColumnData named = labels(column::outcome, column::outcome);
        // Words such as "win" may be anyone's, so only the first world's are known in other programs' files.
        for (const World* world : std::span(worlds_).first(isOwn() ? worlds_.size() : 1)) {
            const Names own = namesOf(world->info().outcomes);
            if (std::ranges::all_of(named.levels,
                                    [&](const std::string& level) { return contains(own, level); })) {
                schema.outcomes = world->info().outcomes;
                schema.ranking = world->info().ranking;
            }
        }
        if (schema.outcomes.empty()) { // an outcome is a success unless a run with it is known to have failed
            std::ranges::transform(named.levels, std::back_inserter(schema.outcomes),
                                   [](const std::string& level) { return Outcome{level, true}; });
            for (Row row = 0; success != nullptr && row < sheet_.rows(); ++row) {
                schema.outcomes[static_cast<std::size_t>(named[row])].success &= (*success)[row] != 0;
            }
        }
        declared.levels = namesOf(schema.outcomes);
        return fill(declared, "", [&](std::string_view /*cell*/, Row row) { return named.value(row); });
    }

    /// Success first; then as the world ranks, where the metrics are its own; else all that have a direction.
    Names rankingAmong(const std::vector<ColumnData>& metrics, const Schema& schema) const {
        const Names& usual = schema.ranking.empty() ? worlds_.front()->info().ranking : schema.ranking;
        const auto placeOf = [&](const std::string& name) {
            return name == choice_.success
                       ? -1
                       : std::ranges::find(usual, synonyms.contains(name) ? synonyms.at(name) : name) -
                             usual.begin();
        };
        Names ranking;
        for (const ColumnData& cells : metrics) {
            const bool asked = contains(choice_.lower, cells.name) || contains(choice_.higher, cells.name);
            if (cells.better != Better::Neither && (asked || placeOf(cells.name) < std::ssize(usual))) {
                ranking.push_back(cells.name);
            }
        }
        std::ranges::stable_sort(ranking, {}, placeOf);
        return ranking;
    }

    /// The first stretch of parameters whose sum is 1 wherever they all have values.
    Names weightsAmong(const std::vector<ColumnData>& columns) const {
        const auto usable = [&](std::size_t i) {
            return i < columns.size() && columns[i].role == Role::Parameter && columns[i].isNumeric();
        };
        for (std::size_t first = 0; first < columns.size(); ++first) {
            std::vector<double> sums(usable(first) ? sheet_.rows() : 0);
            for (std::size_t last = first; usable(last); ++last) {
                for (Row row = 0; row < sums.size(); ++row) {
                    sums[row] += columns[last][row];
                }
                const auto isOne = [](double sum) { return std::abs(sum - 1) < 1e-6; };
                if (last > first && std::ranges::any_of(sums, isOne) &&
                    std::ranges::all_of(sums, [&](double sum) { return isOne(sum) || std::isnan(sum); })) {
                    return namesOf(std::span(columns).subspan(first, last - first + 1));
                }
            }
        }
        return {};
    }

    const Sheet& sheet_;
    ImportChoice choice_;
    const Worlds& worlds_;
    std::vector<Column> known_;
    mutable Names warnings_;
};

} // namespace

Imported importRuns(const Sheet& sheet, const ImportChoice& given, const Worlds& worlds) {
    return Importer(sheet, completed(given, sheet, worlds), worlds).finish();
}

} // namespace tiltlab
