#include "core/analysis/importance.h"

#include "core/analysis/group.h"
#include "core/analysis/statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace tiltlab {
namespace {

constexpr double leastShare = 0.01;
constexpr std::size_t mostCells = 1 << 20;

/// Puts each run in one of `count` cells.
struct Partition {
    std::vector<std::size_t> cells;
    std::size_t count = 1;

    Partition crossed(const Partition& other) const {
        Partition both{cells, count * other.count};
        for (std::size_t i = 0; i < cells.size(); ++i) {
            both.cells[i] = cells[i] * other.count + other.cells[i];
        }
        return both;
    }

    /// Joins neighbouring cells.
    Partition binned(std::size_t bins) const {
        Partition coarse{cells, std::min(bins, count)};
        std::ranges::for_each(coarse.cells, [&](std::size_t& cell) { cell = cell * coarse.count / count; });
        return coarse;
    }
};

Partition byValue(const ColumnData& parameter, const Rows& rows) {
    const std::vector<double> values = distinctCells(parameter, rows);
    Partition partition{.count = values.size()};
    for (const Row row : rows) {
        partition.cells.push_back(std::ranges::lower_bound(values, parameter[row]) - values.begin());
    }
    return partition;
}

/// The means of a partition's cells, as a model of what is left to explain.
struct Fit {
    double merit = 0;     ///< the squares that it takes away, less twice what chance would (Mallows's Cp)
    double explained = 0; ///< the same, less what chance would (as in omega squared)
    std::vector<double> residuals;
};

double squares(const std::vector<double>& values) {
    return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

Fit fit(const Partition& partition, const std::vector<double>& residuals) {
    std::vector<double> sums(partition.count);
    std::vector<double> sizes(partition.count);
    for (std::size_t i = 0; i < residuals.size(); ++i) {
        sums[partition.cells[i]] += residuals[i];
        ++sizes[partition.cells[i]];
    }
    const auto used = static_cast<double>(std::ranges::count_if(sizes, [](double size) { return size > 0; }));
    const auto n = static_cast<double>(residuals.size());
    if (2 * used > n + 1) {
        return {}; // too few runs in a cell to judge chance by
    }
    Fit result{.residuals = residuals};
    for (std::size_t i = 0; i < residuals.size(); ++i) {
        result.residuals[i] -= sums[partition.cells[i]] / sizes[partition.cells[i]];
    }
    const double left = squares(result.residuals);
    const double byChance = (used - 1) * left / (n - used);
    result.explained = squares(residuals) - left - byChance;
    result.merit = result.explained - byChance;
    return result;
}

class Ranking {
public:
    Ranking(const RunTable& table, const Rows& rows, const ColumnData& metric)
        : residuals_(presentCells(metric, rows)) {
        std::ranges::for_each(residuals_, [centre = mean(residuals_)](double& value) { value -= centre; });
        total_ = squares(residuals_);
        for (const std::string& name : table.schema().namesWith(Role::Parameter)) {
            if (varies(table[name], rows)) {
                candidates_.emplace_back(name, byValue(table[name], rows));
                if (contains(table.schema().weights, name)) {
                    weights_.push_back(name);
                }
            }
        }
    }

    bool varied() const { return !candidates_.empty(); }
    bool constant() const { return total_ == 0; }

    struct Entry {
        std::string parameter;
        double fraction = 0;
        std::string note;
    };

    std::optional<Entry> next() {
        Fit best;
        std::size_t winner = 0;
        for (std::size_t i = 0; i < candidates_.size(); ++i) {
            if (Fit own = bestFit(candidates_[i].second); own.merit > best.merit) {
                best = std::move(own);
                winner = i;
            }
        }
        if (best.merit <= 0 || best.explained < leastShare * total_) {
            return std::nullopt;
        }
        Entry entry{candidates_[winner].first, best.explained / total_};
        residuals_ = std::move(best.residuals);
        chosen_.push_back(std::move(candidates_[winner].second));
        drop(entry.parameter);
        if (std::erase(weights_, entry.parameter) > 0 && weights_.size() == 1) {
            entry.note = "or " + weights_.front() + ", which makes up the sum";
            drop(weights_.front());
        }
        return entry;
    }

private:
    void drop(const std::string& name) {
        std::erase_if(candidates_, [&](const auto& candidate) { return candidate.first == name; });
    }

    /// At several coarsenesses, alone and together with the parameters that have been chosen.
    Fit bestFit(const Partition& candidate) const {
        Fit best;
        for (const std::size_t theirBins : chosen_.empty()
                                               ? std::vector<std::size_t>{1}
                                               : std::vector<std::size_t>{1, 2, 4, 16, mostCells}) {
            Partition context{std::vector<std::size_t>(residuals_.size())};
            for (const Partition& earlier : chosen_) {
                if (context.count * std::min(theirBins, earlier.count) <= mostCells) {
                    context = context.crossed(earlier.binned(theirBins));
                }
            }
            // What the chosen ones explain between them is not the candidate's.
            const Fit without = fit(context, residuals_);
            for (const std::size_t bins : {mostCells, std::size_t{16}, std::size_t{4}, std::size_t{2}}) {
                Fit with = context.count * std::min(bins, candidate.count) <= mostCells
                               ? fit(context.crossed(candidate.binned(bins)), residuals_)
                               : Fit();
                with.merit -= std::max(without.merit, 0.0);
                with.explained -= std::max(without.explained, 0.0);
                if (with.merit > best.merit) {
                    best = std::move(with);
                }
            }
        }
        return best;
    }

    std::vector<double> residuals_;
    double total_ = 0;
    std::vector<std::pair<std::string, Partition>> candidates_;
    std::vector<Partition> chosen_;
    Names weights_; ///< those that are still candidates
};

} // namespace

Table importance(const RunTable& table, const Rows& rows, const std::string& metric) {
    const ColumnData& cells = metricOrDefault(table, metric);
    const Names keys = blockColumns(table);
    Table result{
        "importance",
        fmt::format("Parameters that matter for {}, by the share of its variance that each adds", cells.name),
        keys,
        {},
        keys.size()};
    result.columns.insert(result.columns.end(), {"rank", "parameter", "share", "note"});
    for (Group& group : groupRows(table, rows, keys)) {
        const std::vector<Value> key = valuesOf(table, keys, group.rows.front());
        const auto add = [&](std::initializer_list<Value> rest) {
            std::ranges::copy(rest, std::back_inserter(result.rows.emplace_back(key)));
        };
        for (const ColumnData& column : table.columns()) {
            if (&column == &cells || (column.role == Role::Parameter && varies(column, group.rows))) {
                std::erase_if(group.rows, [&](Row row) { return std::isnan(column[row]); });
            }
        }
        Ranking ranking(table, group.rows, cells);
        const bool varied = ranking.varied();
        double rank = 0;
        while (const auto entry = ranking.next()) {
            add({++rank, entry->parameter, entry->fraction, entry->note});
        }
        if (rank == 0 && varied) {
            add({{},
                 {},
                 {},
                 ranking.constant() ? cells.name + " never changes"
                                    : "no parameter explains 1% beyond chance"});
        }
    }
    return result;
}

} // namespace tiltlab
