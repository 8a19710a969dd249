#include "core/sweep/search.h"

#include "core/base/parallel.h"
#include "core/sweep/optimizer.h"

#include <fmt/core.h>

#include <atomic>
#include <numeric>

namespace tiltlab {
namespace {

/// The cost of a trial in which some run has no value.
constexpr double worst = 1e300;

class Searcher {
public:
    Searcher(const Plan& plan, const PlannedSearch& search, const RunTable& stored, int threads,
             const Perform& perform)
        : plan_(plan), search_(search), stored_(stored), threads_(threads), perform_(perform) {}

    void run() {
        const SearchSpec& setup = *plan_.experiment().agents[search_.agent].searchSpec;
        const double sign = setup.objective->maximize ? -1 : 1;
        std::int64_t trial = 0;
        double least = 0;
        Settings best;
        optimize(setup, search_.space, plan_.experiment().seed, [&](std::span<const double> point) {
            Settings setting;
            search_.space.apply(point, setting);
            std::optional<double> cost =
                trial < search_.trials ? score(search_.runsOf(trial), setting) : std::nullopt;
            if (cost) {
                cost = std::isnan(*cost) ? worst : sign * *cost;
                if (trial++ == 0 || *cost < least) {
                    least = *cost;
                    best = setting;
                }
            }
            return cost;
        });
        if (trial == search_.trials) {
            score(search_.winnersRuns, best);
        }
    }

private:
    /// The mean objective, summed in the runs' order, so that threads change nothing.
    std::optional<double> score(const std::vector<std::int64_t>& runs, const Settings& setting) const {
        std::vector<double> values(runs.size());
        std::atomic<std::size_t> done = 0;
        inParallel(threads_, std::ssize(runs), [&](std::int64_t i) {
            const std::optional<double> value = objectiveOf(runs[i], setting);
            values[i] = value.value_or(0);
            done += value ? 1 : 0;
            return value.has_value();
        });
        if (done < runs.size()) {
            return std::nullopt;
        }
        return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(runs.size());
    }

    std::optional<double> objectiveOf(std::int64_t number, const Settings& setting) const {
        const ColumnData& objective = stored_[column::objective];
        const PlannedRun planned = plan_.run(number, setting);
        if (const std::optional<Row> row = stored_.rowOf({0, number})) {
            for (const auto& [name, value] : setting) {
                if (planned.spec.settings.contains(name) && stored_[name].value(*row) != value) {
                    throw InputError(
                        fmt::format("the search cannot be resumed, since it takes another course here than "
                                    "where it began: run {} would have {} = {}, not {}",
                                    number, name, toText(value), toText(stored_[name].value(*row))));
                }
            }
            return objective[*row];
        }

        const std::optional<Settings> row = perform_(planned);
        if (!row) {
            return std::nullopt;
        }
        const auto* value = std::get_if<double>(&row->at(column::objective));
        return value != nullptr ? *value : missing;
    }

    const Plan& plan_;
    const PlannedSearch& search_;
    const RunTable& stored_;
    int threads_;
    const Perform& perform_;
};

} // namespace

void runSearch(const Plan& plan, const PlannedSearch& search, const RunTable& stored, int threads,
               const Perform& perform) {
    Searcher(plan, search, stored, threads, perform).run();
}

} // namespace tiltlab
